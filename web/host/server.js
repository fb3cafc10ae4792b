/**
 * The host that is a Quadrille server. Every address is relative to the page's base. `npm run typecheck` makes the
 * types, as `types.d.ts`, from the server's OpenAPI description.
 *
 * @import * as Api from "./types.js"
 * @import { Watcher } from "./socket.js"
 * @typedef {{ id: string, token?: string }} Key A game or a room, and the token that acts in it.
 * @typedef {Required<Api.Game>} Game The app always asks for its scene and steps.
 * @typedef {object} Wanted Which of a person's games to list.
 * @property {number} [limit]
 * @property {string | null} [after]
 * @property {"waiting" | "between" | "playing" | "over"} [state]
 * @property {"won" | "lost"} [result]
 * @property {string} [game]
 * @property {"false"} [draw] Leaves their scenes out.
 * @typedef {{ games: Game[], next: string | null }} Games They have their scenes, but no steps.
 *
 * @typedef {Api.Position & { steps: Api.StepGraph }} Position Unless `steps: false` was asked for.
 */
import { HostError } from "./error.js";
import { keepListening } from "./socket.js";

/** Longer than the longest search that can be asked for. */
const PATIENCE_MS = 20_000;
/** For work on every one of a person's games. */
const FILE_PATIENCE_MS = 300_000;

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

  /** @type {(language: string) => Promise<Record<string, Api.Text>>} */
  lessonWords: (language) => request("GET", `api/lessons/${language}`),

  /** @type {(game: string, turns?: string[], parts?: Partial<Api.PositionRequest>) => Promise<Position>} */
  position: (game, turns = [], parts = {}) => request("POST", "api/position", { body: { game, turns, ...parts } }),

  /** @type {(game: string, turns: string[], limits?: Api.Thinking) => Promise<Api.Advice>} */
  advice: (game, turns, limits = {}) => request("POST", "api/advice", { body: { game, turns, ...limits } }),

  /** @type {(game: string, turns: string[], options?: Partial<Api.OutcomeRequest>) => Promise<Api.Outcome>} */
  outcome: (game, turns, options) => request("POST", "api/outcome", { body: { game, turns, ...options } }),

  /** @type {(game: string, turns: string[], turn: string) => Promise<Api.Coaching>} */
  coach: (game, turns, turn) => request("POST", "api/coach", { body: { game, turns, turn } }),

  /** @type {(body: Api.GesturesRequest) => Promise<Api.DrawnTurns>} */
  gestures: (body) => request("POST", "api/gestures", { body }),

  /** @type {(id: string) => Promise<Api.SharedStudy>} */
  sharedStudy: (id) => request("GET", `api/studies/${encodeURIComponent(id)}`),

  /** @type {(token: string) => Promise<Api.MyStudies>} */
  myStudies: (token) => request("GET", "api/me/studies", { token }),

  /** @type {(token: string, name: string, body: Api.Sharing) => Promise<Api.ListedStudy>} */
  shareStudy: (token, name, body) => request("PUT", `api/me/studies/${name}`, { body, token }),

  /** @type {(token: string, name: string) => Promise<unknown>} */
  withdrawStudy: (token, name) => request("DELETE", `api/me/studies/${name}`, { token, as: "text" }),

  /** @type {(body: Api.SheetRequest) => Promise<Blob>} */
  sheet: (body) => request("POST", "api/sheet", { body, as: "blob" }),

  /** @type {(body: Api.SheetRequest) => Promise<Api.SheetPreview>} */
  sheetPreview: (body) => request("POST", "api/sheet/preview", { body }),

  /** @type {(body: Api.PictureRequest) => Promise<Blob>} */
  picture: (body) => request("POST", "api/picture", { body, as: "blob", patience: 3 * PATIENCE_MS }),

  /** @type {(game: string, segments: Api.DrawingRequest["segments"]) => Promise<Api.Explanation>} */
  explainDrawing: (game, segments) => request("POST", "api/drawing", { body: { game, segments } }),

  /** @type {(body: Api.PieceRequest) => Promise<Api.PieceRead>} */
  readPiece: (body) => request("POST", "api/library/read", { body, patience: 3 * PATIENCE_MS }),

  /** @type {(records: Api.GameRecord[]) => Promise<Api.RecordText>} */
  writePgn: (records) => request("POST", "api/library/pgn", { body: { records }, patience: 3 * PATIENCE_MS }),

  /** @type {(record: Api.GameRecord, format: string, lang?: string) => Promise<Api.RecordText>} */
  writeRecord: (record, format, lang) => request("POST", "api/records/write", { body: { record, format, lang } }),

  /** @type {(body: Api.ReviewRequest) => Promise<Api.ReviewPart>} */
  review: (body) => request("POST", "api/review", { body }),

  /** @type {(body: Api.ExploreRequest) => Promise<Api.BookPage>} */
  exploreBook: (body) => request("POST", "api/explorer/book", { body }),

  /** @type {(body: Api.ServedRequest) => Promise<Api.Explored>} */
  exploreServed: (body) => request("POST", "api/explorer/server", { body }),

  /** @type {(body: Api.SumRequest) => Promise<Api.Sums>} */
  sumExplored: (body) => request("POST", "api/explorer/sum", { body }),

  /** @type {() => Promise<Api.PuzzleList>} */
  puzzles: () => request("GET", "api/puzzles"),

  /** @type {(id: string) => Promise<Required<Api.Puzzle>>} */
  puzzle: (id) => request("GET", `api/puzzles/${encodeURIComponent(id)}`),

  /** @type {(id: string, turns: string[]) => Promise<Api.Judgement>} */
  judgePuzzle: (id, turns) => request("POST", "api/puzzles/judge", { body: { id, turns } }),

  /** @type {(body: Api.NewGame, token?: string) => Promise<Api.CreatedGame>} */
  createGame: (body, token) => request("POST", "api/games", { body, token }),

  /** @type {(key: Key, options?: { patience?: number }) => Promise<Game>} */
  game: ({ id, token }, options) => request("GET", `${gamePath(id)}?draw=true`, { token, ...options }),

  /** @type {(key: Key, body: Api.JoinGame) => Promise<Api.JoinedGame>} */
  joinGame: ({ id, token }, body) => request("POST", `${gamePath(id)}/join`, { body, token }),

  /**
   * @param {Key} key
   * @param {"turns" | "takeback" | "redo" | "count" | "draw" | "answer" | "resign" | "call-off" | "claim" | "rename"
   *   | "say" | "hide" | "retry"} action
   * @param {object} [body]
   * @param {{ patience?: number }} [options]
   * @returns {Promise<Game>}
   */
  act: ({ id, token }, action, body = {}, options = {}) =>
    request("POST", `${gamePath(id)}/${action}?draw=true`, { body, token, ...options }),

  /** @type {(key: Key) => Promise<Api.GamePresence>} */
  presence: ({ id, token }) => request("GET", `${gamePath(id)}/presence`, { token }),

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

  /** @type {(body: Api.NewRoom, token?: string) => Promise<Api.CreatedRoom>} */
  createRoom: (body, token) => request("POST", "api/rooms", { body, token }),

  /** @type {(key: Key) => Promise<Api.Room>} */
  room: ({ id, token }) => request("GET", roomPath(id), { token }),

  /** @type {(key: Key, body: Api.JoinRoom) => Promise<Api.JoinedRoom>} */
  joinRoom: ({ id, token }, body) => request("POST", `${roomPath(id)}/join`, { body, token }),

  /** @type {(key: Key, round: number) => Promise<Api.Room>} */
  startRound: ({ id, token }, round) => request("POST", `${roomPath(id)}/rounds`, { body: { round }, token }),

  /** @type {(key: Key, body: Api.RoomSettings) => Promise<Api.Room>} */
  changeRoom: ({ id, token }, body) => request("PATCH", roomPath(id), { body, token }),

  /** @type {(key: Key) => Promise<unknown>} */
  deleteRoom: ({ id, token }) => request("DELETE", roomPath(id), { token, as: "text" }),

  /** @type {(key: Key, player: number, body: Api.PlayerSettings) => Promise<Api.Room>} */
  changePlayer: ({ id, token }, player, body) => request("PATCH", `${roomPath(id)}/players/${player}`, { body, token }),

  /** @type {(key: Key, body: Api.Roster) => Promise<Api.Entered>} */
  enterPlayers: ({ id, token }, body) => request("POST", `${roomPath(id)}/players`, { body, token }),

  /** @type {(key: Key, game: string, body: Api.BoardChange) => Promise<Api.Room>} */
  changeBoard: ({ id, token }, game, body) => request("PATCH", `${roomPath(id)}/games/${game}`, { body, token }),

  /** @type {(key: Key, absent: boolean) => Promise<Api.Room>} */
  reportAbsence: ({ id, token }, absent) => request("PATCH", `${roomPath(id)}/me`, { body: { absent }, token }),

  /** @type {(id: string, file: string) => string} The file's name may have a query. */
  roomFileAddress: (id, file) => address(`${roomPath(id)}/${file}`),

  /** @type {(id: string, wanted: { boards?: boolean, player?: number }, watcher: Watcher) => void} */
  watchRoom: (id, { boards = false, player }, watcher) =>
    keepListening(
      () => address(`${roomPath(id)}/events?boards=${boards}${player ? `&player=${player}` : ""}`),
      watcher,
    ),

  /** @type {(body: Api.NewPerson) => Promise<Api.SignedIn>} */
  createPerson: (body) => request("POST", "api/people", { body }),

  /** @type {(body: Api.SignIn) => Promise<Api.SignedIn>} */
  signIn: (body) => request("POST", "api/people/sign-in", { body }),

  /** @type {(token: string, name: string) => Promise<Api.Me>} */
  renameMe: (token, name) => request("PATCH", "api/me", { body: { name }, token }),

  /** @type {(token: string) => Promise<unknown>} */
  deleteMe: (token) => request("DELETE", "api/me", { token, as: "text", patience: FILE_PATIENCE_MS }),

  /** @type {(token: string, wanted: Wanted) => Promise<Games>} */
  myGames: (token, wanted) => {
    const all = Object.entries({ draw: "true", ...wanted });
    const given = all.flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
    return request("GET", `api/me/games?${new URLSearchParams(given)}`, { token });
  },

  /** @type {(token: string) => Promise<Api.MyRooms>} */
  myRooms: (token) => request("GET", "api/me/rooms", { token }),

  /** @type {(token: string, file: "games.pgn" | "export") => Promise<Blob>} */
  myFile: (token, file) => request("GET", `api/me/${file}`, { token, as: "blob", patience: FILE_PATIENCE_MS }),

  /** @type {(token: string, place: Api.Adoption) => Promise<unknown>} */
  adopt: (token, body) => request("POST", "api/me/places", { body, token, as: "text" }),

  /** @type {(token: string, other: Api.OtherSelf) => Promise<unknown>} */
  merge: (token, body) => request("POST", "api/me/merge", { body, token, as: "text" }),

  /** @type {(token: string) => Promise<Api.MyKeys>} */
  myKeys: (token) => request("GET", "api/me/keys", { token }),

  /** @type {(token: string, kind: "link" | "card") => Promise<Api.CreatedKey>} */
  newKey: (token, kind) => request("POST", "api/me/keys", { body: { kind }, token }),

  /** @type {(token: string, id: string) => Promise<unknown>} */
  revokeKey: (token, id) => request("DELETE", `api/me/keys/${id}`, { token, as: "text" }),

  /** @type {(token: string, since: number) => Promise<Api.Progress>} */
  progress: (token, since) => request("GET", `api/me/progress?since=${since}`, { token }),

  /** @type {(token: string, body: Api.Progress) => Promise<Api.Revised>} */
  saveProgress: (token, body) => request("PATCH", "api/me/progress", { body, token }),

  /** @type {(text: string) => Promise<Blob>} For a secret, which an address would leave in logs. */
  qrCode: (text) => request("POST", "api/qr", { body: { text }, as: "blob" }),

  /** @type {() => Promise<string | null>} The start of a link that others can open, if the server knows one. */
  publicOrigin: async () => (await request("GET", "api/server")).origin,
});
