/**
 * Turns as pictures instead of their notation. The host says what each draws: all that are wanted at one time are
 * asked for together, and its answers are kept.
 *
 * @import { Child } from "../lib/dom.js"
 * @import { DrawnTurn, Paper } from "../board/turn-picture.js"
 */
import { ballOf } from "../board/scene.js";
import { drawTurn } from "../board/turn-picture.js";
import { host } from "../host/index.js";
import { h } from "../lib/dom.js";
import { phrase } from "../lib/messages.js";
import { turnText } from "./catalogue.js";

/** The host's limit. */
const MOST_A_CALL = 200;
const MOST_KEPT = 20_000;
/** Stands for the turn while a message is worded. */
const GAP = "\ue000";

/** @type {Map<string, Line>} Each game's start, by its spec. */
const starts = new Map();
let kept = 0;
/** @type {Map<Line, () => void>} Each with the way to say that the host has answered. */
const wanted = new Map();

/** A line of play, and what its last turn draws. */
export class Line {
  plies = 0;
  /** @type {(DrawnTurn & { paper: Paper }) | undefined} */
  drawn;
  /** @type {Promise<void> | undefined} */
  #asked;
  /** @type {Map<string, Line>} */
  #next = new Map();

  /**
   * @param {string} game
   * @param {Line} [before]
   */
  constructor(game, before, turn = "") {
    this.game = game;
    this.before = before;
    this.turn = turn;
    if (before) this.plies = before.plies + 1;
    kept += 1;
  }

  /** @type {(game: string, turns: string[]) => Line} */
  static of(game, turns) {
    if (kept > MOST_KEPT) {
      starts.clear();
      kept = 0;
    }
    const start = starts.get(game) ?? new Line(game);
    starts.set(game, start);
    return turns.reduce((line, turn) => line.after(turn), start);
  }

  /** @param {string} turn */
  after(turn) {
    const next = this.#next.get(turn) ?? new Line(this.game, this, turn);
    this.#next.set(turn, next);
    return next;
  }

  /** From its first turn to its last. */
  get path() {
    const path = [];
    for (let line = /** @type {Line} */ (this); line.before; line = line.before) path.push(line);
    return path.reverse();
  }

  /** Never fails: without a connection `drawn` stays unknown, and is asked for again next time. */
  async load() {
    if (this.drawn) return;
    if (wanted.size === 0) queueMicrotask(askHost);
    this.#asked ??= new Promise((answered) => wanted.set(this, answered));
    await this.#asked;
    this.#asked = undefined;
  }

  /** The last turn. Its notation shows where that is switched on, and where there is nothing to draw. */
  picture() {
    const notation = h("span", {}, turnText(this.game, this.turn));
    const element = h("span", { class: "turn" }, notation);
    const draw = () => {
      const { drawn } = this;
      if (drawn?.gestures.length) element.prepend(drawTurn(drawn, drawn.paper));
      else element.classList.add("written");
    };
    if (this.drawn) draw();
    else this.load().then(draw);
    return element;
  }
}

function askHost() {
  const answered = new Map(wanted);
  wanted.clear();
  for (const walk of walks([...answered.keys()])) {
    const [{ game, before }] = walk;
    const turns = before?.path.map(({ turn }) => turn) ?? [];
    host
      .gestures({ game, turns, further: walk.map(({ plies, turn }) => ({ ply: plies - 1, turn })) })
      .then(
        ({ turns: drawn, ...paper }) => {
          for (const [index, line] of walk.entries()) line.drawn = { ...drawn[index], paper };
        },
        (error) => error.passing || console.error(error),
      )
      .then(() => {
        for (const line of walk) answered.get(line)?.();
      });
  }
}

/**
 * Lines as walks through their trees, one for each call. A walk begins with the line that all its others grow from,
 * or with a sibling of that, and has every line on the way between them.
 *
 * @param {Line[]} lines
 */
function walks(lines) {
  /** @type {Line[][]} */
  const all = [];
  /** @type {(Line | undefined)[]} What the latest walk can go on from. */
  let open = [];
  for (const line of lines) {
    const way = [line];
    for (let { before } = line; before && !open.includes(before) && way.length <= MOST_A_CALL; before = before.before)
      way.unshift(before);
    const walk = all.at(-1);
    const joint = open.indexOf(way[0].before);
    if (walk && way[0].before && joint >= 0 && walk.length + way.length <= MOST_A_CALL) {
      walk.push(...way);
      open = [...open.slice(0, joint + 1), ...way];
    } else {
      all.push([line]);
      open = [line.before, line];
    }
  }
  return all;
}

/**
 * The last of some turns.
 *
 * @param {string} game
 * @param {string[]} turns From the start of the game.
 */
export function turnPicture(game, turns) {
  return Line.of(game, turns).picture();
}

/**
 * @param {string} game
 * @param {string[]} turns From the start of the game.
 * @param {number} [from] How many of them to leave out.
 */
export function linePictures(game, turns, from = 0) {
  return Line.of(game, turns)
    .path.slice(from)
    .map((line) => line.picture());
}

/**
 * All of a game's turns. Its scene has the latest, so following a game asks the host nothing.
 *
 * @param {{ game: string, turns: string[], scene: import("../board/scene.js").Scene }} position
 */
export function playedPictures({ game, turns, scene }) {
  const { width, height, lattice, shapes, last_seat: seat, last_turn: gestures } = scene;
  Line.of(game, turns).drawn ??= { seat, gestures, paper: { width, height, lattice, has_ball: !!ballOf(shapes) } };
  return linePictures(game, turns);
}

/**
 * What the last of some turns draws; nothing while the host cannot be reached.
 *
 * @param {string} game
 * @param {string[]} turns
 * @returns {Promise<DrawnTurn>}
 */
export async function drawnTurn(game, turns) {
  const line = Line.of(game, turns);
  await line.load();
  return line.drawn ?? { seat: null, gestures: [] };
}

/**
 * A message with its `{turn}` as a picture.
 *
 * @param {import("../lib/messages.js").Message} message
 * @param {string} game
 * @param {string[]} before The turns that lead to where that one is played.
 * @returns {Child[]}
 */
export function withTurn(message, game, before) {
  const turn = message.args?.turn;
  if (!turn) return [phrase(message)];
  const [first, ...rest] = phrase({ ...message, args: { ...message.args, turn: GAP } }).split(GAP);
  return [first, ...rest.flatMap((words) => [turnPicture(game, [...before, `${turn}`]), words])];
}

/**
 * Lights the last of some turns on a board while an element is pointed at or has the focus.
 *
 * @template {HTMLElement} Lit
 * @param {Lit} element
 * @param {import("../board/board.js").Board} board It shows the position before that turn.
 * @param {string} game
 * @param {string[]} turns
 */
export function lightsUp(element, board, game, turns) {
  let isOn = false;
  const on = async () => {
    isOn = true;
    const { scene } = board;
    const { gestures } = await drawnTurn(game, turns);
    if (isOn && board.scene === scene) board.light(gestures);
  };
  const off = () => {
    isOn = false;
    board.light([]);
  };
  for (const name of ["pointerenter", "focus"]) element.addEventListener(name, on);
  for (const name of ["pointerleave", "blur"]) element.addEventListener(name, off);
  return element;
}
