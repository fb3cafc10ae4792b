/**
 * Where to go from a finished game, and what it did on the ladder.
 *
 * @import { Game, Key } from "../../host/server.js"
 * @import { Action } from "../../lib/controls.js"
 */
import { inkName } from "../../board/describe.js";
import { host } from "../../host/index.js";
import { t } from "../../lib/messages.js";
import { kindOf, setupPath } from "../../shell/catalogue.js";
import { navigate } from "../../shell/router.js";
import { levelName } from "../ladder/levels.js";
import { playRung } from "../ladder/play.js";
import { dueRung, rungPlayed, starsIn } from "../ladder/progress.js";
import { boardOf, rungAt } from "../ladder/rungs.js";

/**
 * @param {{ game: Game, key: Key }} session
 * @returns {Action}
 */
export function onward({ game: finished, key }) {
  const { game, yours, rematch, room, series } = finished;
  if (room) return { label: t("game.to-room"), icon: "people", primary: true, href: `r/${room}` };
  if (yours.length === 0 && !rematch) return { label: t("game.new"), icon: "plus", href: setupPath(game) };
  const run = async () => navigate(`g/${rematch ?? (await host.rematch(key)).id}`);
  const goesOn = rematch || (series.games !== null && !series.over);
  if (goesOn) return { label: t("game.next"), icon: "again", primary: true, run };
  return climb(finished) ?? { label: t("game.rematch"), icon: "again", primary: true, run };
}

/**
 * The ladder's next game, where a rematch would not be it: that keeps the level and the board, and changes seats.
 *
 * @param {Game} game
 * @returns {Action | undefined}
 */
function climb(game) {
  const [kind, played] = [kindOf(game.game), rungPlayed(game)];
  if (!played || game.clock || !game.hints || game.shown || game.series.games !== null) return undefined;
  const earned = levelEarned(game);
  if (earned) return { label: t("ladder.next"), icon: "ladder", primary: true, run: () => playRung(kind, earned) };
  const starOf = starsIn(kind);
  const hasHeadStart = kind.about.presets.every((preset) => preset.game !== game.game);
  const isLastOwed = !starOf(played) && starOf({ ...played, seat: 3 - played.seat });
  if (!hasHeadStart && !isLastOwed) return undefined;
  const rung = starOf(played) ? rungAt(played.level, starOf) : played;
  const run = () => playRung(kind, rung, hasHeadStart ? boardOf(kind.about, rung) : game.game);
  return { label: t("game.rematch"), icon: "again", primary: true, run };
}

/**
 * The rung that is due, if this game's win leads up to it.
 *
 * @param {Game} game
 */
function levelEarned(game) {
  const [due, played] = [dueRung(kindOf(game.game)), rungPlayed(game)];
  return played && game.status.winner === played.seat && due.level === played.level + 1 ? due : undefined;
}

/**
 * What a win means on the ladder.
 *
 * @param {Game} game
 */
export function ladderNews(game) {
  const [starOf, played] = [starsIn(kindOf(game.game)), rungPlayed(game)];
  if (!played || game.status.winner !== played.seat) return "";
  const [earned, rest] = [levelEarned(game), rungAt(played.level, starOf)];
  if (earned) return t("ladder.earned", { name: levelName(earned.level) });
  return starOf(rest) ? t("ladder.both") : t("ladder.other-seat", { ink: inkName(rest.seat) });
}
