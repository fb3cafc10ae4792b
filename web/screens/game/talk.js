/**
 * The few set phrases that players can say to each other.
 *
 * @import { Game } from "../../host/server.js"
 * @import { Table } from "./page.js"
 */
import { host } from "../../host/index.js";
import { checkbox, menu, toast } from "../../lib/controls.js";
import { t } from "../../lib/messages.js";
import { recall, remember } from "../../lib/storage.js";
import { spokenName } from "./words.js";

/** @type {import("../../host/types.js").Phrase[]} */
const PHRASES = ["hello", "good-luck", "well-played", "good-game", "thanks", "goodbye"];

const SHOWN_MS = 6000;

const isMuted = () => recall("settings/muted", false);

/** @type {(game: Game, said: Game["said"][number]) => string} */
const line = (game, { seat, phrase }) => t("talk.line", { name: spokenName(game, seat), words: t(`phrase.${phrase}`) });

/** @param {Game} game */
const heard = ({ said, yours }) => said.filter(({ seat }) => yours.includes(seat) || !isMuted());

/**
 * @param {Table} table
 * @returns {import("../../lib/controls.js").Action | false}
 */
export function talkAction({ session }) {
  const { seats, yours } = session.game;
  const hasListener = seats.some(({ kind }, index) => kind === "human" && !yours.includes(index + 1));
  const run = () => {
    const { game } = session;
    const says = PHRASES.map((phrase) => ({
      label: t(`phrase.${phrase}`),
      disabled: !game.may_say,
      run: () => session.act("say", { phrase }),
    }));
    const mute = checkbox(t("talk.mute"), isMuted(), (muted) => remember("settings/muted", muted));
    const lines = heard(game).map((said) => line(game, said));
    const text = [...lines.slice(-2), game.may_say ? "" : t("talk.enough")].join(" ").trim();
    menu(t("talk.title"), says, text).querySelector(".menu")?.after(mute);
  };
  return host.online && yours.length > 0 && hasListener && { label: t("talk.title"), icon: "comment", run };
}

/** What has just been said. During the game it stands in the note, since a notice would cover the clocks. */
export class Phrases {
  /** @type {string | undefined} */
  text;
  #timer = 0;
  #signal;
  #changed;

  /**
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  constructor(signal, changed) {
    this.#signal = signal;
    this.#changed = changed;
  }

  /**
   * @param {Game} game
   * @param {Game | undefined} before Without it, what others have said since the latest turn is new.
   */
  look(game, before) {
    const news = heard(game).filter(({ version, seat }) =>
      before ? version > before.version : version > game.position_version && !game.yours.includes(seat),
    );
    if (news.length === 0) return;
    const text = news.map((said) => line(game, said)).join(" ");
    if (game.status.over) return toast(text, { signal: this.#signal });
    this.text = text;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.text = undefined;
      this.#changed();
    }, SHOWN_MS);
  }
}
