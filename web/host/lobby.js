/**
 * A server's calls for challenges, blocks and games to watch. The offline app has none.
 *
 * @import * as Api from "./types.js"
 */
import { host } from "./index.js";

/** Longer than the server holds a wait. */
const WAIT_PATIENCE_MS = 28_000;

/** @param {string} id */
const challengePath = (id) => `api/challenges/${encodeURIComponent(id)}`;

/** @type {() => Promise<Api.Prominence>} */
export const prominence = async () => (await host.request("GET", "api/server")).lobby;

/** @type {(token: string | undefined, wanted: Record<string, string>) => Promise<Api.Challenges>} */
export const challenges = (token, wanted) =>
  host.request("GET", `api/challenges?${new URLSearchParams(wanted)}`, { token });

/** @type {(token: string, body: Api.NewChallenge) => Promise<Api.Challenge>} */
export const post = (token, body) => host.request("POST", "api/challenges", { body, token });

/** @type {(token: string, id: string) => Promise<Api.Challenge>} */
export const challenge = (token, id) => host.request("GET", challengePath(id), { token });

/** @type {(token: string, id: string) => Promise<Api.Challenge>} */
export const wait = (token, id) =>
  host.request("POST", `${challengePath(id)}/wait`, { token, patience: WAIT_PATIENCE_MS });

/** @type {(token: string, id: string, body: Api.AcceptChallenge) => Promise<Api.AcceptedChallenge>} */
export const accept = (token, id, body) => host.request("POST", `${challengePath(id)}/accept`, { body, token });

/** @type {(token: string, id: string) => Promise<unknown>} */
export const decline = (token, id) => host.request("POST", `${challengePath(id)}/decline`, { token, as: "text" });

/** @type {(token: string, id: string) => Promise<unknown>} */
export const withdraw = (token, id) => host.request("DELETE", challengePath(id), { token, as: "text" });

/** @type {(token?: string) => Promise<Api.GamesToWatch>} */
export const gamesToWatch = (token) => host.request("GET", "api/watch", { token });

/** @type {(token: string) => Promise<Api.Blocks>} */
export const blocks = (token) => host.request("GET", "api/me/blocks", { token });

/** @type {(token: string, person: string, blocked: boolean) => Promise<unknown>} */
export const setBlocked = (token, person, blocked) =>
  host.request(blocked ? "PUT" : "DELETE", `api/me/blocks/${encodeURIComponent(person)}`, { token, as: "text" });

/** @type {(token: string, game: string) => Promise<Api.GameOpponents>} */
export const opponents = (token, game) =>
  host.request("GET", `api/games/${encodeURIComponent(game)}/opponents`, { token });

/** @type {(token: string) => Promise<Api.Me>} */
export const whoAmI = (token) => host.request("GET", "api/me", { token });
