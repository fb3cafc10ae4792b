/**
 * The host that is this browser: the server's calls, answered by WebAssembly. The static build puts it
 * in the place of host/index.js.
 */
import { HostError } from "../error.js";
import { hostOver, overHttp } from "../server.js";
import { inWorker } from "./engine.js";
import { about, act, newId, rematchId, TOKEN } from "./games.js";
import { allRecords, myGames } from "./list.js";
import { read, rules } from "./module.js";
import { watchGame } from "./watch.js";

const NEEDS_NO_ENGINE = /^api\/(catalogue|gestures|position)$/;

/** The app's files are in a folder named after their version, and index.html is beside that. */
const files = document.baseURI;
const root = new URL("..", files).href;

/** @type {typeof overHttp} */
async function request(method, path, options = {}) {
  if (!path.startsWith("api/")) return overHttp(method, path, options);
  const { body = {}, as } = options;
  const [, id, action] = path.match(/^api\/games(?:\/([^/?]+)(?:\/([\w-]+))?)?(?:\?|$)/) ?? [];
  if (path === "api/games") return { id: (await act(newId(), "create", body)).game.id, token: TOKEN };
  if (action === "record") return read(await inWorker("local/record", about(id)), as);
  if (action === "rematch") return { id: (await act(id, action, rematchId(id))).game.rematch };
  if (id) return gameCall(id, action ?? "show", body);
  return read(
    NEEDS_NO_ENGINE.test(path) ? (await rules())(path, JSON.stringify(body)) : await inWorker(path, body),
    as,
  );
}

/**
 * Carries a command out, and answers with the game, or with advice if that is what it comes to.
 *
 * @param {string} id
 * @param {string} action
 * @param {unknown} body
 * @returns {Promise<unknown>}
 */
async function gameCall(id, action, body) {
  const { game, decision } = await act(id, action, body).catch((error) => {
    throw error.code === "not-found" ? new HostError("not-on-device", error.status) : error;
  });
  if (!decision.work) return game;
  const found = read(await inWorker("local/work", decision.work));
  return found.advice ?? gameCall(id, "done", { work: decision.work, found });
}

/** @type {ReturnType<typeof hostOver>} */
export const host = {
  ...hostOver(request),
  online: false,
  watchGame,
  myGames: (_, wanted) => myGames(wanted),
  myRooms: async () => ({ rooms: [] }),
  myFile: allRecords,
  deleteMe: async () => {},
  messages: (language) => overHttp("GET", `messages/${language}.json`),
  publicOrigin: async () => null,
  // A static host has no page to fall back on, so the app's pages live in the fragment.
  address: (path) => `${root}#/${path}`,
  pathOf(url) {
    if (url.startsWith(files)) return url.slice(files.length);
    const [page, fragment = "/"] = url.split("#");
    return [root, `${root}index.html`].includes(page.split("?")[0]) ? fragment.slice(1) : null;
  },
};
