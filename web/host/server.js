/**
 * The host that is a Quadrille server. Every address is relative to the page's base. `npm run typecheck` makes the
 * types, as `types.d.ts`, from the server's OpenAPI description.
 *
 * @import * as Api from "./types.js"
 * @import { Watcher } from "./socket.js"
 * @typedef {{ id: string, token?: string }} Key A game or a room, and the token that acts in it.
 * @typedef {Required<Api.Game>} Game The app always asks for its scene and steps.
 * @typedef {Api.Position & { steps: Api.StepGraph }} Position Unless `steps: false` was asked for.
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
    response = await fetch(address(path), {
      method,
      headers,
      body: raw ? body : JSON.stringify(body),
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

  /** @type {() => Promise<Api.Catalogue>} */
  catalogue: () => request("GET", "api/catalogue"),

  /** @type {(language: string) => Promise<Record<string, Api.Text>>} */
  messages: (language) => request("GET", `api/messages/${language}`),

  /** @type {(game: string, turns?: string[], parts?: Partial<Api.PositionRequest>) => Promise<Position>} */
  position: (game, turns = [], parts = {}) => request("POST", "api/position", { body: { game, turns, ...parts } }),

  /** @type {(game: string, turns: string[], limits?: Api.Thinking) => Promise<Api.Advice>} */
  advice: (game, turns, limits = {}) => request("POST", "api/advice", { body: { game, turns, ...limits } }),

  /** @type {(game: string, turns: string[], options?: Partial<Api.OutcomeRequest>) => Promise<Api.Outcome>} */
  outcome: (game, turns, options) => request("POST", "api/outcome", { body: { game, turns, ...options } }),

  /** @type {(body: Api.SheetRequest) => Promise<Blob>} */
  sheet: (body) => request("POST", "api/sheet", { body, as: "blob" }),

  /** @type {(body: Api.SheetRequest) => Promise<Api.SheetPreview>} */
  sheetPreview: (body) => request("POST", "api/sheet/preview", { body }),

  /** @type {(body: Api.PictureRequest) => Promise<Blob>} */
  picture: (body) => request("POST", "api/picture", { body, as: "blob", patience: 3 * PATIENCE_MS }),

  /** @type {(game: string, segments: Api.DrawingRequest["segments"]) => Promise<Api.Explanation>} */
  explainDrawing: (game, segments) => request("POST", "api/drawing", { body: { game, segments } }),

  /** @type {(body: Api.ReadRequest) => Promise<Api.Readings>} */
  readRecords: (body) => request("POST", "api/records/read", { body }),

  /** @type {(record: Api.GameRecord, format: string, lang?: string) => Promise<Api.RecordText>} */
  writeRecord: (record, format, lang) => request("POST", "api/records/write", { body: { record, format, lang } }),

  /** @type {(body: Api.ReviewRequest) => Promise<Api.ReviewPart>} */
  review: (body) => request("POST", "api/review", { body }),

  /** @type {() => Promise<Api.PuzzleList>} */
  puzzles: () => request("GET", "api/puzzles"),

  /** @type {(id: string) => Promise<Required<Api.Puzzle>>} */
  puzzle: (id) => request("GET", `api/puzzles/${encodeURIComponent(id)}`),

  /** @type {(id: string, turns: string[]) => Promise<Api.Judgement>} */
  judgePuzzle: (id, turns) => request("POST", "api/puzzles/judge", { body: { id, turns } }),

  /** @type {(body: Api.NewGame) => Promise<Api.CreatedGame>} */
  createGame: (body) => request("POST", "api/games", { body }),

  /** @type {(key: Key, options?: { patience?: number }) => Promise<Game>} */
  game: ({ id, token }, options) => request("GET", `${gamePath(id)}?draw=true`, { token, ...options }),

  /** @type {(key: Key, name?: string) => Promise<Api.JoinedGame>} The key has the token that is to play the seat. */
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

  /** @type {(key: Key) => Promise<Api.Advice>} */
  hint: ({ id, token }) => request("POST", `${gamePath(id)}/hint`, { body: {}, token }),

  /** @type {(key: Key) => Promise<Api.Rematch>} */
  rematch: ({ id, token }) => request("POST", `${gamePath(id)}/rematch`, { body: {}, token }),

  /** @type {(id: string) => Promise<Blob>} */
  gameRecord: (id) => request("GET", `${gamePath(id)}/record`, { as: "blob" }),

  /**
   * @param {string} id
   * @param {() => number} since The last version seen, asked for at each reconnection.
   * @param {Watcher} watcher
   */
  watchGame: (id, since, watcher) => keepListening(() => address(`${gamePath(id)}/events?since=${since()}`), watcher),

  /** @type {(body: Api.NewRoom) => Promise<Api.CreatedRoom>} */
  createRoom: (body) => request("POST", "api/rooms", { body }),

  /** @type {(key: Key) => Promise<Api.Room>} */
  room: ({ id, token }) => request("GET", roomPath(id), { token }),

  /** @type {(key: Key, name: string) => Promise<Api.JoinedRoom>} The key has the token that is to be the player's. */
  joinRoom: ({ id, token }, name) => request("POST", `${roomPath(id)}/join`, { body: { name, token } }),

  /** @type {(key: Key, round: number) => Promise<Api.Room>} */
  startRound: ({ id, token }, round) => request("POST", `${roomPath(id)}/rounds`, { body: { round }, token }),

  /** @type {(key: Key, body: Api.RoomSettings) => Promise<Api.Room>} */
  changeRoom: ({ id, token }, body) => request("PATCH", roomPath(id), { body, token }),

  /** @type {(key: Key) => Promise<unknown>} */
  deleteRoom: ({ id, token }) => request("DELETE", roomPath(id), { token, as: "text" }),

  /** @type {(key: Key, player: number, body: Api.PlayerSettings) => Promise<Api.Room>} */
  changePlayer: ({ id, token }, player, body) => request("PATCH", `${roomPath(id)}/players/${player}`, { body, token }),

  /** @type {(key: Key, absent: boolean) => Promise<Api.Room>} */
  reportAbsence: ({ id, token }, absent) => request("PATCH", `${roomPath(id)}/me`, { body: { absent }, token }),

  /** @type {(id: string, file: "standings.csv" | "games.pgn") => string} */
  roomFileAddress: (id, file) => address(`${roomPath(id)}/${file}`),

  /** @type {(id: string, boards: boolean, watcher: Watcher) => void} */
  watchRoom: (id, boards, watcher) => keepListening(() => address(`${roomPath(id)}/events?boards=${boards}`), watcher),

  /** @type {() => Promise<string | null>} The start of a link that others can open, if the server knows one. */
  publicOrigin: async () => (await request("GET", "api/server")).origin,

  /** @param {string} text */
  qrAddress: (text) => address(`api/qr?text=${encodeURIComponent(text)}`),
});
