/** The linters refuse what the oldest browsers lack, and nothing that they have. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Linter } from "eslint";
import stylelint from "stylelint";
import scriptRules from "../../scripts/lint/eslint.config.js";
import styleRules from "../../scripts/lint/stylelint.config.js";

const refusesStyle = async (code) =>
  (await stylelint.lint({ code, codeFilename: "sample.css", config: styleRules })).errored;
const refusesScript = (code) => new Linter().verify(code, scriptRules).length > 0;

test("CSS that is too new is refused", async () => {
  for (const code of [
    "a { color: light-dark(#000, #fff) }",
    ":root { --ink: light-dark(#000, #fff) }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a { & b { top: 0 } }",
    "a:has(b) { top: 0 }",
    "a { height: 100dvh }",
    "a { rotate: 1deg }",
    "a { grid-template-columns: subgrid }",
    "@media (width > 1px) { a { top: 0 } }",
  ]) {
    assert.ok(await refusesStyle(code), code);
  }
  assert.ok(!(await refusesStyle("a:is(.b) { inset: min(1px, 1vw); aspect-ratio: 1; color: var(--ink) }")));
});

test("JavaScript that is too new is refused", () => {
  for (const code of [
    "list.toSorted()",
    "list.findLast(Boolean)",
    "Object.groupBy(list, String)",
    "AbortSignal.timeout(1)",
    "element.showPopover()",
    'new CompressionStream("deflate")',
    "/(?<=a)b/.test(text)",
    "/a/v.test(text)",
    "class A { static {} }",
  ]) {
    assert.ok(refusesScript(code), code);
  }
  assert.ok(
    !refusesScript(
      "class A { #b = list.at(-1) ?? structuredClone(c) }; await slip.showModal(); slip.style.minHeight = 0",
    ),
  );
});
