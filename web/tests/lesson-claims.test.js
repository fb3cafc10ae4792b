/** Whatever a lesson says about its position is proved here, by trying every turn. Needs no browser. */
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { COURSES, WORDS } from "./support/lessons.js";
import { Server } from "./support/server.js";
import { legalTurns } from "./support/turns.js";

const STEPS = Object.values(COURSES)
  .flat()
  .flatMap((lesson) => lesson.steps);
const [BLUE, RED] = [1, 2];

const server = new Server(["--no-rate-limit"]);
before(() => server.start());
after(() => server.remove());

const look = (game, turns) => server.call("api/position", { game, turns, overlay: true });

/** Each legal turn, with the position after it. */
async function options({ game, turns, steps }) {
  const all = [];
  for (const option of legalTurns(steps)) all.push({ ...option, ...(await look(game, [...turns, option.turn])) });
  return all;
}

async function where(options, holds) {
  const chosen = [];
  for (const option of options) if (await holds(option)) chosen.push(option);
  return chosen;
}

/** The proof's time is short, so a busy machine is asked again. */
async function outcome({ game, turns, status }) {
  if (status.over) return { winner: status.winner };
  for (let tries = 0; tries < 20; tries += 1) {
    const found = await server.call("api/outcome", { game, turns });
    if (found.decided) return found;
  }
  assert.fail(`${game} after ${turns} is too large to be proved at once`);
}

const canScore = ({ overlay }, scorer) => overlay.some(({ kind, seat }) => kind === "threat" && seat === scorer);
const alive = ({ status }) => status.winner !== RED;
const givesGoal = (reply) => reply.status.winner === BLUE || (!reply.status.over && canScore(reply, BLUE));

/** What each goal of `screens/lessons/goals.js` means. */
const REACHES = {
  alive,
  win: ({ status }) => status.winner === BLUE,
  safe: async (option) => alive(option) && (await options(option)).every(alive),
  winning: async (option) => (await outcome(option)).winner === BLUE,
  forces: async (option) => alive(option) && (await options(option)).every(givesGoal),
};

const names = (options) => options.map(({ turn }) => turn).sort();
const areFew = ({ all, right }) => assert.ok(3 * right.length <= all.length, `${right.length} of ${all.length}`);
const isSeparated = async (position) => Boolean((await outcome(position)).count);
const pieces = ({ game }, mark) => game.split("board=")[1].split(mark).length - 1;
/** Where an amazon lands and where her arrow does. */
const blocked = ({ places }) => places.slice(-2);

async function wallsRedIn({ right }) {
  const hasMoreRoom = async (option) => {
    const [blue, red] = (await outcome(option)).count?.free ?? [0, 0];
    return blue > red;
  };
  assert.ok((await where(right, hasMoreRoom)).length > 0);
}

/** One of the turns leaves Red at most so many squares to move and shoot to. */
function confinesRed(options, squares) {
  const room = ({ steps }) => new Set(legalTurns(steps).flatMap(blocked)).size;
  assert.ok(Math.min(...options.map(room)) <= squares);
}

function cannotScoreYet({ start, right, step }) {
  assert.ok(!canScore(start, BLUE));
  assert.deepEqual(step.solutions.toSorted(), names(right));
}

/** What a step's words say besides "this can be done". `right` are the turns that it accepts. */
const CLAIMS = {
  kick: ({ all, right }) => assert.ok(right.length === 8 && all.every(({ places }) => places.length === 1)),
  "never-twice": ({ all }) => assert.ok(all.every(({ places }) => places[0] !== "3/5")),
  bounce: ({ right }) => assert.ok(right.every(({ places }) => places.length > 1)),
  edge: ({ right }) => assert.ok(right.every(({ places }) => places.some((place) => place.startsWith("6/")))),
  corner: ({ all, step }) => {
    const cornered = all.filter(({ places }) => places.includes(step.avoid));
    assert.ok(
      cornered.length > 0 && cornered.every(({ status }) => status.reason === "stuck" && status.winner === RED),
    );
  },
  score: ({ right }) => assert.ok(right.every(({ places }) => places.includes("2/8") || places.includes("4/8"))),
  "first-match": ({ start }) => assert.deepEqual(start.turns, []),
  "short-run": ({ right }) => assert.equal(Math.min(...right.map(({ places }) => places.length)), 3),
  "long-run": ({ right }) => assert.ok(right.every(({ places }) => places.length > 3)),
  clear: ({ start, all, right }) => assert.ok(right.length < all.length && !canScore(start, BLUE)),
  "last-ditch": areFew,
  "set-up": cannotScoreYet,
  "no-way-out": cannotScoreYet,
  move: ({ start }) => assert.equal(pieces(start, "o"), 1),
  shoot: ({ right }) => assert.ok(right.every(({ turn }) => /^a1-\w\d\/c5$/.test(turn))),
  walls: ({ right }) => assert.ok(right.every(({ turn }) => turn.startsWith("a1-c1/"))),
  "last-move": ({ right }) => assert.ok(right.every((option) => blocked(option).includes("d4"))),
  "first-game": async ({ start }) => {
    assert.equal(pieces(start, "o"), 2);
    assert.equal((await server.call("api/advice", { game: start.game, turns: [], time_ms: 10_000 })).proved, "win");
  },
  "narrow-way": ({ right }) => wallsRedIn({ right: right.filter(({ turn }) => turn.endsWith("/b3")) }),
  "long-shot": ({ right }) => confinesRed(right, 3),
  "close-the-door": wallsRedIn,
  "right-side": (facts) => {
    areFew(facts);
    confinesRed(facts.right, 2);
  },
  "dead-ends": async ({ start, all, right }) => assert.ok((await isSeparated(start)) && right.length < all.length),
  "far-end": async ({ start, right }) => assert.ok((await isSeparated(start)) && right.length === 1),
};

test("every step has its words and its claims", () => {
  assert.deepEqual(STEPS.map(({ name }) => name).sort(), Object.keys(CLAIMS).sort());
  for (const { name } of STEPS) {
    for (const part of ["title", "text", "done"]) assert.ok(WORDS[`lesson.${name}.${part}`], `${name} lacks a ${part}`);
  }
});

for (const step of STEPS) {
  test(`what the step ${step.name} says is true`, async () => {
    const start = await look(step.game, step.after?.split(" ") ?? []);
    assert.equal(start.status.to_move, BLUE);
    const all = await options(start);
    const aims = ({ places }) => !step.aim || places.at(step.until ? -2 : -1) === step.aim;
    const right = await where(all.filter(aims), REACHES[step.goal]);
    assert.ok(right.length > 0, "no turn will do");
    if (step.hint) assert.ok(right.some(({ turn }) => (step.until ? turn.startsWith(step.hint) : turn === step.hint)));
    // The page judges `safe` by the threats in the overlay.
    if (step.goal === "safe")
      assert.deepEqual(names(all.filter((it) => alive(it) && !canScore(it, RED))), names(right));
    await CLAIMS[step.name]({ step, start, all, right });
  });
}
