/** The computer of a person's strength, for when nobody else is there. */
import { host } from "../../host/index.js";
import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { kindOf } from "../../shell/catalogue.js";
import { createGame } from "../../shell/places.js";
import { navigate } from "../../shell/router.js";
import { face } from "../ladder/faces.js";
import { levelLabel } from "../ladder/levels.js";
import { isRatable, levelNear } from "../ratings/boards.js";
import { isOverDays } from "../setup/time-control.js";

/**
 * @param {Pick<import("../../host/types.js").NewChallenge, "game" | "clock" | "rated">} terms
 * @param {import("../../host/types.js").Me["ratings"]} ratings
 * @param {(start: () => Promise<void>) => unknown} chosen Is given the way to begin the game.
 */
export function computerOffer({ game, clock, rated: wanted }, ratings, chosen) {
  const { name, about } = kindOf(game);
  const level = levelNear(about, ratings[name]?.rating);
  const rated = Boolean(wanted) && isRatable(about, game, true);
  const start = async () => {
    const { seats: count } = await host.position(game, [], { steps: false });
    const mine = Math.floor(Math.random() * count);
    const seats = Array.from({ length: count }, (_, seat) => (seat === mine ? "me" : `engine:${level}`));
    const { id } = await createGame({ game, seats, rated, clock: clock && !isOverDays(clock) ? clock : undefined });
    navigate(`g/${id}`);
  };
  const note = [
    t(ratings[name] ? "lobby.your-strength" : "lobby.first-strength"),
    t(rated ? "lobby.rated" : "lobby.casual"),
  ];
  return h(
    "div",
    { class: "stand-in" },
    face(level),
    h("p", {}, `${t("setup.against-computer")}: `, levelLabel(level), h("span", { class: "aside" }, note.join(" · "))),
    button({ label: t("lobby.play-computer"), run: () => chosen(start) }),
  );
}
