/** Sets a game up: who plays, and any option of its spec, beside a live preview. */

import { Board } from "../../board/board.js";
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { form, submitButton } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { canBeCopied, kindOf, kinds, setupPath, variantName } from "../../shell/catalogue.js";
import { createGame } from "../../shell/places.js";
import { navigate, rewritePath } from "../../shell/router.js";
import { keepSetup } from "./memory.js";
import { optionControls, problemWith } from "./options.js";
import { playersForm } from "./players.js";
import { Spec } from "./spec.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function setup(page) {
  const first = await host.position(page.query.get("game") ?? kinds[0].name, [], { steps: false });
  const kind = kindOf(first.game);
  // A drawing on its way to being valid is kept beside the latest valid spec, which gives the page its first preview.
  const draft = page.query.get("draft");
  const spec = new Spec(draft?.startsWith(`${kind.name}:`) ? draft : first.game);
  let accepted = first.game;
  const board = new Board({ whole: true });
  const players = playersForm(kind);
  const heading = h("h1");
  const problem = h("p", { class: "problem", role: "alert" });
  const links = h("p", { class: "row links" });
  const play = submitButton(t("setup.play"));
  let checking = Promise.resolve();

  /** @param {import("../../host/server.js").Position} position */
  const accept = ({ game, scene, seats, status }) => {
    accepted = game;
    board.show(scene);
    players.setGame(game, seats);
    heading.textContent = variantName(game);
    refuse(status.over ? t("setup.over") : "");
    const query = new URLSearchParams({ game });
    fill(
      links,
      h("a", { href: `rules/${kind.name}` }, t("nav.rules")),
      host.online && h("a", { href: `lobby?${query}` }, t("lobby.find")),
      host.online && h("a", { href: `new-room?${query}` }, t("setup.room")),
      canBeCopied(game) && h("a", { href: `editor?${query}` }, t("setup.copy")),
      h("a", { href: `print?${query}` }, t("setup.print")),
    );
  };

  const keep = () => {
    const unfinished = play.disabled && new URLSearchParams({ draft: String(spec) });
    const path = [setupPath(accepted), unfinished, custom.open && "custom"].filter(Boolean).join("&");
    keepSetup(kind.name, path, Boolean(unfinished) || kind.about.presets.every(({ game }) => game !== accepted));
    if (!page.signal.aborted) rewritePath(path);
  };

  /** @param {string} reason */
  const refuse = (reason) => {
    problem.textContent = reason;
    play.disabled = reason !== "";
    options.update();
  };

  const check = async () => {
    const asked = String(spec);
    const current = () => asked === String(spec) && !page.signal.aborted;
    try {
      const position = await host.position(asked, [], { steps: false });
      if (current()) accept(position);
    } catch (error) {
      if (!current()) return;
      refuse(problemWith(spec, error));
      play.disabled = error instanceof HostError && !error.passing;
    }
    if (current()) keep();
  };

  const start = async () => {
    await checking;
    if (play.disabled) return;
    const request = players.take();
    const key = await createGame({ game: String(spec), ...request });
    navigate(`g/${key.id}${host.online && request.seats.includes("open") ? "?invite" : ""}`);
  };

  const changed = () => {
    checking = check();
  };
  const options = optionControls(kind.about.options, { spec, board, changed });
  // The preview takes taps only while its tools are in sight; otherwise a swipe over it scrolls the page.
  const { hand } = board;
  const toggled = () => {
    board.hand = custom.open ? hand : null;
    board.element.classList.toggle("still", !custom.open);
    board.zoomBy(0);
    checking.then(keep);
  };
  const custom = h(
    "details",
    { open: page.query.has("custom"), ontoggle: toggled },
    h("summary", {}, h("h2", {}, t("setup.custom"))),
    h("div", { class: "fields" }, options.elements),
  );
  const parts = custom.open ? [custom, players.element] : [players.element, custom];
  const controls = form("setup-form", start, heading, parts, links, h("div", { class: "setup-go" }, problem, play));
  if (page.signal.aborted) return;
  accept(first);
  if (draft) {
    options.fit();
    changed();
  }
  toggled();
  page.show(variantName(first.game), h("div", { class: "setup" }, board.element, controls));
}
