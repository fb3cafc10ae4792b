/** When drills come back, what is stored of them, and what it comes to. Needs no browser. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";
import { ROOT } from "./support/server.js";

const methods = {
  getItem: (key) => localStorage[key] ?? null,
  setItem: (key, text) => Object.assign(localStorage, { [key]: text }),
  removeItem: (key) => delete localStorage[key],
};
Object.defineProperty(globalThis, "localStorage", { value: Object.create(methods) });

const { clearProfile, recallAll, remember, remembered } = await import("../lib/storage.js");
const { PROGRESS } = await import("../shell/replica.js");
const facts = await import("../screens/drills/facts.js");
const { habitsOf, partsOf } = await import("../screens/drills/habits.js");
const { Lease } = await import("../screens/drills/lease.js");
const { standingOf } = await import("../screens/drills/schedule.js");

const DAY = 86_400_000;
beforeEach(clearProfile);

function mistake(ply, fall, key = "why-falls") {
  return { ply, best_probability: fall, win_probability: 0, reason: { key }, refutation: [] };
}

const side = (id) => ({ id, kind: "game", game: "game", turns: [id, ..."12345"] });
const drillsOf = (player) => facts.drillsOf([...facts.reviewsOf(player).values()]);

test("a drill waits longer each time it is solved, and a miss starts it again", () => {
  const waits = (results) => {
    const tries = [];
    return results.map((solved) => {
      const at = standingOf(tries).due;
      tries.push({ at, solved });
      return Math.round((standingOf(tries).due - at) / DAY);
    });
  };
  assert.deepEqual(waits([true, true, false, true, true, true, true, true]), [3, 7, 1, 3, 7, 16, 35, Infinity]);
  assert.deepEqual(waits(Array(20).fill(false)).slice(-2), [1, Infinity]);
});

test("tries give the same standing in any order, and one that two devices both made counts once", () => {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  for (let round = 0; round < 200; round++) {
    const tries = Array.from({ length: random(12) }, () => ({ at: random(60) * DAY, solved: random(4) > 0 }));
    const echoes = tries.map(({ at }) => ({ at: at + 60_000, solved: true }));
    const shuffled = tries.map((one) => [random(1000), one]).sort(([one], [other]) => one - other);
    assert.deepEqual(standingOf([...echoes, ...shuffled.map(([, one]) => one)]), standingOf(tries));
  }
});

test("a review keeps every mistake and two drills, as progress, and serves a second name too", () => {
  facts.keepReview(side("a"), "ala", [mistake(0, 0.3), mistake(2, 0.9), mistake(4, 0.5)]);
  const [worst, second, ...others] = facts.dueOf(drillsOf("ala"));
  assert.deepEqual([worst.before, second.mistake.ply, others], [["a", "1"], 4, []]);
  facts.keepTry(worst.id, false);
  assert.equal(facts.keepTry(worst.id, true).due - Date.now() < DAY, true);
  assert.deepEqual(facts.dueOf(drillsOf("ala")), [second]);
  assert.ok(remembered().every((name) => PROGRESS.test(name)));

  assert.deepEqual([facts.reuseReview("b", ""), facts.reuseReview("a", "")], [false, true]);
  const undo = facts.forgetPlayer("ala");
  assert.deepEqual([drillsOf("ala").length, drillsOf("").length], [0, 2]);
  undo();
  const [before, undoAll] = [drillsOf("ala"), ["ala", ""].map(facts.forgetPlayer)];
  assert.deepEqual(remembered(), []);
  for (const undo of undoAll.reverse()) undo();
  assert.deepEqual([drillsOf("ala"), drillsOf("")], [before, before]);
});

test("at the limit a drill that is being learnt outlasts those never tried", () => {
  for (let id = 0; id < facts.MOST_DRILLS; id++)
    remember(`drills/${id}`, { before: [], mistake: mistake(0, id / 2000) });
  facts.keepTry("0", false);
  facts.keepReview(side("a"), "", [mistake(1, 0.9)]);
  const kept = recallAll("drills");
  assert.deepEqual(
    [Object.keys(kept).length, 0 in kept, 1 in kept, drillsOf("").length],
    [facts.MOST_DRILLS, true, false, 1],
  );
});

test("mistakes are counted by reason, and by thirds of the usual game", () => {
  const reviews = [
    { plies: 4, mistakes: [[3, "b"]] },
    { plies: 30, mistakes: [9, 10, 19].map((ply) => [ply, "a"]) },
    { plies: 90, mistakes: [20, 80].map((ply) => [ply, "c"]) },
  ];
  assert.equal(`${habitsOf(reviews).map(({ reason, count }) => reason + count)}`, "a3,c2,b1");
  assert.equal(`${partsOf(reviews).map(({ first, count }) => `${first}:${count}`)}`, "1:2,11:2,21:2");
});

test("every reason of a game has a name as a kind of mistake", () => {
  for (const game of readdirSync(join(ROOT, "games"))) {
    const keys = Object.keys(JSON.parse(readFileSync(join(ROOT, "games", game, "text", "en.json"), "utf8")));
    const named = (start) => keys.flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : [])).sort();
    assert.deepEqual(named("habit."), named("why-"));
  }
});

test("one tab holds a lease, until it lets go or falls silent", async () => {
  const tabs = [new Lease("lease"), new Lease("lease")];
  const takeBoth = () => Promise.all(tabs.map((tab) => tab.take()));
  assert.deepEqual(await takeBoth(), [true, false]);
  tabs[1].release();
  assert.ok(tabs[0].isHeld);
  remember("lease", { tab: 0, at: Date.now() - 60_000 });
  assert.deepEqual([await tabs[1].take(), await tabs[0].take()], [true, false]);
});
