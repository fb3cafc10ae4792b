/**
 * What there is to choose about a challenge.
 *
 * @import { NewChallenge } from "../../host/types.js"
 */
import { host } from "../../host/index.js";
import { checkbox, field, form, select, submitButton } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { changeSettings } from "../../lib/settings.js";
import { kindOf, kinds, variantName } from "../../shell/catalogue.js";
import { me } from "../../shell/person.js";
import { isRatable } from "../ratings/boards.js";
import { clockField } from "../setup/clock.js";
import { quietly } from "./calls.js";
import { choices, choose } from "./choices.js";

/**
 * @param {object} how
 * @param {string | null} how.game A spec to offer before the presets.
 * @param {string | null} how.to The one person to challenge.
 * @param {boolean} how.sheltered Whether this is a pupil whom strangers see without a name.
 * @param {boolean} how.listsOff
 * @param {(request: NewChallenge) => unknown} how.send
 */
export async function challengeForm({ game: wanted, to, sheltered, listsOff, send }) {
  const presets = kinds.flatMap(({ about }) => about.presets.map(({ game }) => game));
  const last = wanted ?? choices().game;
  const isOwn = last && !presets.includes(last);
  const first = isOwn ? (await host.position(last, [], { steps: false }).catch(quietly))?.game : last;
  const specs = [...new Set([...presets, first || presets[0]])];

  const variants = specs.map((spec) => [spec, variantName(spec)]);
  const game = select(variants, first || presets[0], () => update());
  const clock = clockField({ chosen: choices().clock });
  /** @type {(name: "rated" | "watch" | "bots", label: string) => HTMLElement} */
  const option = (name, label) =>
    checkbox(label, choices()[name], (checked) => {
      choose({ [name]: checked });
      update();
    });
  const rated = option("rated", t("lobby.for-rating"));
  const unrated = h("p", { class: "aside" });
  const name = h("input", { type: "text", maxlength: 40, autocomplete: "off", value: me().name });
  name.addEventListener("change", () => changeSettings({ name: name.value.trim() }));
  const update = () => {
    rated.hidden = !isRatable(kindOf(game.value).about, game.value, false);
    unrated.hidden = !rated.hidden && choices().rated;
    fill(unrated, rated.hidden && `${t("lobby.not-ratable")} `, t("lobby.with-hints"));
  };
  update();

  const submit = () => {
    choose({ game: game.value, clock: clock.value() ?? null });
    const { watch, bots } = choices();
    const terms = { game: game.value, clock: clock.value(), rated: choices().rated && !rated.hidden, watch };
    return send(to ? { ...terms, to } : { ...terms, bots, pair: true });
  };
  const more = [
    !sheltered && !listsOff && option("watch", t("lobby.let-watch")),
    !to && option("bots", t("lobby.let-bots")),
  ];
  // What was ticked last time must not apply unseen.
  const open = choices().watch || choices().bots;
  return form(
    "panel fields",
    submit,
    field(t("room.game"), game),
    clock.element,
    rated,
    unrated,
    !sheltered && h("div", {}, field(t("setup.name"), name), h("p", { class: "aside" }, t("lobby.name-help"))),
    submitButton(t(to ? "lobby.send" : "lobby.find")),
    h("p", { class: "aside" }, sheltered ? t("lobby.sheltered") : !to && t("lobby.find-help")),
    more.some(Boolean) &&
      h("details", { open }, h("summary", {}, t("lobby.options")), h("div", { class: "fields" }, more)),
  );
}
