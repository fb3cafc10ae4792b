/**
 * The host that is a Quadrille server. Every address is relative to the page's base.
 *
 * @typedef {import("./types.js").Key} Key
 * @typedef {import("./types.js").Game} Game
 * @typedef {import("./types.js").Room} Room
 * @typedef {import("./types.js").Advice} Advice
 * @typedef {import("./types.js").TimeControl} TimeControl
 * @typedef {import("./socket.js").Watcher} Watcher
 */
import { HostError } from "./error.js";
import { keepListening } from "./socket.js";

/** Longer than the longest search that can be asked for. */
const PATIENCE_MS = 20_000;

/** @param {string} path */
function address(path) {
  return new URL(path, document.baseURI).href;
}

/**
 * Calls a route, and throws a {@link HostError} if that fails.
 *
 * @param {string} method
 * @param {string} path Such as `api/position`.
 * @param {object} [options]
 * @param {unknown} [options.body] Sent as JSON, unless it is a `Blob`.
 * @param {string} [options.token]
 * @param {"json" | "text" | "blob"} [options.as] How to read the answer.
 * @param {number} [options.patience] In milliseconds.
 * @returns {Promise<any>}
 */
export async function overHttp(method, path, { body, token, as = "json", patience = PATIENCE_MS } = {}) {
  const raw = body === undefined || body instanceof Blob;
  const headers = {
    ...(!raw && { "Content-Type": "application/json" }),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), patience);
  let response;
  try {
    const sent = raw ? body : JSON.stringify(body);
    response = await fetch(address(path), {
      method,
      headers,
      body: sent,
      signal: limit.signal,
      // A browser's cache would queue a second request for a game behind one that the network has swallowed.
      cache: path.startsWith("api/games/") ? "no-store" : "default",
      // Under the page's own policy older browsers would send `Origin: null`, which the server refuses.
      referrerPolicy: "same-origin",
    });
    if (response.ok) return await response[as]();
  } catch {
    throw new HostError("offline");
  } finally {
    clearTimeout(timer);
  }
  // Anything but our own form of error comes from a proxy that cannot reach the server.
  const { error } = await response.json().catch(() => ({}));
  throw error?.code ? HostError.of(error, response.status) : new HostError("offline", response.status);
}

/** @param {string} id */
const gamePath = (id) => `api/games/${encodeURIComponent(id)}`;

/** @param {string} id */
const roomPath = (id) => `api/rooms/${encodeURIComponent(id)}`;

/**
 * The calls that the app makes. The offline host answers the same ones by other means.
 *
 * @param {typeof overHttp} request
 */
