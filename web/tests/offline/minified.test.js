/** The minifier does not parse, and can take a slash in a regular expression for the start of a comment. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "espree";
import { ROOT } from "../support/server.js";
import { builtFiles } from "../support/static.js";

function syntaxTree(script) {
  const withoutPlaces = (key, value) => (["start", "end"].includes(key) ? undefined : value);
  const tree = parse(String(script), { ecmaVersion: "latest", sourceType: "module" });
  return JSON.stringify(tree, (key, value) => (typeof value === "bigint" ? `${value}n` : withoutPlaces(key, value)));
}

test("every built script means what its source does", () => {
  const scripts = [...builtFiles()]
    .map(([name, built]) => ({ path: name.match(/^app-\w+\/(.*\.js)$/)?.[1], built }))
    .filter(({ path }) => path && path !== "host/index.js");
  assert.ok(scripts.length > 100);
  for (const { path, built } of scripts) {
    assert.doesNotThrow(() => syntaxTree(built), path);
    assert.ok(syntaxTree(built) === syntaxTree(readFileSync(join(ROOT, "web", path))), path);
  }
});
