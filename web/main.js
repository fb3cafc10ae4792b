import { host } from "./host/index.js";
import { toast } from "./lib/controls.js";
import { addMessages, language, t } from "./lib/messages.js";
import { unlockSound } from "./lib/sound.js";
import { loadOverflow } from "./lib/storage.js";
import { guardTaps } from "./lib/taps.js";
import { ROUTES } from "./routes.js";
import { reviewInBackground } from "./screens/drills/background.js";
import { sendKeptTurns } from "./screens/game/outbox.js";
import { adoptKeys } from "./shell/adoption.js";
import { applyTheme, drawBadge, drawMasthead } from "./shell/masthead.js";
import { startPush } from "./shell/push.js";
import { startRouter } from "./shell/router.js";
import { startSync } from "./shell/sync.js";
import { watchWaiting } from "./shell/waiting.js";

applyTheme();
document.documentElement.lang = language;
const rounds = host.online ? import("./screens/room/call.js") : null;
const worded = host.messages(language).then(addMessages);
await Promise.all([
  worded,
  loadOverflow(),
  host.online || import("./screens/offline/start.js").then(({ start }) => start(worded)),
]);
addEventListener("quadrille-page", drawMasthead);
const cannotRemember = t(host.online ? "error.cannot-remember" : "device.cannot-remember");
addEventListener("quadrille-storage-failed", () => setTimeout(() => toast(cannotRemember), 1000));
addEventListener("pointerup", unlockSound);
addEventListener("keydown", unlockSound);
guardTaps();
if (host.online) {
  adoptKeys();
  startSync(async () => (await import("./screens/study/merge.js")).mergeStudies);
  addEventListener("quadrille-waiting", drawBadge);
  watchWaiting();
  startPush();
}
sendKeptTurns();
addEventListener("quadrille-person", drawMasthead);
reviewInBackground();
startRouter(ROUTES);
(await rounds)?.listenForRounds();
if (host.online) (await import("./screens/club/call.js")).watchForEvents();
