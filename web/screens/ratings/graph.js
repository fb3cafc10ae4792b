/** A rating from game to game. */
import { h, svg } from "../../lib/dom.js";
import { language, t } from "../../lib/messages.js";
import { FIRST } from "./boards.js";

const STEPS = [25, 50, 100, 200, 500, 1000];
const MOST_GAPS = 4;

/** @param {import("../../host/types.js").Career} career */
export function ratingGraph({ history, games }) {
  const ratings = [...(history.length === games ? [FIRST] : []), ...history].map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const step = STEPS.find((step) => high - low <= step * (MOST_GAPS - 1)) ?? high - low;
  const [bottom, top] = [Math.ceil(low / step - 1) * step, Math.floor(high / step + 1) * step];
  const marks = Array.from({ length: Math.round((top - bottom) / step) + 1 }, (_, index) => top - index * step);
  const last = ratings.length - 1;
  const points = ratings.map((rating, index) => `${index} ${(top - rating).toFixed(1)}`);
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${last} ${top - bottom}`, preserveAspectRatio: "none" },
    svg("path", { class: "rule", d: marks.map((mark) => `M0 ${top - mark}H${last}`).join("") }),
    svg("path", { class: "curve", d: `M${points.join(" ")}` }),
    svg("path", { class: "latest", d: `M${points[last]}h0` }),
  );
  const whole = (/** @type {number} */ rating) => `${Math.round(rating)}`;
  const days = [history[0], history[history.length - 1]].map(({ at_ms }) =>
    new Date(at_ms).toLocaleDateString(language),
  );
  const label = t("ratings.graph", {
    from: whole(ratings[0]),
    to: whole(ratings[last]),
    low: whole(low),
    high: whole(high),
  });
  const spans = (/** @type {string[]} */ texts) => texts.map((text) => h("span", {}, text));
  return h(
    "div",
    { class: "rating-graph", role: "img", "aria-label": label },
    h("div", { class: "marks" }, spans(marks.map(whole))),
    plot,
    h("div", { class: "days" }, spans([...new Set(days)])),
  );
}
