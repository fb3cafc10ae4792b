/** Opens a room for a class or a club. */

import { host } from "../../host/index.js";
import { checkbox, field, form, hero, select, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { kinds, variantName } from "../../shell/catalogue.js";
import { keepKey } from "../../shell/keyring.js";
import { navigate } from "../../shell/router.js";
import { clockField } from "../setup/clock.js";

const SYSTEMS = ["swiss", "round-robin", "double-round-robin"];

/** @param {import("../../shell/router.js").Page} page */
export default async function createRoom(page) {
  const wanted = page.query.getAll("game");
  const candidates = [...wanted, ...kinds.flatMap(({ about }) => about.presets.map(({ game }) => game))];
  const positions = await Promise.all(candidates.map((game) => host.position(game, [], { steps: false })));
  const specs = [...new Set(positions.flatMap(({ game, seats }) => (seats === 2 ? [game] : [])))];

  const title = h("input", { type: "text", maxlength: 40 });
  const variants = specs.map((spec) => [spec, variantName(spec)]);
  const systems = SYSTEMS.map((name) => [name, t(`system.${name}`)]);
  const [game, system] = [select(variants, specs[0]), select(systems, SYSTEMS[0])];
  const clock = clockField();
  let hints = false;
  const open = async () => {
    const { id, token } = await host.createRoom({
      game: game.value,
      title: title.value.trim() || undefined,
      system: /** @type {import("../../host/types.js").System} */ (system.value),
      clock: clock.value(),
      hints,
    });
    keepKey("rooms", { id, token });
    navigate(`r/${id}`);
  };
  page.show(
    t("room.open"),
    h(
      "div",
      { class: "sheet" },
      hero(t("room.open"), t("home.room-note")),
      form(
        "panel fields narrow",
        open,
        field(t("room.title"), title),
        field(t("room.game"), game),
        field(t("room.system"), system),
        h("p", { class: "aside" }, t("room.system-help")),
        clock.element,
        checkbox(t("room.hints"), hints, (checked) => {
          hints = checked;
        }),
        submitButton(t("room.open")),
      ),
    ),
  );
}
