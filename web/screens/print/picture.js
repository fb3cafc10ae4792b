/** A picture of the position, or an animation of the game. */
import { host } from "../../host/index.js";
import { checkbox, field, select } from "../../lib/controls.js";
import { language, t } from "../../lib/messages.js";
import { kindOf } from "../../shell/catalogue.js";
import { isTicked } from "./sheet.js";

/** @type {Record<string, { still: number, gif: number }>} In pixels. */
const SIZES = {
  "print.small": { still: 450, gif: 360 },
  "print.medium": { still: 900, gif: 600 },
  "print.large": { still: 2400, gif: 900 },
};

/**
 * @param {import("./types.js").Context} context
 * @returns {import("./types.js").Product}
 */
export function pictureProduct({ subject: { game, turns, names, ending, marks }, changed, nameFields }) {
  const { theme } = document.documentElement.dataset;
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const formats = [
    ["png", "PNG"],
    ["svg", "SVG"],
  ];
  if (turns.length > 0) formats.push(["gif", t("print.gif")]);
  const sizes = Object.keys(SIZES).map((key) => [key, t(key)]);
  const formatList = select(formats, "png", changed);
  const sizeList = select(sizes, "print.medium", changed);
  const dark = checkbox(t("print.dark"), isDark, changed);
  const numbers = checkbox(t("print.numbers"), false, changed);
  const named = checkbox(t("print.names"), true, changed);
  const lists = [field(t("print.format"), formatList), field(t("print.size"), sizeList)];

  return {
    fields: [...lists, dark, turns.length > 0 && numbers, named, ...nameFields],
    async draft() {
      const format = /** @type {import("../../host/types.js").PictureFormat} */ (formatList.value);
      const size = SIZES[sizeList.value][format === "gif" ? "gif" : "still"];
      const look = { format, size, dark: isTicked(dark), numbers: isTicked(numbers) };
      const caption = { names: isTicked(named) ? names : [], ...ending, language };
      const image = await host.picture({ game, turns, marks, ...caption, ...look });
      return { images: [image], name: `${kindOf(game).name}.${format}`, file: async () => image };
    },
  };
}
