import { hostOver, overHttp } from "./server.js";

/** Whatever holds the rules, the engines and the games. The rest of the app makes no requests of its own. */
export const host = hostOver(overHttp);
