/** The analysis tree under random edits. Needs no browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Tree } from "../screens/study/tree.js";

const GAME = { game: "soccer", turns: ["a", "b", "a"], result: "1-0" };

const stored = (tree) => JSON.parse(JSON.stringify(tree.notes));
const branches = (branch) => branch.children.flatMap((child) => [child, ...branches(child)]);
const contents = (tree) =>
  branches(tree.root)
    .map(({ turns, comment, drawn }) => `${turns} ${comment} ${drawn}`)
    .sort();

test("storing loses no turn, comment or arrow, only a promotion changes the main line, and a deletion is undone exactly", () => {
  let seed = 1;
  const pick = (items) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return items[seed % items.length];
  };
  for (let round = 0; round < 100; round++) {
    let tree = new Tree({ record: GAME });
    for (let step = 0; step < 30; step++) {
      const [branch, before] = [pick(branches(tree.root)), stored(tree)];
      const edit = pick(["play", "play", "comment", "draw", "promote", "cut"]);
      if (edit === "play") pick([branch, branch.parent]).follow([pick(["a", "b", "c"])]);
      if (edit === "comment") branch.comment = `${step}`;
      if (edit === "draw") branch.drawn = [`Ga${step}`, "Rb1c2"];
      if (edit === "promote") tree.promote(branch.turns);
      if (edit === "cut") {
        const putBack = tree.cut(branch.turns);
        tree = new Tree(stored(tree));
        putBack(tree);
        assert.deepEqual(stored(tree), before);
      }
      const reopened = new Tree(stored(tree));
      assert.deepEqual(contents(reopened), contents(tree));
      assert.deepEqual(reopened.record.turns, edit === "promote" ? branch.last.turns : before.record.turns);
      assert.equal(reopened.heading.result, "1-0");
      assert.equal(reopened.record.result, `${reopened.record.turns}` === `${GAME.turns}` ? "1-0" : undefined);
      tree = reopened;
    }
  }
});
