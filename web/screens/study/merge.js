/**
 * One analysis from the versions that two devices made of it. Whatever either wrote is kept, and whatever one removed
 * stays removed unless the other worked on it.
 *
 * @import { Study } from "./shelf.js"
 */
import { withMarks } from "../../board/marks.js";
import { Branch, joined, Tree } from "./tree.js";

const EDITS_NAMED = 20;

/**
 * The side that changed a value, or ours where both did.
 *
 * @template Value
 * @param {Value | undefined} base
 * @param {Value} ours
 * @param {Value} theirs
 */
function changedOne(base, ours, theirs) {
  return JSON.stringify(ours) === JSON.stringify(base) ? theirs : ours;
}

/** @type {(base: string | undefined, ours: string, theirs: string) => string} */
function mergeText(base = "", ours, theirs) {
  if (ours === base || theirs === base) return changedOne(base, ours, theirs);
  const known = new Set([...ours.split("\n"), ...base.split("\n")]);
  return joined(ours, ...theirs.split("\n").filter((line) => !known.has(line)));
}

/** @type {(base: string[] | undefined, ours: string[], theirs: string[]) => string[]} */
function mergeMarks(base = [], ours, theirs) {
  const kept = (/** @type {string[]} */ own, /** @type {string[]} */ other) =>
    own.filter((mark) => other.includes(mark) || !base.includes(mark));
  return withMarks(kept(theirs, ours), kept(ours, theirs));
}

/** @type {(branch: Branch | undefined, turn: string) => Branch | undefined} */
const childOf = (branch, turn) => branch?.children.find((child) => child.turn === turn);

/** @type {(branch: Branch | undefined) => string[]} */
const turnsAfter = (branch) => branch?.children.map(({ turn }) => turn) ?? [];

/**
 * Whether anything was written in a branch or after it.
 *
 * @param {Branch} branch
 * @param {Branch | undefined} base
 * @returns {boolean}
 */
function hasGained(branch, base) {
  const fields = /** @type {const} */ (["comment", "preface", "mark"]);
  if (!base || fields.some((field) => branch[field] && branch[field] !== base[field])) return true;
  if (branch.drawn.some((mark) => !base.drawn.includes(mark))) return true;
  return branch.children.some((child) => hasGained(child, childOf(base, child.turn)));
}

/**
 * Fills a new branch. A side that lacks it is taken to have left it as the other has it.
 *
 * @param {Branch} merged
 * @param {Branch | undefined} base
 * @param {Branch} ours
 * @param {Branch} theirs
 */
function mergeInto(merged, base, ours, theirs) {
  merged.comment = mergeText(base?.comment, ours.comment, theirs.comment);
  merged.preface = mergeText(base?.preface, ours.preface, theirs.preface);
  merged.mark = changedOne(base?.mark ?? "", ours.mark, theirs.mark);
  merged.drawn = mergeMarks(base?.drawn, ours.drawn, theirs.drawn);
  // The side that chose another main line leads.
  const isOurs = base ? ours.next?.turn !== base.next?.turn : Boolean(ours.next);
  const [leader, other] = isOurs ? [ours, theirs] : [theirs, ours];
  for (const turn of new Set([...turnsAfter(leader), ...turnsAfter(other)])) {
    const [before, own, their] = [base, ours, theirs].map((branch) => childOf(branch, turn));
    const kept = /** @type {Branch} */ (own ?? their);
    if ((own && their) || hasGained(kept, before))
      mergeInto(new Branch(merged, turn), before, own ?? kept, their ?? kept);
  }
  merged.ends = leader.ends;
}

/**
 * @param {Study | null | undefined} base What both began with, if that is known.
 * @param {Study} ours
 * @param {Study} theirs
 * @returns {Study}
 */
export function mergeStudies(base, ours, theirs) {
  if (!theirs.record?.turns || !ours.record?.turns) return ours.record?.turns ? ours : theirs;
  const names = changedOne(base?.record?.names, ours.record.names, theirs.record.names);
  const tags = changedOne(base?.record?.tags, ours.record.tags, theirs.record.tags);
  const tree = new Tree({ ...ours, record: { ...ours.record, names, tags } });
  tree.root = new Branch(null, "");
  mergeInto(tree.root, base?.record ? new Tree(base).root : undefined, new Tree(ours).root, new Tree(theirs).root);
  const edits = [...new Set([...(ours.edits ?? []), ...(theirs.edits ?? [])])].slice(0, 2 * EDITS_NAMED);
  return { ...tree.notes, id: ours.id, changed: Math.max(ours.changed, theirs.changed), edits };
}
