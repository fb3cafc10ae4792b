/** The main screens on the narrowest phones, in every language. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, useApp } from "./support/app.js";
import { misfits } from "./support/fit.js";
import { SLOW } from "./support/slow.js";

const app = useApp();
const WIDTHS = [320, 360];
const LANGUAGES = ["en", "hu", "pl", "uk"];
/** It has the longest words. */
const USUAL = "hu";
const CLOCK = { clock: { initial_ms: 3_600_000, increment_ms: 5_000 } };

/** The pages of a club that the page's person organises, and last a pupil's own. */
async function clubScreens(page) {
  const token = await page.evaluate(async () => (await import("./shell/person.js")).ensurePerson());
  const { id } = await app.server.call("api/clubs", { name: "5b" }, token);
  const call = (route, body) => app.server.call(`api/clubs/${id}/${route}`, body, token);
  await call("pupils", { names: ["Ala", "Ola"] });
  // A pupil who is in the latest event would be taken to it.
  for (const pupils of [[1, 2], [2]]) await call("events", { game: "soccer", pupils });
  await call("homework", { game: "soccer", puzzles: {}, due: "2027-01-15" });
  const { cards } = await call("cards", { pupils: [1] });
  return [
    ["clubs", ".club-links"],
    [`club/${id}`, "table"],
    [`club/${id}/pupils`, ".club-list", ".club-list button"],
    [`club/${id}/new-homework`, "main form"],
    [`club/${id}/homework/1`, "table"],
    [`club/${id}/settings`, "main form", "main .icon-close"],
    [`card#${cards[0].code}`, ".club p.row .primary"],
    [`club/${id}/pupils/1`, ".club-tasks"],
  ];
}

async function ratedProfile() {
  const { id, token } = await app.server.call("api/people", { name: "Ala" });
  const game = await app.server.call("api/games", { game: "soccer", seats: ["me", "engine:5"], rated: true }, token);
  await app.server.call(`api/games/${game.id}/resign`, {}, token);
  return `people/${id}`;
}

/** Each is an address, what shows that it is ready, and what to press then, if a dialog is meant. */
async function screens() {
  const game = async (...details) => (await app.server.game(...details)).path;
  const room = await app.server.call("api/rooms", { name: "5b", game: "soccer" });
  const { puzzles } = await app.server.call("api/puzzles");
  const event = async (request) => {
    const { id, token } = await app.server.call("api/rooms", request);
    await app.server.call(`api/rooms/${id}/players`, { names: ["Ala", "Ola", "Ula", "Ela", "Iza"] }, token);
    await app.server.call(`api/rooms/${id}/rounds`, { round: 1 }, token);
    return `r/${id}#key=${token}`;
  };
  const rival = await app.server.call("api/people", { name: "Żaneta Brzęczyszczykiewicz" });
  await app.server.call(
    "api/challenges",
    { game: "amazons:players=4", clock: { per_turn_ms: 86_400_000 } },
    rival.token,
  );
  const tool = (icon) => `.tools .icon-${icon}`;
  return [
    ["", ".cards", ".masthead button"],
    ["ladder/amazons", ".ladder"],
    ["rules/amazons", ".numbered"],
    ["new?game=soccer", ".setup .border"],
    ["new?game=amazons:players=4", ".setup .border"],
    [await game("soccer:size=6x6", "7 7 14 1 4 723 053 1 36 0274634", CLOCK), ".target", tool("more")],
    [await game("soccer:size=4x4", "0 17"), ".note.result"],
    [await game("amazons:size=6x6", "", { seats: ["me", "engine:8"], games: 2, ...CLOCK }), ".target"],
    [await game("amazons:players=4", "", { seats: ["me", "me", "me", "me"], ...CLOCK }), ".target"],
    ["games", ".listed .row"],
    ["me", ".keys li", ".me .icon-print"],
    ["me/add", "main form"],
    ["ratings/amazons", ".rated-levels"],
    [await ratedProfile(), ".opponents"],
    ["analysis", "textarea"],
    ["library?game=soccer&after=0", ".library .pictured"],
    ["analysis?game=soccer&after=0+2+54", ".note span", tool("more")],
    ["analysis?game=amazons&explore", ".explorer .games", ".explorer .games"],
    ["shared", "main h1"],
    ["review?game=soccer&after=0+0+0+0", ".note .turn svg"],
    ["review?game=soccer&after=0+0+0+0+0+0", ".tools .primary:not([aria-disabled])"],
    ["review?game=soccer&after=0+2+54&guessed=3", ".note span"],
    ["editor?game=soccer", ".note span"],
    ["editor?game=soccer&after=0+2+54&guessed=3", ".note span", ".editor-controls > button"],
    ["editor?game=amazons", ".note span"],
    ["prove?game=soccer:size=4x4", ".note.result"],
    ["drills", ".drills .row"],
    ["puzzles", ".grades"],
    [`puzzles/${puzzles[0].id}`, ".target"],
    ["lessons", "main h2"],
    ["lessons/soccer/soccer-sides", ".target"],
    ["lessons/amazons/amazons-counting", ".choices"],
    ["print", ".print-preview img"],
    ["lobby", ".challenges .icon-more", ".challenges .icon-more"],
    ["new-room", "form"],
    [`r/${room.id}`, "main form"],
    [`r/${room.id}#key=${room.token}`, "main h1", ".room-roster .icon-plus"],
    [await event({ system: "arena", game: "soccer" }), ".boards .picture", ".boards .icon-more"],
    [await event({ paper: true, game: "amazons:paper,players=4" }), ".picker", ".room-roster .icon-check"],
  ];
}

/** In the page. Loading the app afresh for each screen would take most of the time. */
async function open(address) {
  document.querySelector("main").replaceChildren();
  (await import("./shell/router.js")).navigate(address);
}

for (const locale of LANGUAGES) {
  test(`no text is cut or too small in ${locale}`, locale === USUAL ? {} : SLOW, async () => {
    const page = await app.open("", { ...PHONE, locale });
    const found = [];
    const look = async (where) => {
      for (const width of WIDTHS) {
        await page.setViewportSize({ ...PHONE.viewport, width });
        found.push(...(await misfits(page)).map((fault) => `${where} at ${width} px: ${fault}`));
      }
    };
    for (const [address, ready, opener] of [...(await screens()), ...(await clubScreens(page))]) {
      await page.evaluate(open, address);
      await page.locator(ready).first().waitFor({ state: "attached" });
      await look(address);
      if (!opener) continue;
      await page.locator(opener).first().click();
      await page.locator("dialog").waitFor();
      await look(`${address} ${opener}`);
    }
    assert.deepEqual(found, [], found.join("\n"));
  });
}

test("the check finds what it is for", async () => {
  const page = await app.open("rules");
  await page.locator("main").evaluate((main) => {
    main.innerHTML = `<p>small</p><p>cut short</p><button class="button">overflowing</button>`;
    main.children[0].style.fontSize = "8.7px";
    main.children[1].style.cssText = "width: 20px; overflow: hidden; white-space: nowrap";
    main.children[2].style.width = "40px";
  });
  assert.deepEqual(
    (await misfits(page)).map((fault) => fault.split('"')[1]),
    ["small", "cut short", "overflowing"],
  );
});
