import { wishedPlayer } from "./wish.js";

/** Loads the reviewer, and sets it going, whenever there is a wish. */
export function reviewInBackground() {
  const check = () => {
    // Without a connection the script may not arrive, and the next page asks again.
    if (wishedPlayer() !== null) import("./reviewing.js").then(({ keepReviewing }) => keepReviewing(), console.warn);
  };
  for (const event of ["storage", "quadrille-reviewing", "quadrille-page", "quadrille-person"]) {
    addEventListener(event, check);
  }
}
