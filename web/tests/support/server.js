/** A real `quadrille serve` on loopback, with a database of its own. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { SCHOOL_HOST } from "./browser.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export const BINARY =
  process.env.QUADRILLE_BINARY ??
  join(ROOT, "target", "debug", process.platform === "win32" ? "quadrille.exe" : "quadrille");

export class Server {
  port = 0;
  #folder = mkdtempSync(join(tmpdir(), "quadrille-test-"));
  #flags;
  #process;

  /** @param {string[]} flags More flags for `quadrille serve`. */
  constructor(flags = []) {
    this.#flags = flags;
  }

  /** Starts it, or starts it again on the same port and database. */
  async start() {
    if (!existsSync(BINARY)) throw new Error(`${BINARY} is missing: run "cargo build", or set QUADRILLE_BINARY`);
    const place = ["--listen", `127.0.0.1:${this.port}`, "--database", join(this.#folder, "games.db")];
    const usual = ["--allow-host", SCHOOL_HOST, "--engine-time", "100", "--log", "warn"];
    this.#process = spawn(BINARY, ["serve", ...place, ...usual, ...this.#flags]);
    let log = "";
    this.#process.stderr.on("data", (text) => {
      log += text;
    });
    for await (const line of createInterface(this.#process.stdout)) {
      this.port = Number(line.match(/http:\/\/127\.0\.0\.1:(\d+)/)?.[1] ?? 0);
      if (this.port) return;
    }
    throw new Error(`the server did not start: ${log}`);
  }

  /** Ends it without warning, as a power cut would. */
  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  /**
   * Calls a route, with POST if there is a body, and throws unless it succeeds.
   *
   * @param {string} path Such as `api/games`.
   * @param {object} [body]
   * @param {string} [token]
   */
  async call(path, body, token) {
    const response = await fetch(`http://127.0.0.1:${this.port}/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { Connection: "close", ...(token && { Authorization: `Bearer ${token}` }) },
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  /**
   * A game for one device, with some turns played. `path` is its private link.
   *
   * @param {string} game A spec.
   * @param {string} [after] Turns, with spaces between them.
   * @param {object} [more] More fields for `POST /api/games`.
   */
  async game(game, after = "", more = {}) {
    const { id, token } = await this.call("api/games", { game, seats: ["me", "me"], ...more });
    for (const [ply, turn] of after.split(" ").filter(Boolean).entries()) {
      await this.call(`api/games/${id}/turns`, { ply, turn }, token);
    }
    return { id, token, path: `g/${id}#key=${token}` };
  }
}
