import { fill, h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { t } from "../../lib/messages.js";

/** @import { Draft } from "./types.js" */

/** Shows the file that the form describes, and saves exactly that one. */
export class Preview {
  element = h("section", { class: "print-preview", "aria-label": t("print.preview"), tabindex: 0 });
  /** @type {Promise<Draft | null>} */
  #draft = Promise.resolve(null);
  #updates = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => {
      this.#updates += 1;
      this.#show([]);
    });
  }

  /**
   * Makes one draft at a time, and skips those that a later change overtakes.
   *
   * @param {() => Promise<Draft | null>} make
   */
  update(make) {
    this.#updates += 1;
    const number = this.#updates;
    this.element.setAttribute("aria-busy", "true");
    this.#draft = this.#draft.then(async () => {
      const draft = number === this.#updates ? await make() : null;
      if (number !== this.#updates) return null;
      this.#show(draft?.images ?? []);
      this.element.removeAttribute("aria-busy");
      return draft;
    });
  }

  async save() {
    let [awaited, draft] = [this.#draft, await this.#draft];
    while (awaited !== this.#draft) [awaited, draft] = [this.#draft, await this.#draft];
    if (draft) download(await draft.file(), draft.name);
  }

  /** @param {Blob[]} images */
  #show(images) {
    for (const { src } of this.element.querySelectorAll("img")) URL.revokeObjectURL(src);
    const alt = (/** @type {number} */ index) =>
      images.length > 1 ? t("print.page-of", { number: index + 1, pages: images.length }) : t("print.preview");
    fill(
      this.element,
      images.map((image, index) => h("img", { src: URL.createObjectURL(image), alt: alt(index) })),
    );
  }
}
