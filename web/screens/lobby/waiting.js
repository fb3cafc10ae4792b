/**
 * The panel of somebody who waits for a live game.
 *
 * @import { Me, NewChallenge } from "../../host/types.js"
 */
import { button, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { explain, t } from "../../lib/messages.js";
import { chime } from "../../lib/sound.js";
import { me } from "../../shell/person.js";
import { navigate } from "../../shell/router.js";
import { computerOffer } from "./computer.js";
import { seek } from "./seek.js";
import { termsText } from "./words.js";

/** It shows after the first wait that nobody answers. */
const LONELY_MS = 15_000;

/**
 * Whoever has been paired is taken to their game, even if they have just given up or gone to another page.
 *
 * @param {string} token
 * @param {NewChallenge} request
 * @param {Me["ratings"]} ratings
 * @param {AbortSignal} left The page's.
 */
export function startWaiting(token, request, ratings, left) {
  const stopping = new AbortController();
  left.addEventListener("abort", () => stopping.abort());
  if (left.aborted) stopping.abort();
  const status = h("p", { role: "status" });
  const since = performance.now();
  /** @param {unknown} error */
  const report = (error) => {
    const waiting = performance.now() - since > LONELY_MS ? "lobby.nobody-yet" : "lobby.stay";
    const text = error ? explain(error) : t(waiting);
    if (status.textContent !== text) status.textContent = text;
  };
  report(null);

  /** Whether it ended without a game. */
  const ended = seek(token, request, stopping.signal, report).then(
    (challenge) => {
      if (challenge?.state === "declined") toast(t("lobby.declined"));
      if (!challenge?.game_id || me().token !== token) return true;
      chime();
      navigate(`g/${challenge.game_id}`);
      return false;
    },
    (error) => {
      toast(explain(error));
      return true;
    },
  );
  const stop = () => {
    stopping.abort();
    return ended;
  };
  /** @type {Promise<unknown> | undefined} */
  let starting;
  /** @param {() => Promise<void>} start */
  const playComputer = (start) => {
    starting = stop().then((isFree) => (isFree ? start() : undefined));
    return starting;
  };
  const element = h(
    "div",
    { class: "panel fields seeking", tabindex: -1 },
    h("h2", {}, t(request.to ? "lobby.waiting-answer" : "lobby.waiting")),
    h("p", { class: "aside" }, termsText(request)),
    status,
    button({ label: t("lobby.stop"), run: stop }),
    computerOffer(request, ratings, playComputer),
  );
  // The panel stays while the computer's game is made. Its button shows a failure.
  return { element, ended: ended.then(() => starting).catch(() => {}), stop };
}
