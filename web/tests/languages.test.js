/** The app in its other languages. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { noteSays, PHONE, press, useApp } from "./support/app.js";

const app = useApp();

/** The labels that do not fit their buttons, and a note that does not fit its place. */
function overflowing(page) {
  return page
    .locator(".tools .button, .note")
    .evaluateAll((all) =>
      all.flatMap((it) => (it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight ? it.textContent : [])),
    );
}

test("the language follows the browser, has its plurals, and can be switched for good", async () => {
  const page = await app.open("new?game=soccer", { ...PHONE, locale: "pl-PL" });
  await page.getByRole("heading", { name: "Piłkarzyki" }).waitFor();
  const series = (name) => page.getByRole("combobox", { name }).locator("option").allTextContents();
  assert.deepEqual(await series("Seria"), ["Jedna gra", "2 gry", "4 gry", "6 gier", "10 gier"]);

  await press(page, "Menu i ustawienia");
  await page.getByLabel("Język").selectOption("uk");
  await page.getByRole("heading", { name: "Паперовий футбол" }).waitFor();
  assert.deepEqual(await series("Серія"), ["Одна партія", "2 партії", "4 партії", "6 партій", "10 партій"]);
  await page.goto("rules/amazons");
  await page.getByRole("heading", { name: "Амазонки: правила" }).waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "uk");
});

test("a browser in another language gets English", async () => {
  const page = await app.open("rules", { ...PHONE, locale: "de-DE" });
  await page.getByRole("heading", { name: "Paper soccer: the rules" }).waitFor();
});

for (const [locale, words] of Object.entries({ hu: "Kék következik", pl: "Ruch ma Niebieski", uk: "Ходить Синій" })) {
  test(`the game's words fit a phone in ${locale}`, async () => {
    const { path } = await app.server.game("soccer:size=6x6", "7 7 14 1 4 723 053 1 36 0274634");
    const page = await app.open(path, { ...PHONE, locale });
    await noteSays(page, words);
    assert.deepEqual(await overflowing(page), []);
    await page.goto((await app.server.game("soccer:size=4x4", "0 17")).path);
    await page.locator(".note.result").waitFor();
    assert.deepEqual(await overflowing(page), []);
  });
}

test("a cleared board on the print page is refused in Hungarian", async () => {
  const page = await app.open("print?game=amazons:size=4x4", { ...PHONE, locale: "hu" });
  await page.locator("summary").click();
  // Scrolled into view it lies where the summary was, so a tap at once would count as a double tap.
  await page.getByRole("button", { name: "Törlés" }).press("Enter");
  assert.equal(
    await page.locator(".problem:not(:empty)").textContent(),
    "Sorban minden játékosnak, a kezdőnek is, 1–16 amazon kell.",
  );
});

test("a blank nickname is refused in Ukrainian", async () => {
  const { id } = await app.server.call("api/rooms", { game: "soccer", system: "swiss" });
  const page = await app.open(`r/${id}`, { ...PHONE, locale: "uk" });
  await page.getByRole("textbox").fill("  ");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".toast").textContent(), "Це значення не підходить (ім’я не може бути порожнім).");
});

test("a cut link is refused in Polish", async () => {
  const page = await app.open("analysis?game=amazons&after=d1-d7/g7+g10-g", { ...PHONE, locale: "pl" });
  assert.equal(
    await page.locator(".sheet > p").first().textContent(),
    'Jeden z ruchów jest niezgodny z zasadami (ruch 2: niedozwolony ruch "g10-g": ruch zapisuje się jako skąd-dokąd/strzała, na przykład d1-d7/g7, a postawienie jako @a4).',
  );
});

test("an illegal pasted turn is refused in Polish", async () => {
  const page = await app.open("analysis", { ...PHONE, locale: "pl" });
  await page.locator("textarea").fill("d1-d7/g7 g10-g6/h6");
  await page.locator(".reader .primary").click();
  assert.equal(
    await page.locator(".report .caution").textContent(),
    'Nie da się odczytać partii w wierszu 1, przy ruchu 2. ruch "g10-g6/h6" jest niezgodny z zasadami (amazonka nie może minąć pola g7 w drodze na g6)',
  );
});
