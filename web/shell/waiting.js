/** What waits for this tab's person: games in which it is their turn, and challenges that were sent to them. */
import { host } from "../host/index.js";
import { t } from "../lib/messages.js";
import { me, noteRefusal } from "./person.js";
import { countInTitle, currentPath, navigate } from "./router.js";

/** A hidden tab asks too, since its title is what is seen of it. */
const ASK_EVERY_MS = 20_000;
const NOTHING = { games: [], challenges: 0 };

/** @type {import("../host/types.js").Waiting} */
let known = NOTHING;
let timer = 0;
let askings = 0;

/** The game that is open speaks for itself, and is left out. The most urgent comes first. */
export const waiting = () => known;

/**
 * The button that opens the next game in which it is the person's turn.
 *
 * @returns {import("../lib/controls.js").Action | false}
 */
export function nextWaiting() {
  const count = known.games.length;
  const run = () => known.games.length > 0 && navigate(`g/${known.games[0]}`);
  return count > 0 && { label: t("waiting.next", { count }), icon: "next", run };
}

/** From now on the window gets `quadrille-waiting` whenever {@link waiting} changes. */
export function watchWaiting() {
  addEventListener("quadrille-person", () => learn(NOTHING));
  addEventListener("quadrille-page", () => learn(known));
  for (const event of ["quadrille-page", "quadrille-person", "quadrille-key", "online"]) addEventListener(event, ask);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  navigator.serviceWorker?.addEventListener("message", ask);
}

async function ask() {
  const [{ token, profile }, asking] = [me(), ++askings];
  clearTimeout(timer);
  timer = setTimeout(ask, ASK_EVERY_MS);
  const failed = (/** @type {unknown} */ error) => (noteRefusal(error, profile, token ?? "") ? NOTHING : known);
  const found = token ? await host.request("GET", "api/me/waiting", { token }).catch(failed) : NOTHING;
  if (asking === askings) learn(found);
}

/** @param {typeof known} found */
function learn({ games, challenges }) {
  const next = { games: games.filter((id) => currentPath() !== `g/${id}`), challenges };
  if (JSON.stringify(next) === JSON.stringify(known)) return;
  known = next;
  countInTitle(next.games.length + challenges);
  dispatchEvent(new Event("quadrille-waiting"));
}
