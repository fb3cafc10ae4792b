/** @import { Room } from "../../host/types.js" */
import { host } from "../../host/index.js";
import { menu, toast } from "../../lib/controls.js";
import { t } from "../../lib/messages.js";
import { playerOf } from "./follow.js";

/**
 * Lets the organiser end a game with a result, or correct the one that it has.
 *
 * @param {Room} room
 * @param {string | undefined} token The organiser's.
 * @param {string} id The game's.
 */
export function settle(room, token, id) {
  const game = room.rounds.flatMap(({ games }) => games).find((game) => game.id === id);
  if (!game) return;
  /** @param {number | null} player */
  const rule = (player) => host.act({ id, token }, "ruling", { winner: player && game.players.indexOf(player) + 1 });
  const choices = [...game.players, null].map((player) => ({
    label: player ? t("game.wins", { name: playerOf(room, player)?.name ?? "" }) : t("game.draw"),
    pressed: game.over ? player === game.winner : undefined,
    async run() {
      await rule(player);
      if (game.over && player !== game.winner) toast(t("room.corrected"), { undo: () => rule(game.winner) });
    },
  }));
  if (game.over) menu(t("room.correct"), choices, t("room.correct-help"));
  else menu(t("room.settle"), choices, t("room.settle-help"));
}
