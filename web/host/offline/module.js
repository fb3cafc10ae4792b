/**
 * A WebAssembly build of the API. crates/wasm/src/abi.rs is the other side.
 *
 * @typedef {{ status: number, type: string, content: Uint8Array<ArrayBuffer> }} Reply
 * @typedef {(news: any) => void} Listener Hears how far a long call has come.
 * @typedef {(path: string, body: string, told?: Listener) => Reply} Call
 */
import { HostError } from "../error.js";

const NEWLINE = 10;

/**
 * Gives a function that loads a module when it is first wanted, and afresh after any failure.
 *
 * @param {"rules" | "engine"} name
 * @returns {() => Promise<Call>}
 */
export function lazyModule(name) {
  /** @type {Promise<Call> | null} */
  let loading = null;
  const forget = () => {
    loading = null;
  };
  return () => {
    loading ??= load(name, forget).catch((error) => {
      forget();
      throw error;
    });
    return loading;
  };
}

/**
 * @param {string} name
 * @param {() => void} broken Called after a trap, which leaves the module's memory in any state.
 * @returns {Promise<Call>}
 */
async function load(name, broken) {
  // Not streamed: that needs a content type which not every static host sends.
  const bytes = await fetch(new URL(`../../${name}.wasm`, import.meta.url))
    .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(response.statusText)))
    .catch((cause) => Promise.reject(HostError.of({ code: "not-downloaded", message: String(cause) }, 0)));
  let panic = "";
  /** @type {Listener | undefined} */
  let listener;
  const host = {
    now_ms: () => performance.now(),
    panicked: (/** @type {number} */ at, /** @type {number} */ length) => {
      panic = new TextDecoder().decode(view(at, length));
    },
    told: (/** @type {number} */ at, /** @type {number} */ length) => {
      listener?.(JSON.parse(new TextDecoder().decode(view(at, length))));
    },
  };
  const { instance } = await WebAssembly.instantiate(bytes, { host }).catch((cause) =>
    Promise.reject(HostError.of({ code: "old-browser", message: String(cause) }, 501)),
  );
  const { memory, request, call, answer } = /** @type {any} */ (instance.exports);
  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const view = (at, length) => new Uint8Array(memory.buffer, at >>> 0, length);

  return (path, body, told) => {
    listener = told;
    try {
      const asked = new TextEncoder().encode(`${path}\n${body}`);
      view(request(asked.length), asked.length).set(asked);
      const length = call(Math.random() * 2 ** 32);
      const reply = view(answer(), length);
      const split = reply.indexOf(NEWLINE);
      const head = new TextDecoder().decode(reply.subarray(0, split));
      return { status: Number(head.slice(0, 3)), type: head.slice(4), content: reply.slice(split + 1) };
    } catch (cause) {
      broken();
      throw HostError.of({ code: "crashed", message: panic || String(cause) }, 500);
    }
  };
}

/**
 * Reads a reply as the server's answer would be read, and throws if it is a refusal.
 *
 * @param {Reply} reply
 * @param {"json" | "text" | "blob"} [as]
 * @returns {any}
 */
export function read({ status, type, content }, as = "json") {
  if (status === 200 && as === "blob") return new Blob([content], { type });
  const text = new TextDecoder().decode(content);
  if (status === 200) return as === "text" ? text : JSON.parse(text);
  throw HostError.of(JSON.parse(text).error, status);
}

/** The small module, which runs in the page: the rules without the engines. */
export const rules = lazyModule("rules");
