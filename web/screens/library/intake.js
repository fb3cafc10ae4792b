/**
 * Takes files and texts into a person's library, one after another. It goes on while other pages are open.
 *
 * @import { FileGame, FilePlace, GameRecord } from "../../host/types.js"
 * @typedef {{ line: number, turn?: number | null, text: string }} Remark
 */
import { hashOf } from "../../lib/hash.js";
import { explain } from "../../lib/messages.js";
import { profile } from "../../lib/storage.js";
import { askToPersist } from "../offline/persistence.js";
import { sampleOf } from "./encodings.js";
import { fileGames } from "./filing.js";
import { studyRestorer, unlabelled, withTags } from "./labels.js";
import { piecesOf } from "./pieces.js";
import { libraryOf } from "./store.js";

/** A file or a pasted text, and what has come of it. */
export class Source {
  /** @type {FilePlace | null | undefined} Where reading goes on. Null once there is no more. */
  place;
  added = 0;
  merged = 0;
  /** @type {Remark[]} */
  bad = [];
  /** @type {Remark[]} */
  notes = [];
  /** How many games wait for another encoding. */
  misread = 0;
  /** @type {Uint8Array | undefined} Some bytes that did not fit the encoding. */
  sample;
  /** @type {GameRecord | undefined} */
  first;
  /** Why it cannot be opened. */
  failure = "";
  /** @type {string[]} The games that are in. */
  taken = [];
  /** @type {Set<string>} Those that were in before another encoding was chosen, which would give them other letters. */
  skipped = new Set();

  /**
   * @param {File | string} input
   * @param {{ game?: string, folder?: string }} options
   */
  constructor(input, { game, folder = "" }) {
    const isText = typeof input === "string";
    this.name = isText ? "" : input.name;
    this.file = isText ? new Blob([input]) : input;
    /** @type {import("./pieces.js").Hints} A text is decoded already, whatever it says of itself. */
    this.hints = { game, encoding: isText ? "utf-8" : undefined };
    this.folder = folder;
  }

  get bytesRead() {
    return this.place === null ? this.file.size : (this.place?.offset ?? 0);
  }
}

/** @type {Map<string, Intake>} By profile. */
const intakes = new Map();

export function currentIntake() {
  const intake = intakes.get(profile) ?? new Intake();
  intakes.set(profile, intake);
  return intake;
}

export class Intake extends EventTarget {
  /** @type {Source[]} */
  sources = [];
  /** Why reading has stopped, unless the person stopped it. */
  failure = "";
  /** @type {Promise<void> | null} */
  running = null;
  #stopped = false;
  #whose = profile;

  get isDone() {
    return this.sources.every(({ place }) => place === null);
  }

  /**
   * Settles when all is read, or reading has stopped.
   *
   * @param {Source[]} sources
   */
  add(sources) {
    this.sources = [...(this.running ? this.sources : []), ...sources];
    return this.goOn();
  }

  /**
   * Reads a source from its start in another encoding.
   *
   * @param {Source} source
   * @param {string} encoding
   */
  readAgain(source, encoding) {
    const hints = { ...source.hints, encoding };
    Object.assign(source, { hints, place: undefined, bad: [], misread: 0, skipped: new Set(source.taken) });
    return this.goOn();
  }

  goOn() {
    [this.#stopped, this.failure] = [false, ""];
    this.running ??= this.#readAll().finally(() => {
      this.running = null;
      this.#changed();
    });
    this.#changed();
    return this.running;
  }

  /** What is in by then stays in. */
  stop() {
    this.#stopped = true;
  }

  clear() {
    this.sources = [];
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  async #readAll() {
    const library = libraryOf(this.#whose);
    const { erasures } = library;
    const isWanted = () => !this.#stopped && profile === this.#whose && library.erasures === erasures;
    for (const source of this.sources) {
      try {
        if (source.place !== null && isWanted()) await this.#read(source, isWanted);
      } catch (error) {
        if (Object(error).code !== "unreadable-file") {
          this.failure = explain(error);
          return;
        }
        Object.assign(source, { place: null, failure: explain(error) });
      }
    }
    // More may have come meanwhile.
    if (isWanted() && !this.isDone) await this.#readAll();
  }

  /**
   * @param {Source} source
   * @param {() => boolean} isWanted
   */
  async #read(source, isWanted) {
    const restore = studyRestorer();
    for await (const { games, next } of piecesOf(source.file, source.hints, source.place)) {
      if (!isWanted()) return;
      const isMisread = (/** @type {FileGame} */ game) => game.misread && source.name !== "";
      const good = games.flatMap((game) =>
        "record" in game && !isMisread(game) ? { ...game, ...unlabelled(game.record) } : [],
      );
      const fresh = good.filter((game) => !source.skipped.has(nameOf(game)));
      source.first ??= fresh[0]?.record;
      const arrivals = fresh.filter(({ analysis }) => !analysis);
      const filed = arrivals.map((game) => ({ ...game, folder: game.folder || source.folder, imported: true }));
      let added = await libraryOf(this.#whose).change((draft) => fileGames(draft, filed));
      if (profile !== this.#whose) return;
      for (const { record, analysis, folder } of fresh) {
        if (analysis && restore(withTags(record, { LibraryFolder: folder || source.folder }), analysis)) added++;
      }
      if (games.some(isMisread)) source.sample ??= await sampleOf(source.file.slice(source.bytesRead, next?.offset));

      source.added += added;
      source.merged += fresh.length - added;
      source.misread += games.filter((game) => "record" in game && isMisread(game)).length;
      for (const game of fresh) source.taken.push(nameOf(game));
      for (const { line, notes } of fresh) for (const text of notes) source.notes.push({ line, text });
      for (const game of games) if ("error" in game) source.bad.push({ ...game, text: game.error });
      source.place = next ?? null;
      if (added > 0) askToPersist();
      this.#changed();
    }
  }
}

/** @param {{ line: number, record: GameRecord }} game */
function nameOf({ line, record }) {
  return hashOf(`${line} ${record.turns}`);
}
