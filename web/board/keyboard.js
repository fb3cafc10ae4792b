/**
 * Playing from the keyboard. docs/playing.md lists the keys.
 *
 * @import { Point } from "./scene.js"
 */
import { contains, samePoint, snap } from "./scene.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** The keys around S and around 5, by their place on the keyboard, in reading order. */
const COMPASSES = [[..."QWEASDZXC"].map((letter) => `Key${letter}`), [..."789456123"].map((digit) => `Numpad${digit}`)];

/** @param {import("./board.js").Board} board */
export function listenToKeys(board) {
  board.surface.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && obey(board, event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  });
  board.surface.addEventListener("blur", () => board.setCursor(undefined));
}

/**
 * @param {import("./board.js").Board} board
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key meant something.
 */
function obey(board, { key, code, shiftKey }) {
  const { scene, marker } = board;
  const [hand, targets] = marker?.on ? [marker, []] : [board.hand, board.targets];
  if (!scene) return false;
  const cursor = board.cursor ?? board.head ?? targets[0]?.at ?? snap(scene, [scene.width / 2, scene.height / 2]);
  const sign = board.flipped ? -1 : 1;
  /** @type {(from: Point, by: Point) => Point} */
  const beside = ([x, y], [right, down]) => [x + right * sign, y + down * sign];
  const compass = Math.max(...COMPASSES.map((codes) => codes.indexOf(code)));

  if (compass >= 0 && compass !== 4) {
    const drawing = board.head && targets.some(({ effect }) => effect === "stroke");
    const place = beside((drawing && board.head) || cursor, [(compass % 3) - 1, Math.floor(compass / 3) - 1]);
    if (drawing) {
      board.setCursor(undefined);
      hand?.tap(place);
    } else if (contains(scene, place)) board.setCursor(place);
  } else if (key in ARROWS) {
    const place = beside(cursor, ARROWS[key]);
    board.setCursor(contains(scene, place) ? place : cursor);
  } else if (key === "Enter" || key === " " || compass === 4) {
    if (board.cursor) hand?.tap(cursor);
    else board.setCursor(cursor);
  } else if (code === "KeyN" && targets.length > 0) {
    const index = targets.findIndex(({ at }) => samePoint(at, board.cursor));
    board.setCursor(targets.at(shiftKey ? Math.max(index, 0) - 1 : (index + 1) % targets.length)?.at);
  } else if (key === "Backspace") hand?.back?.();
  else if (key === "Escape") hand?.clear?.();
  else if (key === "+" || key === "=") board.zoomBy(1.4);
  else if (key === "-") board.zoomBy(1 / 1.4);
  else return false;
  return true;
}
