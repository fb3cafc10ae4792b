/** The small module has no texts, so the page words its refusals. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { useStaticApp } from "../support/static.js";

const app = useStaticApp();

async function refusalOf(path) {
  const page = await app.open(path, { locale: "pl" });
  return page.locator(".sheet > p").first().textContent();
}

test("a cut link to a position or from a friend is refused in Polish", async () => {
  assert.equal(
    await refusalOf("#/analysis?game=amazons&after=d1-d7/g7+g10-g"),
    'Jeden z ruchów jest niezgodny z zasadami (ruch 2: niedozwolony ruch "g10-g": ruch zapisuje się jako skąd-dokąd/strzała, na przykład d1-d7/g7, a postawienie jako @a4).',
  );
  assert.equal(
    await refusalOf("#/link/1eJwlyrEKgCAURuF3"),
    "Ten link jest uszkodzony lub niepełny. Poproś o ponowne wysłanie.",
  );
});
