/** Which records of a library are one game, and which a search finds. Needs no browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { dateIn, summaryOf } from "../screens/library/card.js";
import { found, through } from "../screens/library/search.js";
import { areTwins, mergeTwins } from "../screens/library/twins.js";

const GAME = { game: "soccer", names: ["Ala", "Ola"], turns: ["0", "2"], result: "1-0", winner: 1 };
const dated = { ...GAME, tags: { Date: "2024.03.02" } };

test("copies of a game are twins, and other games with its turns are not", () => {
  const twins = [
    GAME,
    { ...GAME, names: ["ALA", "ola"], tags: { date: "2024-3-2", Event: "Club night" } },
    { ...dated, result: "*", winner: null },
    { ...GAME, tags: { Date: "????.??.??", Round: "-" } },
  ];
  const others = [
    { ...dated, names: ["Ola", "Ala"] },
    { ...dated, names: ["", ""] },
    { ...dated, result: "0-1", winner: 2 },
    { ...dated, game: "soccer:size=6x8" },
    { ...dated, unfinished: "5" },
    { ...GAME, tags: { Date: "2024.03.03" } },
  ];
  for (const twin of twins) assert.ok(areTwins(dated, twin) && areTwins(twin, dated), JSON.stringify(twin));
  for (const other of others) assert.ok(!areTwins(dated, other) && !areTwins(other, dated), JSON.stringify(other));
  for (const tag of ["Round", "WhiteElo", "Time", "AnyOther"]) {
    assert.ok(!areTwins({ ...GAME, tags: { [tag]: "1" } }, { ...GAME, tags: { [tag]: "2" } }), tag);
  }
  assert.ok(areTwins({ ...GAME, tags: { Annotator: "Iza" } }, { ...GAME, tags: { Annotator: "Ula" } }));
  assert.ok(!areTwins({ ...dated, names: [] }, { ...GAME, names: [] }), "without names, all else must be the same");
});

test("a merge keeps every comment, mark, variation and tag, and a second one changes nothing", () => {
  let seed = 18;
  const below = (bound) => {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return (seed >>> 16) % bound;
  };
  const words = () => ["", "", "good", "bad", "good\nworse"][below(5)] || undefined;
  const line = (turns, depth) => ({
    comment: words(),
    turns,
    annotations: turns.flatMap((_, index) => {
      const other = () =>
        line(
          Array.from({ length: 1 + below(3) }, () => `${below(2)}`),
          depth + 1,
        );
      const variations = Array.from({ length: depth < 2 ? below(3) : 0 }, other);
      return below(2) ? { turn: index + 1, mark: [undefined, "!", "?"][below(3)], comment: words(), variations } : [];
    }),
  });
  const copy = () => ({
    ...GAME,
    tags: { Annotator: `A${below(3)}`, [`Tag${below(3)}`]: "x" },
    ...line(GAME.turns, 0),
  });
  /** Each thing that a line says, with the place where it does. */
  const said = ({ comment, turns, annotations = [] }, path = "") => {
    const at = (plies) => `${path}/${turns.slice(0, plies)}`;
    const texts = (place, text) => (text?.split("\n") ?? []).map((part) => `${place} ${part}`);
    return [
      ...turns.map((_, index) => at(index + 1)),
      ...texts(`before ${at(1)}`, comment),
      ...annotations.flatMap(({ turn, mark, comment, variations = [] }) => [
        ...[mark, comment].flatMap((text) => texts(at(turn), text)),
        ...variations.flatMap((variation) => said(variation, at(turn))),
      ]),
    ];
  };
  const tagged = ({ tags }) => Object.entries(tags).flatMap(([name, all]) => all.split(" / ").map((it) => name + it));
  const everything = (record) => new Set([...said(record), ...tagged(record)]);
  for (let round = 0; round < 300; round++) {
    const [ours, theirs] = [copy(), copy()];
    const merged = mergeTwins(ours, theirs);
    assert.deepEqual(everything(merged), new Set([...everything(ours), ...everything(theirs)]));
    assert.deepEqual(everything(mergeTwins(merged, theirs)), everything(merged));
  }
});

test("a date is read only where it can mean one day", () => {
  const dates = ["2014.09.22", "2024-3-2 18:00", "2014.??.??", "2. 3. 2024", "1/2/2024", "2024.13.40", "soon"];
  assert.deepEqual(dates.map(dateIn), ["2014-09-22", "2024-03-02", "2014", "2024-03-02", "", "", ""]);
});

test("a search finds by player, result, date, folder and position", () => {
  const cards = [
    [["Ala", "Ola"], 1, "2024.03.02", { folder: "Club", keys: [1, 2, 3] }],
    [["Alan", "Ala"], 1, "2024.05.01", { keys: [1, 4], yours: [1] }],
    [["Ola", "Iza"], null, "2023.??.??", { keys: [1, 5, 2], guessed: 2 }],
    [["Ula", "Iza"], 2, "", { keys: [1, 2, 7], guessed: 2 }],
  ].map(([names, winner, day, more], id) => ({
    ...summaryOf({ ...GAME, names, winner, result: winner ? "1-0" : "*", tags: { Date: day } }),
    ...{ id, folder: "", added: 0, ...more },
  }));
  const ids = (search) =>
    found(cards, { player: "", result: "", from: "", to: "", in: "", ...search }).map(({ id }) => id);
  assert.deepEqual(ids({}), [1, 0, 2, 3]);
  assert.deepEqual([ids({ player: "ola " }), ids({ player: "lan" })], [[0, 2], [1]]);
  assert.deepEqual([ids({ player: "Ala", result: "won" }), ids({ player: "Ala", result: "lost" })], [[0], [1]]);
  assert.deepEqual([ids({ result: "won" }), ids({ result: "second" }), ids({ result: "open" })], [[1], [3], [2]]);
  assert.deepEqual([ids({ from: "2023-06-01", to: "2024-03-02" }), ids({ from: "2024-03-03" })], [[0, 2], [1]]);
  assert.deepEqual([ids({ in: "/Club" }), ids({ in: "own" }), ids({ in: "loose" })], [[0], [1], [1, 2, 3]]);
  assert.deepEqual([...through(cards, [4, 2], new Map()).values()], [1, 1, 2]);
});
