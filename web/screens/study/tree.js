/**
 * A game with its variations and comments, to walk about in and change.
 *
 * @import { GameRecord, Variation } from "../../host/types.js"
 * @typedef {Omit<GameRecord, keyof Variation>} Heading
 *
 * @typedef {object} Notes A record, and what an analysis knows that a record has no place for.
 * @property {GameRecord} record
 * @property {boolean} [growing] It began on an empty board, so a turn after its last carries the main line on.
 * @property {Pick<GameRecord, "turns" | "unfinished" | "result" | "winner" | "reason">} [played] The game itself and
 *   how it ended, while another line is the main one.
 */
import { joinComment, splitComment, withMarks } from "../../board/marks.js";

/** A position, with the turn that led to it. */
export class Branch {
  /** @type {Branch[]} The first carries its line on, unless that `ends`; the others are variations. */
  children = [];
  plies = 0;
  comment = "";
  /** What is said before a variation's first turn. */
  preface = "";
  mark = "";
  /** @type {string[]} The rings and arrows on its board. A record has them in the comment. */
  drawn = [];
  /** Whether its line stops here, whatever is explored beyond. */
  ends = false;

  /**
   * @param {Branch | null} parent
   * @param {string} turn
   */
  constructor(parent, turn) {
    this.parent = parent;
    this.turn = turn;
    if (parent) this.plies = parent.plies + 1;
    parent?.children.push(this);
  }

  /** The branches from the first turn to this one. */
  get path() {
    const path = [];
    for (let branch = /** @type {Branch} */ (this); branch.parent; branch = branch.parent) path.push(branch);
    return path.reverse();
  }

  get turns() {
    return this.path.map(({ turn }) => turn);
  }

  /** @returns {Branch | undefined} What follows in the same line. */
  get next() {
    return this.ends ? undefined : this.children[0];
  }

  /** Where this line ends. */
  get last() {
    /** @type {Branch} */
    let branch = this;
    while (branch.next) branch = branch.next;
    return branch;
  }

  get inMainLine() {
    return this.path.every((branch) => branch.parent?.next === branch);
  }

  /**
   * How far some more turns are known.
   *
   * @param {string[]} turns
   */
  reach(turns) {
    /** @type {Branch} */
    let branch = this;
    for (const turn of turns) {
      const child = branch.children.find((child) => child.turn === turn);
      if (!child) break;
      branch = child;
    }
    return branch;
  }

  /**
   * The branch after some more turns, grown where it is missing.
   *
   * @param {string[]} turns
   */
  follow(turns) {
    const known = this.reach(turns);
    return turns.slice(known.plies - this.plies).reduce((branch, turn) => new Branch(branch, turn), known);
  }
}

export class Tree {
  root = new Branch(null, "");
  #record;
  #growing;

