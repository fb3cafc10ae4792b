import { host } from "./host/index.js";

/** @type {import("./shell/router.js").Route[]} */
const WITH_SERVER = [
  { path: "new-room", load: () => import("./screens/room/create.js"), style: "style/room.css" },
  { path: "r/:id", load: () => import("./screens/room/page.js"), style: "style/room.css" },
];

/** @type {import("./shell/router.js").Route[]} */
const WITHOUT_SERVER = [
  { path: "link/:game", load: () => import("./screens/offline/link.js"), style: "style/offline.css", first: true },
  { path: "device", load: () => import("./screens/offline/device.js"), style: "style/pages.css" },
];

/**
 * The app's pages. A page's module exports a default function that takes a `Page` (shell/router.js).
 *
 * @type {import("./shell/router.js").Route[]}
 */
export const ROUTES = [
  ...(host.online ? WITH_SERVER : WITHOUT_SERVER),
  { path: "", load: () => import("./screens/home/page.js"), style: "style/pages.css", first: true },
  { path: "rules/:game?", load: () => import("./screens/rules/page.js"), style: "style/pages.css" },
  { path: "new", load: () => import("./screens/setup/page.js"), style: "style/setup.css", first: true },
  { path: "g/:id", load: () => import("./screens/game/page.js"), style: "style/game.css", first: true },
  {
    path: "analysis",
    load: () => import("./screens/study/analysis.js"),
    style: ["style/study.css", "style/analysis.css"],
  },
  {
    path: "review/:id?",
    load: () => import("./screens/study/review.js"),
    style: ["style/study.css", "style/analysis.css"],
  },
  {
    path: "editor",
    load: () => import("./screens/editor/page.js"),
    style: ["style/study.css", "style/editor.css"],
  },
  {
    path: "puzzles",
    load: () => import("./screens/puzzles/list.js"),
    style: ["style/study.css", "style/puzzles.css"],
  },
  {
    path: "puzzles/:id",
    load: () => import("./screens/puzzles/solve.js"),
    style: ["style/study.css", "style/puzzles.css"],
  },
  {
    path: "lessons",
    load: () => import("./screens/lessons/list.js"),
    style: ["style/study.css", "style/lessons.css"],
  },
  {
    path: "lessons/:game/:name",
    load: () => import("./screens/lessons/lesson.js"),
    style: ["style/study.css", "style/lessons.css"],
  },
  {
    path: "print",
    load: () => import("./screens/print/page.js"),
    style: ["style/setup.css", "style/print.css"],
  },
];
