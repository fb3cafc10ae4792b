/** The one way in for records that are pasted, dropped or chosen: they go into the library. */
import { host } from "../../host/index.js";
import { button, field, form, guarded, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { kinds } from "../../shell/catalogue.js";
import { currentIntake, Source } from "../library/intake.js";
import { folderName, LONGEST_FOLDER } from "../library/labels.js";
import { PIECE } from "../library/pieces.js";
import { lend, studyPath } from "./shelf.js";
import { recordFormats } from "./words.js";

/**
 * Starts reading files or a text, and gives the page to go to: that of one game which needs no remark, else the library.
 *
 * @param {(File | string)[]} inputs
 * @param {{ game?: string, folder?: string }} [options] `game` is the spec for bare lists of turns.
 */
export async function readInputs(inputs, options = {}) {
  const intake = currentIntake();
  const whole = await Promise.all(inputs.map(async (input) => (await recordBehind(input)) ?? input));
  const [source, ...others] = whole.map((input) => new Source(input, options));
  const isAlone = !intake.running && others.length === 0 && source.file.size <= PIECE;
  const done = intake.add([source, ...others]);
  if (!isAlone) return "library";
  await done;
  const { first, added, merged, bad, notes, misread } = source;
  if (!first || added + merged + bad.length + notes.length + misread !== 1) return "library";
  intake.clear();
  return studyPath(lend(first));
}

/**
 * The form for a text or files. Records that are dropped or pasted anywhere on the page get its choices too.
 *
 * @param {AbortSignal} signal
 * @param {(path: string) => unknown} show Goes to the page that {@link readInputs} gives.
 */
export function recordReader(signal, show) {
  const text = h("textarea", { class: "record", rows: 4, required: true, spellcheck: "false" });
  const folder = h("input", { type: "text", maxlength: LONGEST_FOLDER, list: "folders" });
  const spec = h("input", {
    type: "text",
    placeholder: kinds.at(-1)?.about.presets.find(({ game }) => game.includes(":"))?.game,
    autocapitalize: "off",
    spellcheck: "false",
  });

  /** @param {(File | string)[]} inputs */
  const read = async (inputs) => {
    const path = await readInputs(inputs, { game: spec.value.trim() || undefined, folder: folderName(folder.value) });
    if (!signal.aborted) show(path);
  };
  const readChosen = () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    return files.length > 0 && read(files);
  };
  /** @type {HTMLInputElement} */
  const chooser = h("input", { type: "file", multiple: true, hidden: true, onchange: guarded(readChosen) });
  const formats = [
    ...recordFormats().map((name) => name.toUpperCase()),
    ...kinds.flatMap(({ about }) => about.sources ?? []),
  ];
  takeRecords(signal, read);
  return form(
    "panel fields reader",
    () => read([text.value]),
    field(t("open.paste"), text),
    h(
      "div",
      { class: "row" },
      submitButton(t("open.read")),
      button({ label: t("open.file"), icon: "book", run: () => chooser.click() }),
      chooser,
    ),
    h("p", { class: "aside" }, t("open.formats", { formats: formats.join(", ") })),
    h("details", {}, h("summary", {}, t("open.into-folder")), field(t("library.folder"), folder)),
    h("details", {}, h("summary", {}, t("open.bare")), field(t("open.spec"), spec)),
  );
}

/**
 * Lets records be dropped or pasted anywhere on the page.
 *
 * @param {AbortSignal} signal
 * @param {(inputs: (File | string)[]) => unknown} take
 */
export function takeRecords(signal, take) {
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const receive = (event, data) => {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain") ?? ""];
    const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
    document.body.classList.remove("dropping");
    if (files.length === 0 && (typing || !text.trim())) return;
    event.preventDefault();
    take(files.length > 0 ? files : [text]);
  };
  /** @param {DragEvent} event */
  const invite = (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData), { signal });
  addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal });
  addEventListener("dragover", invite, { signal });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"), { signal });
}

/**
 * The record of a game that this host keeps, where a text is only its link. Other links hold their own turns.
 *
 * @param {File | string} input
 */
async function recordBehind(input) {
  const place = typeof input === "string" && /^\S+$/.test(input.trim()) ? host.pathOf(input.trim()) : null;
  const id = place?.match(/^(?:g|review)\/(\w+)/)?.[1];
  // Without the game, the reader says what is wrong with the link.
  const record = id ? await host.gameRecord(id).catch(() => undefined) : undefined;
  return record?.text();
}
