import { host } from "./host/index.js";

/** @type {import("./shell/router.js").Route[]} */
const WITH_SERVER = [
  { path: "me/add", load: () => import("./screens/me/add.js"), styles: ["me"] },
  { path: "ratings/:game?", load: () => import("./screens/ratings/table.js"), styles: ["pages", "ladder", "ratings"] },
  { path: "people/:id", load: () => import("./screens/ratings/profile.js"), styles: ["ratings"] },
  { path: "clubs", load: () => import("./screens/club/list.js"), styles: ["club"] },
  { path: "card", load: () => import("./screens/club/card.js"), styles: ["club"] },
  { path: "club/:id", load: () => import("./screens/club/season.js"), styles: ["club"] },
  { path: "club/:id/join", load: () => import("./screens/club/join.js"), styles: ["club"] },
  { path: "club/:id/pupils", load: () => import("./screens/club/roster.js"), styles: ["club"] },
  { path: "club/:id/pupils/:pupil", load: () => import("./screens/club/pupil.js"), styles: ["club"] },
  { path: "club/:id/new-event", load: () => import("./screens/club/new-event.js"), styles: ["club"] },
  { path: "club/:id/events/:room", load: () => import("./screens/club/attendance.js"), styles: ["club"] },
  { path: "club/:id/homework", load: () => import("./screens/club/homework.js"), styles: ["club"] },
  { path: "club/:id/new-homework", load: () => import("./screens/club/new-homework.js"), styles: ["club"] },
  { path: "club/:id/homework/:number", load: () => import("./screens/club/marking.js"), styles: ["club"] },
  { path: "club/:id/moments", load: () => import("./screens/club/moments.js"), styles: ["club"] },
  { path: "club/:id/settings", load: () => import("./screens/club/settings.js"), styles: ["club"] },
  { path: "s/:id", load: () => import("./screens/shared/page.js"), styles: ["study", "analysis"] },
  { path: "shared", load: () => import("./screens/shared/list.js"), styles: ["study", "analysis"] },
  { path: "lobby", load: () => import("./screens/lobby/page.js"), styles: ["pages", "ladder", "lobby"] },
  { path: "new-room", load: () => import("./screens/room/create.js"), styles: ["room"] },
  { path: "r/:id", load: () => import("./screens/room/page.js"), styles: ["room"] },
  { path: "r/:id/projector", load: () => import("./screens/room/projector.js"), styles: ["projector"] },
];

/** @type {import("./shell/router.js").Route[]} */
const WITHOUT_SERVER = [
  { path: "link/:game", load: () => import("./screens/offline/link.js"), styles: ["offline"] },
  { path: "device", load: () => import("./screens/me/games.js"), styles: ["pages", "me"] },
];

/**
 * The app's pages. A page's module exports a default function that takes a `Page` (shell/router.js).
 *
 * @type {import("./shell/router.js").Route[]}
 */
export const ROUTES = [
  ...(host.online ? WITH_SERVER : WITHOUT_SERVER),
  { path: "", load: () => import("./screens/home/page.js"), styles: ["pages", "ladder"] },
  { path: "ladder/:game?", load: () => import("./screens/ladder/page.js"), styles: ["pages", "ladder"] },
  { path: "me", load: () => import("./screens/me/page.js"), styles: ["me"] },
  { path: "games", load: () => import("./screens/me/games.js"), styles: ["pages", "me"] },
  { path: "rules/:game?", load: () => import("./screens/rules/page.js"), styles: ["pages"] },
  { path: "new", load: () => import("./screens/setup/page.js"), styles: ["setup", "ladder"] },
  { path: "g/:id", load: () => import("./screens/game/page.js"), styles: ["game", "ladder"] },
  { path: "moment/:id", load: () => import("./screens/study/moment.js"), styles: ["study"] },
  { path: "analysis", load: () => import("./screens/study/analysis.js"), styles: ["study", "analysis", "engine"] },
  { path: "library", load: () => import("./screens/library/page.js"), styles: ["study", "analysis", "library"] },
  { path: "library/:id", load: () => import("./screens/library/game.js"), styles: [] },
  { path: "review/:id?", load: () => import("./screens/study/review.js"), styles: ["study", "analysis"] },
  { path: "editor", load: () => import("./screens/editor/page.js"), styles: ["study", "editor"] },
  { path: "prove", load: () => import("./screens/study/prove.js"), styles: ["study", "engine"] },
  { path: "drills", load: () => import("./screens/drills/page.js"), styles: ["drills"] },
  { path: "drills/practise", load: () => import("./screens/drills/practise.js"), styles: ["study", "drills"] },
  { path: "puzzles", load: () => import("./screens/puzzles/list.js"), styles: ["study", "puzzles"] },
  { path: "puzzles/:id", load: () => import("./screens/puzzles/solve.js"), styles: ["study", "puzzles"] },
  { path: "lessons", load: () => import("./screens/lessons/list.js"), styles: ["pages", "study", "lessons"] },
  { path: "lessons/:game/:name", load: () => import("./screens/lessons/lesson.js"), styles: ["study", "lessons"] },
  { path: "print", load: () => import("./screens/print/page.js"), styles: ["setup", "print"] },
];
