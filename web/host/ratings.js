/**
 * A server's calls for ratings. The offline app has none.
 *
 * @import * as Api from "./types.js"
 */
import { host } from "./index.js";

/** @type {(game: string) => Promise<Api.RatingTable>} */
export const ratingTable = (game) => host.request("GET", `api/ratings/${game}`);

/** @type {(id: string, token?: string) => Promise<Api.Profile>} */
export const profileOf = (id, token) => host.request("GET", `api/people/${encodeURIComponent(id)}`, { token });

/** @type {(id: string, token?: string) => Promise<Api.GameRatings>} */
export const ratingsIn = (id, token) => host.request("GET", `api/games/${encodeURIComponent(id)}/ratings`, { token });

/** @type {(token: string, listed: boolean) => Promise<Api.Me>} */
export const setListed = (token, listed) => host.request("PATCH", "api/me", { body: { listed }, token });
