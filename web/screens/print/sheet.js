/** What all sheets share: their paper, their language, and the way from a form to a PDF. */
import { host } from "../../host/index.js";
import { field, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { language, languages, t } from "../../lib/messages.js";
import { recall, remember } from "../../lib/storage.js";
import { kindOf } from "../../shell/catalogue.js";

const LETTER_REGIONS = /-(US|CA|MX|PH|CL|CO|VE)$/;

/**
 * @param {import("./types.js").Context} context
 * @returns {(name: string, form: import("./types.js").SheetForm) => import("./types.js").Product}
 */
export function sheetProducts({ changed }) {
  const usual = LETTER_REGIONS.test(navigator.language) ? "letter" : "a4";
  /** @type {{ paper: import("../../host/types.js").Paper, language: string }} */
  const stationery = { paper: recall("paper", usual) === "letter" ? "letter" : "a4", language };
  const papers = [
    ["a4", "A4"],
    ["letter", "Letter"],
  ];
  const choosePaper = select(papers, stationery.paper, (paper) => {
    stationery.paper = paper === "letter" ? paper : "a4";
    remember("paper", paper);
    changed();
  });
  const chooseLanguage = select(languages, language, (code) => {
    stationery.language = code;
    changed();
  });
  const shared = [
    field(t("print.paper"), choosePaper),
    field(t("print.language"), chooseLanguage),
    h("p", { class: "aside" }, t("print.actual-size")),
  ];

  return (name, { fields, content }) => ({
    fields: [...fields, ...shared],
    async draft() {
      const request = { ...(await content()), ...stationery };
      const { pages, problem } = await host.sheetPreview(request);
      if (problem) return { problem };
      return {
        images: pages.map((page) => new Blob([page], { type: "image/svg+xml" })),
        name: `${kindOf(request.game).name}-${name}.pdf`,
        file: () => host.sheet(request),
      };
    },
  });
}

/**
 * The spec of a game as it is played with a pen.
 *
 * @param {string} game
 */
export async function withPen(game) {
  return (await host.sheetPreview({ game, paper: "a4", language })).game;
}

/**
 * A list of numbers, after an entry for leaving the choice open.
 *
 * @param {string} open That entry's label.
 * @param {number[]} numbers
 * @param {(number: number | undefined) => void} change
 */
export function numberOrOpen(open, numbers, change) {
  const options = numbers.map((number) => /** @type {[string, string]} */ ([`${number}`, `${number}`]));
  return select([["", open], ...options], "", (value) => change(value ? Number(value) : undefined));
}
