/** Taps, drags, pans and pinches on a board. */

/** How far a pointer may slip, in pixels, and still be a tap. */
const SLIP = 8;
const RIGHT_BUTTON = 2;

/** @param {import("./board.js").Board} board */
export function listenToPointers(board) {
  const { surface, viewport } = board;
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {{ start: PointerEvent, marks: boolean, held: boolean, moved: boolean } | null} */
  let press = null;

  /** @param {{ marks: boolean }} pressed */
  const handOf = ({ marks }) => (marks ? board.marker : board.hand);

  const abandon = () => {
    if (press?.held) handOf(press)?.release?.(null);
    press = null;
  };

  surface.addEventListener("pointerdown", (event) => {
    const marks = Boolean(board.marker && (board.marker.on || event.button === RIGHT_BUTTON));
    if (event.button !== 0 && !marks) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    board.setCursor(undefined);
    if (pointers.size > 1) abandon();
    else press = { start: event, marks, held: !!handOf({ marks })?.grab?.(board.placeOf(event), event), moved: false };
  });

  surface.addEventListener("pointermove", (event) => {
    const previous = pointers.get(event.pointerId);
    if (!previous) return board.hover(board.placeOf(event));
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    const [right, down] = [event.clientX - previous.clientX, event.clientY - previous.clientY];
    if (other) {
      viewport.zoomBy(apart(event, other) / Math.max(1, apart(previous, other)), viewport.locate(other));
    } else if (press) {
      press.moved ||= apart(event, press.start) > SLIP;
      if (press.moved && press.held) handOf(press)?.drag?.(board.pointOf(event));
      else if (press.moved) viewport.panBy(right, down);
    }
  });

  surface.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    const ended = press;
    press = null;
    if (ended?.held) handOf(ended)?.release?.(board.placeOf(event));
    else if (ended && !ended.marks && !(ended.moved && viewport.zoomed)) board.hand?.tap(board.placeOf(event));
  });

  surface.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    abandon();
  });

  surface.addEventListener("contextmenu", (event) => board.marker && event.preventDefault());

  surface.addEventListener("pointerleave", () => board.hover(undefined));

  surface.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !viewport.crowded && !viewport.zoomed) return;
    event.preventDefault();
    viewport.zoomBy(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 200), viewport.locate(event));
  });
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
function apart(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
