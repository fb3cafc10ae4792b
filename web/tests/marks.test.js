/** Rings and arrows in records, in the tree and between devices. Needs no browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { joinComment, readMark, splitComment, writeMark } from "../board/marks.js";
import { mergeStudies } from "../screens/study/merge.js";
import { Tree } from "../screens/study/tree.js";

test("every place of a scene has one name, and none outside it has any", () => {
  for (const [lattice, offset] of Object.entries({ points: 0, squares: 0.5 })) {
    const scene = { width: 40, height: 12, lattice };
    assert.deepEqual(readMark(scene, "Ga1"), { colour: "G", from: [offset, 12 - offset] });
    for (let x = offset; x <= 40; x++) {
      for (let y = 1 + offset; y <= 12; y++) {
        const mark = { colour: "R", from: [x, y], to: [offset, offset] };
        assert.deepEqual(readMark(scene, writeMark(scene, mark)), mark);
      }
    }
    for (const text of ["Ga0", "Ga14", "Gap1", "Ga1a14", "Xa1", "Ga1b", ""]) assert.ok(!readMark(scene, text), text);
  }
});

test("comments are read as lichess writes them, and nothing else in them is lost", () => {
  const read = splitComment("Strong.\n[%csl Gd4,Rf7][%cal Ge2e4, Bg1f3]");
  assert.deepEqual(read, { words: "Strong.", marks: ["Gd4", "Rf7", "Ge2e4", "Bg1f3"] });
  assert.equal(joinComment(read.words, read.marks), "Strong. [%csl Gd4,Rf7][%cal Ge2e4,Bg1f3]");
  for (const words of ["[%clk 0:03:00]", "[%cal Ge2e4,what]", "[%cal ]", "[%cal Ge2e4", " spaced "]) {
    assert.deepEqual(splitComment(words), { words, marks: [] });
  }
});

test("two devices' marks merge: what either drew stays, and what either rubbed out stays out", () => {
  const changed = (study, change) => {
    const tree = new Tree(study);
    change(tree.root, tree);
    return { ...JSON.parse(JSON.stringify(tree.notes)), id: "a", changed: 1 };
  };
  const draw = (branch, ...drawn) => Object.assign(branch, { drawn });
  const base = changed({ record: { game: "soccer", turns: ["0", "1"] } }, (root) => draw(root, "Ga1", "Ga2", "Ga3"));
  const ours = changed(base, (root, tree) => {
    draw(root, "Ga2", "Ra3", "Bb1c1");
    tree.cut(["0", "1"]);
  });
  const theirs = changed(base, (root) => {
    draw(root, "Ga1", "Ga3", "Yc2");
    draw(root.last, "Gd4");
  });
  for (const merged of [mergeStudies(base, ours, theirs), mergeStudies(base, theirs, ours)]) {
    const { root } = new Tree(merged);
    assert.deepEqual(root.drawn.sort(), ["Bb1c1", "Ra3", "Yc2"]);
    assert.deepEqual(root.reach(["0", "1"]).drawn, ["Gd4"]);
  }
});
