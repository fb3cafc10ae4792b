import { host } from "./host/index.js";

/** @type {import("./lib/router.js").Route[]} */
const WITH_SERVER = [
  { path: "new-room", load: () => import("./room/create.js"), style: "style/room.css" },
  { path: "r/:id", load: () => import("./room/page.js"), style: "style/room.css" },
];

/** @type {import("./lib/router.js").Route[]} */
const WITHOUT_SERVER = [
  { path: "link/:game", load: () => import("./offline/link.js"), style: "style/offline.css" },
  { path: "device", load: () => import("./offline/device.js"), style: "style/pages.css" },
];

/**
 * The app's pages. A page's module exports a default function that takes a `Page` (lib/router.js).
 *
 * @type {import("./lib/router.js").Route[]}
 */
export const ROUTES = [
  ...(host.online ? WITH_SERVER : WITHOUT_SERVER),
  { path: "", load: () => import("./pages/home.js"), style: "style/pages.css" },
  { path: "rules/:game?", load: () => import("./pages/rules.js"), style: "style/pages.css" },
  { path: "new", load: () => import("./setup/page.js"), style: "style/setup.css" },
  { path: "g/:id", load: () => import("./game/page.js"), style: "style/game.css" },
  {
    path: "analysis",
    load: () => import("./study/analysis.js"),
    style: ["style/study.css", "style/analysis.css"],
  },
  {
    path: "review/:id?",
    load: () => import("./study/review.js"),
    style: ["style/study.css", "style/analysis.css"],
  },
  {
    path: "editor",
    load: () => import("./editor/page.js"),
    style: ["style/study.css", "style/editor.css"],
  },
  {
    path: "puzzles",
    load: () => import("./puzzles/list.js"),
    style: ["style/study.css", "style/puzzles.css"],
  },
  {
    path: "puzzles/:id",
    load: () => import("./puzzles/solve.js"),
    style: ["style/study.css", "style/puzzles.css"],
  },
  {
    path: "lessons",
    load: () => import("./lessons/list.js"),
    style: ["style/study.css", "style/lessons.css"],
  },
  {
    path: "lessons/:game/:name",
    load: () => import("./lessons/lesson.js"),
    style: ["style/study.css", "style/lessons.css"],
  },
  {
    path: "print",
    load: () => import("./print/page.js"),
    style: ["style/setup.css", "print/print.css"],
  },
];
