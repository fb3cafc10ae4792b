import { toast } from "./lib/controls.js";
import { applyTheme, drawMasthead } from "./lib/masthead.js";
import { language, loadMessages, t } from "./lib/messages.js";
import { startRouter } from "./lib/router.js";
import { unlockSound } from "./lib/sound.js";

applyTheme();
document.documentElement.lang = language;
await loadMessages("app");
addEventListener("quadrille-page", drawMasthead);
addEventListener("quadrille-storage-failed", () => setTimeout(() => toast(t("error.cannot-remember")), 1000));
addEventListener("pointerup", unlockSound);
addEventListener("keydown", unlockSound);
startRouter();
