/**
 * Reads records that are pasted, dropped or opened. The host tells their format.
 *
 * @typedef {object} Source A file or a pasted text, and what has been read of it.
 * @property {string} name Empty for a text.
 * @property {{ base64?: string, game?: string, encoding?: string }} content
 * @property {Blob} file
 * @property {Uint8Array} [sample] Some of its bytes, once they turned out not to fit the encoding.
 * @property {import("../../host/types.js").GameRead[]} games
 * @property {boolean} more
 * @property {boolean} [misread] Whether some of its games have damaged letters in the present encoding.
 * @property {string} failure Why it could not be read at all.
 */
import { host } from "../../host/index.js";
import { explain, language, t } from "../../lib/messages.js";
import { sampleOf } from "./encodings.js";
import { saveStudy, studyPath } from "./shelf.js";

const MOST_MEGABYTES = 3;

/** @type {Source[]} What was read last. It outlasts the page, so that the next game of a file is one step back. */
export const sources = [];

/**
 * Reads files or a text. One game that needs no remark opens at once; anything else is listed.
 *
 * @param {(File | string)[]} inputs
 * @param {string} [game] The spec for bare lists of turns.
 * @returns {Promise<string | undefined>} The page of the one game.
 */
export async function readInputs(inputs, game) {
  /** @type {Source[]} */
  const read = [];
  for (const input of inputs) read.push(await readInput((await recordBehind(input)) ?? input, game));
  const [first, ...others] = read.flatMap(({ games }) => games);
  const single = read.length === 1 && others.length === 0 && first && "record" in first && first.notes.length === 0;
  sources.splice(0, sources.length, ...(single ? [] : read));
  return single ? studyPath({ id: saveStudy({ record: first.record }), record: first.record }) : undefined;
}

/**
 * Reads a source's next games.
 *
 * @param {Source} source
 */
export async function readMore(source) {
  const { games, more, wrong_encoding } = await host.readRecords({
    ...source.content,
    skip: source.games.length,
    lang: language,
  });
  source.games.push(...games);
  source.more = more;
  source.misread ||= wrong_encoding && source.name !== "";
  if (source.misread) source.sample ??= await sampleOf(source.file);
}

/**
 * Reads a source from its start in another encoding.
 *
 * @param {Source} source
 * @param {string} encoding
 */
export async function readAgain(source, encoding) {
  const content = { ...source.content, encoding };
  const again = { ...source, content, games: [], misread: false };
  source.content = content;
  await readMore(again);
  // An earlier choice may be answered after a later one.
  if (source.content === content) Object.assign(source, again);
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

/**
 * @param {File | string} input
 * @param {string} [game]
 */
async function readInput(input, game) {
  const [name, blob] = typeof input === "string" ? ["", new Blob([input])] : [input.name, input];
  /** @type {Source} */
  const source = { name, file: blob, content: {}, games: [], more: false, failure: "" };
  if (blob.size > MOST_MEGABYTES * 1e6) return { ...source, failure: t("open.too-large", { size: MOST_MEGABYTES }) };
  const base64 = await encode(blob);
  if (base64 === null) return { ...source, failure: t("open.unreadable") };
  try {
    // A pasted text is decoded already, whatever it says of itself.
    source.content = { base64, game, encoding: typeof input === "string" ? "utf-8" : undefined };
    await readMore(source);
    if (source.games.length === 0) source.failure = t("open.empty");
  } catch (error) {
    source.failure = explain(error);
  }
  return source;
}

/**
 * The bytes go to the host as they are, since a file may name its own encoding.
 *
 * @param {Blob} blob
 * @returns {Promise<string | null>}
 */
function encode(blob) {
  return new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(reader.error ? null : (String(reader.result).split("base64,")[1] ?? ""));
    reader.readAsDataURL(blob);
  });
}
