/** Two friends with no server between them. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, noteSays, press, SCHOOL_HOST, turnsAre } from "../support/app.js";
import { tapSteps } from "../support/board.js";
import { startGame, useStaticApp } from "../support/static.js";

const app = useStaticApp();
// Plain HTTP, so that nothing here can lean on a secure context.
const open = (path) => app.open(path, { host: SCHOOL_HOST });

async function send(page) {
  await press(page, "Send");
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await press(page, "Close");
  return link;
}

test("friends play by link, and a changed turn needs the other's consent", async () => {
  const ala = await open("");
  await ala.getByText("cannot save Quadrille from this address").waitFor();
  await startGame(ala, "soccer", { Red: "open" });
  await tapSteps(ala, "4/6");
  const first = await send(ala);

  const ola = await open(`${first}.`);
  await ola.getByRole("textbox").fill("<b>Ola</b>");
  await assertAccessible(ola);
  await press(ola, "Join the game");
  await tapSteps(ola, "5/7");
  await ala.goto(await send(ola));
  await turnsAre(ala, "0 1");
  await ala.getByText("<b>Ola</b>").first().waitFor();

  await ola.goto(first);
  await ola.getByText("That link is an older one").waitFor();
  await press(ola, "Undo");
  await tapSteps(ola, "3/7");
  await ala.goto(await send(ola));
  await ala.getByRole("heading", { name: "This link differs" }).waitFor();
  await assertAccessible(ala);
  await press(ala, "Follow the link");
  await turnsAre(ala, "0 7");

  await press(ala, "Resign");
  await ala.getByRole("dialog").locator(".primary").click();
  await press(ola, "Send");
  await ola.getByRole("textbox", { name: /paste it here/ }).fill(`Well played! ${await send(ala)} Again?`);
  await assertAccessible(ola);
  await press(ola, "Open");
  await noteSays(ola, "You win!");
});

test("a link of format 1 opens, and no damaged one does", async () => {
  const link =
    "1eJwlyrEKgCAURuF3-ecboQ2CW88RDrcUCdRCbSjx3SMaD99p2C00eN2EnEDwHN3XkZ8jFRDOwLfLBXppSD_OgdGpdUMojiu0JNQrp2-CFYNVo1cw_QUhqRxJ1";
  const page = await open(`#/link/${link}`);
  await press(page, "Join the game");
  await turnsAre(page, "d1-d7/g7");
  const sample = new URL("../../../crates/wasm/tests/first-release-by-link.json", import.meta.url);
  await page.goto(`#/link/${JSON.parse(readFileSync(sample)).link}`);
  await press(page, "Join the game");
  await turnsAre(page, "0 2 1");
  await noteSays(page, "Łucja resigned");
  const stored = await page.evaluate(() => JSON.stringify(localStorage));
  const damaged = [link.slice(0, -9), `${link.slice(0, -9)}1`, `${link.slice(0, 30)}A${link.slice(31)}`, "1", "%20"];
  for (const [text, words] of [...damaged.map((text) => [text, "damaged or incomplete"]), ["2abc2", "newer"]]) {
    await press(page, "Quadrille");
    await page.locator(".hero").waitFor();
    await page.goto(`#/link/${text}`);
    await page.getByText(words).waitFor();
  }
  assert.equal(await page.evaluate(() => JSON.stringify(localStorage)), stored);
});
