/**
 * A game with its variations and comments, to walk about in and change.
 *
 * @typedef {import("./types.js").GameRecord} GameRecord
 * @typedef {import("./types.js").Variation} Variation
 */

/** A position, with the turn that led to it. */
export class Branch {
  /** @type {Branch[]} The first carries its line on; the others are variations. */
  children = [];
  plies = 0;
  comment = "";
  /** What is said before a variation's first turn. */
  preface = "";
  mark = "";
  /** Set once the game is known to be over here. */
  final = false;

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

  get label() {
    return `${this.plies}. ${this.turn}${this.mark}`;
  }

  get turns() {
    return this.path.map(({ turn }) => turn);
  }

  /** Where this line ends. */
  get last() {
    /** @type {Branch} */
    let branch = this;
    while (branch.children.length > 0) branch = branch.children[0];
    return branch;
  }

  get inMainLine() {
    return this.path.every((branch) => branch.parent?.children[0] === branch);
  }

  /**
   * The branch after some more turns, grown where it is missing.
   *
   * @param {string[]} turns
   */
  follow(turns) {
    /** @type {Branch} */
    let branch = this;
    for (const turn of turns) branch = branch.children.find((child) => child.turn === turn) ?? new Branch(branch, turn);
    return branch;
  }

  /** Makes the way here the main line. */
  promote() {
    for (const branch of this.path) branch.parent?.children.sort((a, b) => Number(b === branch) - Number(a === branch));
  }

  /** Removes this turn and all that follows it. */
  cut() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }
}

export class Tree {
  root = new Branch(null, "");
  #record;

  /** @param {GameRecord} record */
  constructor(record) {
    this.#record = record;
    this.root.comment = record.comment ?? "";
    grow(this.root, { ...record, comment: "" });
  }

  /** @returns {import("./types.js").Heading} */
  get heading() {
    return this.#record;
  }

  /**
   * The record as it now stands. Its result stays only while the game that was played is the main line,
   * and no analysis after its end has reached another.
   *
   * @returns {GameRecord}
   */
  get record() {
    const { game, names, tags, turns, result, winner, reason, unfinished } = this.#record;
    const { last, children, comment } = this.root;
    const line = children.length > 0 ? write(children[0]) : { turns: [] };
    const kept = turns.every((turn, ply) => line.turns[ply] === turn);
    const same = kept && turns.length === line.turns.length;
    return {
      format_version: 1,
      game,
      names,
      tags,
      ...((same || (kept && !last.final)) && { result, winner, reason }),
      ...(same && { unfinished }),
      ...line,
      comment: joined(comment, children[0]?.preface),
    };
  }
}

/**
 * @param {Branch} start
 * @param {Variation} line
 */
function grow(start, { comment = "", turns, annotations = [] }) {
  const branches = [start];
  for (const turn of turns) branches.push(new Branch(branches[branches.length - 1], turn));
  if (turns.length > 0) branches[1].preface = comment;
  else start.comment = joined(start.comment, comment);
  for (const { turn, mark, comment, variations = [] } of annotations) {
    branches[turn].mark ||= mark ?? "";
    branches[turn].comment = joined(branches[turn].comment, comment);
    for (const variation of variations) grow(branches[turn - 1], variation);
  }
}

/**
 * @param {Branch} first
 * @returns {Variation}
 */
function write(first) {
  const turns = [];
  const annotations = [];
  for (let branch = first; branch; branch = branch.children[0]) {
    turns.push(branch.turn);
    const [main, ...others] = branch.parent?.children ?? [];
    const variations = main === branch ? others.map(write) : [];
    // A promoted variation's preface has no other place than after the turn before it.
    const comment = joined(branch.comment, branch.children[0]?.preface);
    if (branch.mark || comment || variations.length > 0) {
      annotations.push({ turn: turns.length, mark: branch.mark || undefined, comment, variations });
    }
  }
  return { comment: first.preface, turns, annotations };
}

/** @param {...(string | undefined)} comments */
export function joined(...comments) {
  return comments.filter(Boolean).join("\n");
}