  /** @param {Notes} notes */
  constructor({ record, growing, played }) {
    const { turns, unfinished, result, winner, reason } = played ?? record;
    this.#record = record;
    this.#growing = growing || record.turns.length === 0;
    this.played = { turns, unfinished, result, winner, reason };
    remark(this.root, record.comment);
    grow(this.root, { ...record, comment: "" });
    if (this.#growing) return;
    this.root.last.ends = true;
    const end = this.root.reach(turns);
    if (end.parent && end.plies === turns.length && !end.inMainLine) end.ends = true;
  }

  /** @returns {Heading} With the result of the game that was played. */
  get heading() {
    return { ...this.#record, ...this.played };
  }

  /**
   * The record as it now stands. It has the game's ending only while the game is its main line.
   *
   * @returns {GameRecord}
   */
  get record() {
    const { game, names, tags } = this.#record;
    const { next, comment, drawn } = this.root;
    const line = next ? write(next) : { turns: [] };
    return {
      format_version: 1,
      game,
      names,
      tags,
      ...(this.wasPlayed(line.turns) && this.played),
      ...line,
      comment: joinComment(joined(comment, next?.preface), drawn),
    };
  }

  /** @returns {Notes} */
  get notes() {
    const { record } = this;
    return {
      record,
      ...(this.#growing && { growing: true }),
      ...(!this.wasPlayed(record.turns) && { played: this.played }),
    };
  }

  /**
   * Whether a line is the game that was played.
   *
   * @param {string[]} turns
   */
  wasPlayed(turns) {
    return turns.join() === this.played.turns.join();
  }

  /**
   * Makes the way to a position the main line.
   *
   * @param {string[]} turns
   */
  promote(turns) {
    for (const branch of this.root.follow(turns).path) moveTo(branch, 0, false);
  }

  /**
   * Removes a line's last turn and all that follows it.
   *
   * @param {string[]} turns
   * @returns {(tree: Tree) => void} Puts them back, in this tree or a later one.
   */
  cut(turns) {
    const [branch, growing] = [this.root.follow(turns), this.#growing];
    const parent = /** @type {Branch} */ (branch.parent);
    const [place, { ends }] = [parent.children.indexOf(branch), parent];
    // No variation slips into a game's place unasked. Before the first turn there is nothing to hang one on.
    if (branch.inMainLine && !growing && parent !== this.root) parent.ends = true;
    parent.children.splice(place, 1);
    return (tree) => {
      moveTo(graft(branch, tree.root.follow(turns.slice(0, -1))), place, ends);
      tree.#growing = growing;
    };
  }
}

/**
 * Gives a branch another place among its parent's children.
 *
 * @param {Branch} branch
 * @param {number} place
 * @param {boolean} ends Whether the parent's line then stops before it.
 */
function moveTo(branch, place, ends) {
  const parent = /** @type {Branch} */ (branch.parent);
  parent.children.splice(parent.children.indexOf(branch), 1);
  parent.children.splice(place, 0, branch);
  parent.ends = ends;
}

/**
 * Copies a branch and all that follows it, and keeps whatever is there already.
 *
 * @param {Branch} branch
 * @param {Branch} parent
 */
function graft(branch, parent) {
  const copy = parent.follow([branch.turn]);
  copy.comment = joined(branch.comment, copy.comment);
  copy.preface = joined(branch.preface, copy.preface);
  copy.mark ||= branch.mark;
  copy.drawn = withMarks(branch.drawn, copy.drawn);
  for (const [place, child] of branch.children.entries()) moveTo(graft(child, copy), place, false);
  copy.ends = branch.ends;
  return copy;
}

/**
 * @param {Branch} start
 * @param {Variation} line
 */
function grow(start, { comment = "", turns, annotations = [] }) {
  const known = start.reach(turns);
  const branches = [start];
  for (const turn of turns) branches.push(branches[branches.length - 1].follow([turn]));
  const [first, last] = [branches[known.plies - start.plies + 1], branches[turns.length]];
  const { words, marks } = splitComment(comment);
  start.drawn = withMarks(start.drawn, marks);
  if (first) first.preface = words;
  else known.comment = joined(known.comment, words);
  for (const { turn, mark, comment, variations = [] } of annotations) {
    branches[turn].mark ||= mark ?? "";
    remark(branches[turn], comment);
    for (const variation of variations) grow(branches[turn - 1], variation);
  }
  if (first && last.children.length > 0) last.ends = true;
}

/**
 * @param {Branch} branch
 * @param {string} [comment] As a record has it.
 */
function remark(branch, comment) {
  const { words, marks } = splitComment(comment);
  branch.comment = joined(branch.comment, words);
  branch.drawn = withMarks(branch.drawn, marks);
}

/**
 * @param {Branch} first
 * @param {string[]} [turns] To stand before it.
 * @returns {Variation}
 */
function write(first, turns = []) {
  const annotations = [];
  for (let branch = /** @type {Branch | undefined} */ (first); branch; branch = branch.next) {
    turns.push(branch.turn);
    const [main, ...others] = branch.parent?.children ?? [];
    const variations = main === branch ? others.map((other) => write(other)) : [];
    // A record's variation replaces a turn, so one that goes on after the last begins by repeating it.
    if (branch.ends && branch.children.length > 0) variations.unshift(write(branch.children[0], [branch.turn]));
    // A promoted variation's preface has no other place than after the turn before it.
    const comment = joinComment(joined(branch.comment, branch.next?.preface), branch.drawn);
    if (branch.mark || comment || variations.length > 0) {
      annotations.push({ turn: turns.length, mark: branch.mark || undefined, comment, variations });
    }
  }
  return { comment: first.preface, turns, annotations };
}

/** @param {...(string | undefined)} comments */
export function joined(...comments) {
  return [...new Set(comments)].filter(Boolean).join("\n");
}
