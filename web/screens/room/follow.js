/** @import { Player, Room } from "../../host/types.js" */
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { t } from "../../lib/messages.js";

/**
 * Listens to a room until the signal ends it or the room is found to be deleted.
 *
 * @param {string} id
 * @param {boolean} boards
 * @param {import("../../host/socket.js").Watcher & { gone: () => void }} watcher
 */
export function followRoom(id, boards, { signal, message, connection, gone }) {
  const following = new AbortController();
  if (signal.aborted) return;
  signal.addEventListener("abort", () => following.abort());
  // A socket does not say why it was refused.
  const askWhy = () =>
    host.room({ id }).catch((error) => {
      if (following.signal.aborted || !(error instanceof HostError) || error.code !== "not-found") return;
      following.abort();
      gone();
    });
  host.watchRoom(id, boards, {
    signal: following.signal,
    message,
    connection(connected) {
      connection?.(connected);
      if (!connected) askWhy();
    },
  });
}

/**
 * A player's game in the latest round, while it is under way and counts.
 *
 * @param {Room} room
 * @param {number | null | undefined} player
 */
export function gameUnderWay({ rounds, finished }, player) {
  return rounds.at(-1)?.games.find(({ players, over }) => !over && !finished && players.includes(player ?? 0));
}

/**
 * @param {Room} room
 * @param {number | null | undefined} id
 */
export function playerOf({ players }, id) {
  return players.find((player) => player.id === id);
}

/**
 * Why a player has no game.
 *
 * @param {Room} room
 * @param {Player} player
 */
export function waitingText({ rounds, system, finished, more_rounds: more, players }, { id, removed, absent }) {
  const round = rounds.at(-1);
  if (removed) return t("room.removed");
  if (finished) return t("room.is-finished");
  if (absent) return t("room.you-are-absent");
  if (round?.over && !more && !players.some((other) => other.absent && !other.removed)) return t("room.no-rounds");
  if (!round || round.over || !round.byes.includes(id)) return t("room.wait");
  return system === "swiss" ? t("room.bye-point") : t("room.bye");
}
