/** Which of the app's modules may know which. Needs no browser. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support/server.js";

/** What each top folder may import besides itself. `main.js` and `routes.js` may import anything. */
const MAY_IMPORT = {
  lib: [],
  board: ["lib"],
  host: ["lib", "board"],
  shell: ["lib", "board", "host"],
  screens: ["lib", "board", "host", "shell"],
};

const WEB = join(ROOT, "web");
const MODULES = readdirSync(WEB, { recursive: true })
  .map((name) => name.replaceAll(sep, "/"))
  .filter((name) => name.endsWith(".js") && !name.startsWith("tests/"));

const folderOf = (name) => name.split("/")[0];

/** The modules that a module loads, and with `types` also those that only its comments refer to. */
function importsOf(name, { types = false } = {}) {
  const source = readFileSync(join(WEB, name), "utf8");
  const found = (types ? source : source.replace(/\/\*\*.*?\*\//gs, "")).matchAll(/(?:from |import ?\(?)"(\.[^"]+)"/g);
  return [...new Set([...found].map(([, path]) => posix.join(posix.dirname(name), path)))];
}

test("each folder imports only from those below it, so the board knows no host and no screen", () => {
  assert.ok(importsOf("board/desk.js").includes("lib/dom.js"));
  const upward = MODULES.filter((name) => name.includes("/")).flatMap((name) => {
    const allowed = [folderOf(name), ...MAY_IMPORT[folderOf(name)]];
    return importsOf(name, { types: true }).flatMap((other) =>
      allowed.includes(folderOf(other)) ? [] : `${name} → ${other}`,
    );
  });
  assert.deepEqual(upward, []);
});

test("no modules load each other in a circle", () => {
  const [circles, cleared] = [[], new Set()];
  const visit = (name, path) => {
    if (path.includes(name)) return circles.push([...path.slice(path.indexOf(name)), name].join(" → "));
    if (cleared.has(name)) return;
    for (const other of importsOf(name)) visit(other, [...path, name]);
    cleared.add(name);
  };
  for (const name of MODULES) visit(name, []);
  assert.deepEqual(circles, []);
});
