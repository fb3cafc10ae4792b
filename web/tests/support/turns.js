import { Walk } from "../../board/walk.js";

/** Every turn of a position's step graph, with the names of the places that it passes. */
export function legalTurns(steps) {
  const [walk, turns] = [new Walk(steps), []];
  const visit = () => {
    if (walk.ended) turns.push({ turn: walk.turn, warning: walk.warning, places: walk.steps.map(({ name }) => name) });
    for (const step of walk.targets) {
      walk.take(step);
      visit();
      walk.back();
    }
  };
  visit();
  return turns;
}
