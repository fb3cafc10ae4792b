/** The choice of a file's encoding, where its bytes do not fit the one that it was read in. */
import { field, form, select, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";

/** Each with the region that uses it. */
const ENCODINGS = [
  ["windows-1250", "central"],
  ["iso-8859-2", "central"],
  ["windows-1251", "cyrillic"],
  ["koi8-u", "cyrillic"],
  ["windows-1252", "western"],
  ["windows-1257", "baltic"],
  ["windows-1254", "turkish"],
  ["gbk", "chinese"],
  ["big5", "chinese"],
  ["shift_jis", "japanese"],
  ["utf-8", "unicode"],
  ["utf-16le", "unicode"],
];
const SAMPLE_BYTES = 400;
const PREVIEW_CHARACTERS = 18;

/**
 * The part of a file in which encodings first differ.
 *
 * @param {Blob} file
 */
export async function sampleOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const foreign = bytes.findIndex((byte) => byte > 127);
  const start = foreign < 0 ? 0 : Math.max(bytes.lastIndexOf(10, foreign) + 1, foreign - SAMPLE_BYTES / 2);
  return bytes.slice(start, start + SAMPLE_BYTES);
}

/**
 * A list in which each encoding shows what it makes of the file's names.
 *
 * @param {Uint8Array} sample
 * @param {string | undefined} chosen
 * @param {(encoding: string) => unknown} choose
 */
export function encodingChoice(sample, chosen, choose) {
  const options = ENCODINGS.map(([name, region]) => {
    const words = new TextDecoder(name).decode(sample, { stream: true }).split(/[\s"[\];:,]+/);
    const foreign = words.filter((word) => /[^ -~]/.test(word)).join(" ");
    const preview = [...foreign.replace(/\p{C}/gu, "")].slice(0, PREVIEW_CHARACTERS).join("");
    return [name, [preview, `${t(`open.encoding-${region}`)} (${name})`].filter(Boolean).join(" · ")];
  });
  if (!chosen) options.unshift(["", t("open.encoding-choose")]);
  const list = select(options, chosen ?? "", undefined, { required: true });
  const parts = [
    h("p", {}, t("open.encoding-help")),
    field(t("open.encoding"), list),
    submitButton(t("open.read-again")),
  ];
  return form("fields encoding", () => choose(list.value), parts);
}
