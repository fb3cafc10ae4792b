/** A game spec, `GAME[:key[=value],…]`, as options to edit. Only the host judges whether it is valid. */
export class Spec {
  /** @type {[key: string, value?: string][]} */
  #options;

  /** @param {string} text */
  constructor(text) {
    const [name, options = ""] = text.split(/:(.*)/);
    this.name = name;
    this.#options = options.split(",").flatMap((option) => {
      const [key, value] = option.split(/=(.*)/).map((part) => part.trim());
      return key ? [[key.toLowerCase(), value]] : [];
    });
  }

  /** @param {string} key */
  has(key) {
    return this.#options.some(([given]) => given === key);
  }

  /** @param {string} key */
  all(key) {
    return this.#options.flatMap(([given, value]) => (given === key ? [value ?? ""] : []));
  }

  /**
   * Replaces every use of an option.
   *
   * @param {string} key
   * @param {...(string | undefined)} values None removes it; `undefined` gives it no value.
   */
  set(key, ...values) {
    this.#options = this.#options.filter(([given]) => given !== key);
    for (const value of values) this.#options.push([key, value]);
  }

  toString() {
    const options = this.#options.map(([key, value]) => (value === undefined ? key : `${key}=${value}`));
    return options.length > 0 ? `${this.name}:${options.join(",")}` : this.name;
  }
}
