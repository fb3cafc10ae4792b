/* eslint-disable compat/compat, no-restricted-properties -- only the offline app loads this, once it has checked the browser */
/**
 * A game as a link carries it: `1`, the JSON of crates/wasm/src/link.rs as zlib in base64url, and `1` again.
 * The checksum finds a link that was cut, and the last digit keeps a messenger from trimming a `-` or `_`.
 */
import { HostError } from "../../host/error.js";

const FORMAT = "1";
/** More than the longest spec with the longest game. */
const LARGEST_JSON = 1 << 16;

/** @param {object} link */
export async function packLink(link) {
  const packed = new Blob([JSON.stringify(link)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return FORMAT + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") + FORMAT;
}

/**
 * @param {string} text Whatever follows it, such as a full stop, is ignored.
 * @returns {Promise<{ id: string, game: string, turns: string[] }>}
 */
export async function unpackLink(text) {
  if (/^[2-9]/.test(text)) throw new HostError("newer-link", 422);
  try {
    const [, base64] = /** @type {string[]} */ (text.match(/^1([\w-]+)1(?![\w-])/));
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const reader = unpacked.pipeThrough(new TextDecoderStream()).getReader();
    let json = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      json += part.value;
      if (json.length > LARGEST_JSON) throw new Error("it is too long");
    }
    const link = JSON.parse(json);
    if (typeof link.id !== "string" || !/^[a-z\d]{1,24}$/.test(link.id)) throw new Error("it names no game");
    return link;
  } catch {
    throw new HostError("bad-link", 422);
  }
}
