/** The app as one script. Each test has an empty cache, and fetching a hundred modules would take a third of its time. */
import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { buildSync } from "esbuild";
import { ROOT } from "./server.js";

const WEB = join(ROOT, "web");
/** What a page names in a script tag. */
const STARTS = ["main.js", "embed.js"];
const MODULE = /^(lib|board|host|shell|screens)\/.*\.js$/;

let bundle;

function makeBundle() {
  const paths = readdirSync(WEB, { recursive: true }).map((path) => path.replaceAll(sep, "/"));
  const loaders = [...STARTS, ...paths.filter((path) => MODULE.test(path))].map(
    (path) => `"${path}": () => import("./${path}")`,
  );
  const stdin = { contents: `globalThis.appModules = { ${loaders} };`, resolveDir: WEB };
  return buildSync({ stdin, bundle: true, format: "esm", charset: "utf8", write: false }).outputFiles[0].text;
}

/**
 * Gives a profile's pages the bundle. A module that a test imports is the one that the page runs.
 *
 * @param {import("playwright-core").BrowserContext} profile
 */
export function serveBundle(profile) {
  bundle ??= makeBundle();
  return profile.route("**/*.js", (route) => {
    const path = new URL(route.request().url()).pathname.slice(1);
    const load = `appModules["${path}"]()`;
    const send = (body) => route.fulfill({ contentType: "text/javascript; charset=utf-8", body });
    if (STARTS.includes(path)) return send(`${bundle}\nawait ${load};`);
    // `import()` resolves to whatever a module's `then` passes on.
    return MODULE.test(path) ? send(`export const then = (...ends) => ${load}.then(...ends);`) : route.fallback();
  });
}
