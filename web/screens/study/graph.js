/** @import { ReviewedTurn } from "../../host/types.js" */
import { fill, svg } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { isMistake } from "./verdicts.js";

/** The chances through a game. Between two players it is one line, with each one's ink on their side of it. */
export class Graph {
  #plot = svg("g");
  #cursor = svg("path", { class: "now" });
  element;
  #seats;

  /**
   * @param {number} length The game's number of turns.
   * @param {number} seats
   * @param {(plies: number) => void} go
   */
  constructor(length, seats, go) {
    this.#seats = seats;
    /** @param {PointerEvent} event */
    const seek = ({ buttons, clientX }) => {
      const { left, width } = this.element.getBoundingClientRect();
      if (buttons === 1) go(Math.max(0, Math.min(length, Math.round(((clientX - left) / width) * length))));
    };
    const frame = {
      viewBox: `0 0 ${length} 1`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": t("review.graph"),
    };
    this.element = svg(
      "svg",
      { class: "graph", ...frame, onpointerdown: seek, onpointermove: seek },
      svg("path", { class: "axis", d: `M0 .5H${length}` }),
      this.#cursor,
      this.#plot,
    );
  }

  /**
   * @param {ReviewedTurn[]} turns As many as have been reviewed.
   * @param {number | null} turningPoint
   */
  draw(turns, turningPoint) {
    if (turns.length === 0) return fill(this.#plot);
    const dots = turns.filter(isMistake).map((turn) => {
      const look = `dot seat-${turn.seat}${turn.ply === turningPoint ? " turning" : ""}`;
      return svg("path", { class: look, d: `M${this.#after(turn)}h0` });
    });
    fill(this.#plot, this.#seats === 2 ? this.#duel(turns) : this.#race(turns), dots);
  }

  /** @param {number} plies */
  point(plies) {
    this.#cursor.setAttribute("d", `M${plies} 0V1`);
  }

  /** @param {ReviewedTurn[]} turns */
  #duel(turns) {
    const [first] = turns;
    const points = [
      [first.ply, this.#height(first.seat, first.best_probability)],
      ...turns.map((turn) => this.#after(turn)),
    ];
    const line = `M${points.join(" ")}`;
    const proofs = turns.flatMap((turn, index) => (turn.proved ? [`M${points[index]} ${points[index + 1]}`] : []));
    return [
      svg("path", { class: "share seat-1", d: `${line}V1H${first.ply}Z` }),
      svg("path", { class: "share seat-2", d: `${line}V0H${first.ply}Z` }),
      svg("path", { class: "curve", d: line }),
      svg("path", { class: "curve proved", d: proofs.join("") }),
    ];
  }

  /** @param {ReviewedTurn[]} turns */
  #race(turns) {
    return [...new Set(turns.map(({ seat }) => seat))].map((seat) => {
      const points = turns.filter((turn) => turn.seat === seat).map((turn) => this.#after(turn));
      return svg("path", { class: `curve seat-${seat}`, d: `M${points.join(" ")}` });
    });
  }

  /** @param {ReviewedTurn} turn */
  #after({ ply, seat, win_probability }) {
    return [ply + 1, this.#height(seat, win_probability)];
  }

  /**
   * @param {number} seat
   * @param {number} probability
   */
  #height(seat, probability) {
    return this.#seats === 2 && seat === 2 ? probability : 1 - probability;
  }
}
