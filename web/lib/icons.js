import { svg } from "./dom.js";

/** Pen strokes on a 24 by 24 grid. */
const PATHS = {
  back: "M9 6H20V18H9L3 12ZM12 9.5l5 5M17 9.5l-5 5",
  undo: "M8 4 3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11H9",
  redo: "M16 4l5 5-5 5M21 9H10a5.5 5.5 0 0 0 0 11h5",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.3a6 5.7 0 0 1 12 0c0 3.3-3 4.3-3 6.3Z",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  flag: "M6 21V4M6 5c4-3 7 3 13 0v9c-6 3-9-3-13 0",
  again: "M20 4v5h-5M20 9a8.3 8.3 0 1 0 .3 5",
  first: "M6 6v12M17 6l-6 6 6 6",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M18 6v12M7 6l6 6-6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6 6 18",
  check: "M4 13l5 6L20 5",
  menu: "M4 7h16M4 12h16M4 17h16",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  key: "M11 13 20 4M17 7l3 3M4 16a4 4 0 1 0 8 0 4 4 0 0 0-8 0",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  pencil: "M4 20l1-5L16 4l4 4L9 19ZM14 6l4 4",
  arrow: "M5 19 19 5M10 5h9v9",
  comment: "M4 5h16v11h-9l-4 4v-4H4Z",
  lines: "M4 12h5l5-6h6M9 12l5 6h6M9 12h11",
  block: "M3.5 12a8.5 8.5 0 1 0 17 0 8.5 8.5 0 0 0-17 0M6 6l12 12",
  shade: "M4 4h16v16H4ZM4 12l8-8M4 20 20 4M12 20l8-8",
  count: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16 21 8",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0M4 21c0-9 16-9 16 0",
  people: "M6 8a3 3 0 1 0 6 0 3 3 0 0 0-6 0M3 20c0-8 12-8 12 0M16 5a3 3 0 0 1 0 6M18 14.5c2 1 3 3 3 5.5",
  search: "M4 10a6 6 0 1 0 12 0 6 6 0 0 0-12 0M14.5 14.5 20 20",
  ladder: "M8 2v20M16 2v20M8 6h8M8 12h8M8 18h8",
  puzzle: "M4 8h5a3 3 0 1 1 4 0h4v4a3 3 0 1 1 0 4v5H4v-5a2.5 2.5 0 1 0 0-4Z",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7Z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
