/** A picture of the position, or an animation of the game. */
import { host } from "../../host/index.js";
import { checkbox, field, select } from "../../lib/controls.js";
import { language, t } from "../../lib/messages.js";
import { kindOf } from "../../shell/catalogue.js";

/** In pixels: small, medium and large. */
/** @typedef {import("../../host/types.js").PictureFormat} Format */

const STILL_SIZES = [450, 900, 2400];
const GIF_SIZES = [360, 600, 900];

/**
 * @param {import("./types.js").Context} context
 * @returns {import("./types.js").Product}
 */
export function pictureProduct({ subject: { game, turns, names, ending }, changed, nameFields }) {
  const { theme } = document.documentElement.dataset;
  const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const choices = { format: /** @type {Format} */ ("png"), size: 1, dark, numbers: false, named: true };

  /** @param {Partial<typeof choices>} change */
  const set = (change) => {
    Object.assign(choices, change);
    changed();
  };
  const formats = [
    ["png", "PNG"],
    ["svg", "SVG"],
  ];
  if (turns.length > 0) formats.push(["gif", t("print.gif")]);
  const sizes = [
    ["0", t("print.small")],
    ["1", t("print.medium")],
    ["2", t("print.large")],
  ];
  const chooseFormat = select(formats, choices.format, (format) => set({ format: /** @type {Format} */ (format) }));
  const chooseSize = select(sizes, `${choices.size}`, (size) => set({ size: Number(size) }));

  return {
    fields: [
      field(t("print.format"), chooseFormat),
      field(t("print.size"), chooseSize),
      checkbox(t("print.dark"), dark, (on) => set({ dark: on })),
      turns.length > 0 && checkbox(t("print.numbers"), false, (numbers) => set({ numbers })),
      checkbox(t("print.names"), true, (named) => set({ named })),
      ...nameFields,
    ],
    async draft() {
      const { format, dark, numbers, named } = choices;
      const size = (format === "gif" ? GIF_SIZES : STILL_SIZES)[choices.size];
      const caption = { names: named ? names : [], ...ending, language };
      const image = await host.picture({ game, turns, ...caption, format, size, dark, numbers });
      return { images: [image], name: `${kindOf(game).name}.${format}`, file: async () => image };
    },
  };
}