export const hostOver = (request) => ({
  /** Whether people on other devices can reach it. */
  online: true,
  request,
  address,

  /**
   * The opposite of `address`: a page's path and query, or null for an address outside the app.
   *
   * @param {string} url
   */
  pathOf: (url) => (url.startsWith(document.baseURI) ? url.slice(document.baseURI.length) : null),

  /** @returns {Promise<{ games: import("./guide.js").Kind[] }>} */
  catalogue: () => request("GET", "api/catalogue"),

  /**
   * @param {string} language
   * @returns {Promise<import("../lib/messages.js").Catalogue>}
   */
  messages: (language) => request("GET", `api/messages/${language}`),

  /**
   * @param {string} game
   * @param {string[]} [turns]
   * @param {{ steps?: boolean, overlay?: boolean }} [parts] By default, the steps but no overlay.
   * @returns {Promise<import("./types.js").Position>}
   */
  position: (game, turns = [], parts = {}) => request("POST", "api/position", { body: { game, turns, ...parts } }),

  /**
   * @param {string} game
   * @param {string[]} turns
   * @param {{ level?: number, time_ms?: number, lines?: number }} [limits]
   * @returns {Promise<Advice>}
   */
  advice: (game, turns, limits = {}) => request("POST", "api/advice", { body: { game, turns, ...limits } }),

  /**
   * @param {string} game
   * @param {string[]} turns
   * @param {{ prove?: boolean }} [options]
   * @returns {Promise<import("./types.js").Outcome>}
   */
  outcome: (game, turns, options) => request("POST", "api/outcome", { body: { game, turns, ...options } }),

  /**
   * @param {import("./types.js").SheetRequest} body
   * @returns {Promise<Blob>}
   */
  sheet: (body) => request("POST", "api/sheet", { body, as: "blob" }),

  /**
   * @param {import("./types.js").SheetRequest} body
   * @returns {Promise<import("./types.js").SheetPreview>}
   */
  sheetPreview: (body) => request("POST", "api/sheet/preview", { body }),

  /**
   * @param {import("./types.js").PictureRequest} body
   * @returns {Promise<Blob>}
   */
  picture: (body) => request("POST", "api/picture", { body, as: "blob", patience: 3 * PATIENCE_MS }),

  /**
   * @param {string} game
   * @param {number[][][]} segments
   * @returns {Promise<import("./types.js").Explanation>}
   */
  explainDrawing: (game, segments) => request("POST", "api/drawing", { body: { game, segments } }),

  /**
   * @param {{ base64?: string, game?: string, encoding?: string, skip: number, lang: string }} body
   * @returns {Promise<{ games: import("./types.js").Reading[], more: boolean, wrong_encoding: boolean }>}
   */
  readRecords: (body) => request("POST", "api/records/read", { body }),

  /**
   * @param {import("./types.js").GameRecord} record
   * @param {string} format
   * @param {string} [lang] The language of the notes.
   * @returns {Promise<{ text: string, notes: string[] }>}
   */
  writeRecord: (record, format, lang) => request("POST", "api/records/write", { body: { record, format, lang } }),

  /**
   * @param {{ game: string, turns: string[], winner?: number | null, reason?: string | null,
   *   time_ms: number, resume?: object | null, from?: number }} body
   * @returns {Promise<import("./types.js").ReviewPart>}
   */
  review: (body) => request("POST", "api/review", { body }),

  /** @returns {Promise<{ puzzles: import("./types.js").ListedPuzzle[] }>} */
  puzzles: () => request("GET", "api/puzzles"),

  /** @type {(id: string) => Promise<import("./types.js").Puzzle>} */
  puzzle: (id) => request("GET", `api/puzzles/${encodeURIComponent(id)}`),

  /** @type {(id: string, turns: string[]) => Promise<import("./types.js").Judgement>} */
  judgePuzzle: (id, turns) => request("POST", "api/puzzles/judge", { body: { id, turns } }),

  /**
   * @param {{ game: string, seats: string[], name?: string, names?: (string | null)[], clock?: TimeControl, games?: number }} body
   * @returns {Promise<Required<Key>>}
   */
  createGame: (body) => request("POST", "api/games", { body }),

  /**
   * @param {Key} key
   * @param {{ patience?: number }} [options]
   * @returns {Promise<Game>}
   */
  game: ({ id, token }, options) => request("GET", `${gamePath(id)}?draw=true`, { token, ...options }),

  /**
   * @param {Key} key With the token that is to play the seat.
   * @param {string} [name]
   * @returns {Promise<{ seat: number, token: string }>}
   */
  joinGame: ({ id, token }, name) => request("POST", `${gamePath(id)}/join`, { body: { name, token } }),

  /**
   * @param {Key} key
   * @param {"turns" | "takeback" | "redo" | "count" | "answer" | "resign" | "call-off" | "rename" | "retry" | "ruling"} action
   * @param {object} [body]
   * @param {{ patience?: number }} [options]
   * @returns {Promise<Game>}
   */
  act: ({ id, token }, action, body = {}, options = {}) =>
    request("POST", `${gamePath(id)}/${action}?draw=true`, { body, token, ...options }),

  /**
   * @param {Key} key
   * @returns {Promise<Advice>}
   */
  hint: ({ id, token }) => request("POST", `${gamePath(id)}/hint`, { body: {}, token }),

  /**
   * @param {Key} key
   * @returns {Promise<{ id: string }>}
   */
  rematch: ({ id, token }) => request("POST", `${gamePath(id)}/rematch`, { body: {}, token }),

  /** @type {(id: string) => Promise<Blob>} */
  gameRecord: (id) => request("GET", `${gamePath(id)}/record`, { as: "blob" }),

  /**
   * @param {string} id
   * @param {() => number} since The last version seen, asked for at each reconnection.
   * @param {Watcher} watcher
   */
  watchGame: (id, since, watcher) => keepListening(() => address(`${gamePath(id)}/events?since=${since()}`), watcher),

  /**
   * @param {{ game: string, title?: string, system: string, clock?: TimeControl, hints: boolean }} body
   * @returns {Promise<Required<Key>>}
   */
  createRoom: (body) => request("POST", "api/rooms", { body }),

  /**
   * @param {Key} key
   * @returns {Promise<Room>}
   */
  room: ({ id, token }) => request("GET", roomPath(id), { token }),

  /**
   * @param {Key} key With the token that is to be the player's.
   * @param {string} name
   * @returns {Promise<{ player: number, token: string }>}
   */
  joinRoom: ({ id, token }, name) => request("POST", `${roomPath(id)}/join`, { body: { name, token } }),

  /** @type {(key: Key, round: number) => Promise<Room>} */
  startRound: ({ id, token }, round) => request("POST", `${roomPath(id)}/rounds`, { body: { round }, token }),

  /** @type {(key: Key, body: { hints?: boolean, locked?: boolean, finished?: boolean }) => Promise<Room>} */
  changeRoom: ({ id, token }, body) => request("PATCH", roomPath(id), { body, token }),

  /** @type {(key: Key) => Promise<unknown>} */
  deleteRoom: ({ id, token }) => request("DELETE", roomPath(id), { token, as: "text" }),

  /** @type {(key: Key, player: number, body: { name?: string, removed?: boolean, absent?: boolean }) => Promise<Room>} */
  changePlayer: ({ id, token }, player, body) => request("PATCH", `${roomPath(id)}/players/${player}`, { body, token }),

  /** @type {(key: Key, absent: boolean) => Promise<Room>} */
  reportAbsence: ({ id, token }, absent) => request("PATCH", `${roomPath(id)}/me`, { body: { absent }, token }),

  /** @type {(id: string, file: "standings.csv" | "games.pgn") => string} */
  roomFileAddress: (id, file) => address(`${roomPath(id)}/${file}`),

  /** @type {(id: string, boards: boolean, watcher: Watcher) => void} */
  watchRoom: (id, boards, watcher) => keepListening(() => address(`${roomPath(id)}/events?boards=${boards}`), watcher),

  /**
   * The start of a link that others can open, if the server knows one.
   *
   * @returns {Promise<string | null>}
   */
  publicOrigin: async () => (await request("GET", "api/server")).origin,

  /** @param {string} text */
  qrAddress: (text) => address(`api/qr?text=${encodeURIComponent(text)}`),
});
