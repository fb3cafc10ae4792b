import { test } from "node:test";
import { assertAccessible, press, useApp } from "./support/app.js";

const app = useApp();

const GAMES = `[White "Ala <b>"] [Black "Ola"] [WhiteElo "1900"] [BlackElo "2000"]
1 0 2 1-0

[White "Ola"] [Black "Ela"]
7 0 6 0-1

[White "Ela"] [Black "Ola"]
1 2 *
`;

/** Waits until the rows have these numbers of games. */
function countsAre(page, counts) {
  const shown = (counts) =>
    `${[...document.querySelectorAll('[aria-busy="false"] .games u')].map((count) => count.textContent)}` === counts;
  return page.waitForFunction(shown, `${counts}`);
}

test("the library's games are counted with their mirror images, filtered, and opened at the position", async () => {
  const page = await app.open("library");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer: Buffer.from(GAMES) });
  await page.getByRole("heading", { name: "What was read" }).waitFor();
  await page.goto("./analysis?game=soccer&after=1&explore");
  await page.getByRole("combobox", { name: "Source of the games" }).selectOption("My library");
  await countsAre(page, [2, 1]);
  await page.getByRole("img", { name: "Blue won: 1 · Red won: 1" }).waitFor();
  await page.locator(".opinion", { hasText: "%" }).nth(1).waitFor();
  await assertAccessible(page);

  const filter = async (fields) => {
    await page.locator(".explorer-choice").press("Enter");
    for (const [name, value] of Object.entries(fields)) await page.getByRole("dialog").getByLabel(name).fill(value);
    await page.getByRole("button", { name: "Show", exact: true }).press("Enter");
  };
  await filter({ "Lowest rating": "1950" });
  await countsAre(page, [1]);
  await filter({ "Lowest rating": "", Player: "ela" });
  await page.getByRole("button", { name: "ela (To move)" }).waitFor();
  await page.getByRole("img", { name: "Red won: 1" }).waitFor();
  await countsAre(page, [1]);
  await page.locator(".explorer-choice").press("Enter");
  await page.getByLabel("Playing as").selectOption("Any");
  await page.getByRole("button", { name: "Show", exact: true }).press("Enter");
  await countsAre(page, [1, 1]);

  await page.locator(".explorer .games").first().press("Enter");
  await press(page, /Ola – Ela\s*Red won · mirror image/);
  await page.waitForURL(/analysis\?.*after=7&/);
  await page.getByRole("heading", { name: /Ola – Ela/ }).waitFor();
  await page.locator(".explorer tbody th button").first().press("Enter");
  await page.waitForURL(/after=7\+0&/);
});

test("the book's games open with their results, and a board without a book says so", async () => {
  const page = await app.open("analysis?game=amazons&explore");
  await page.locator(".explorer .games").first().click();
  await assertAccessible(page);
  await press(page, /^Game 1/);
  await page.getByRole("heading", { name: /1-0|0-1/ }).waitFor();
  await page.locator(".explorer .games").first().waitFor();
  await page.goto("./analysis?game=soccer:size=4x4&explore");
  await page.getByText("There is no book for this board.").waitFor();
});
