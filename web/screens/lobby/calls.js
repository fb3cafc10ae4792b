/** Calling the server as this tab's person. */
import { HostError } from "../../host/error.js";
import { pause } from "../../lib/dom.js";
import { profile } from "../../lib/storage.js";
import { ensurePerson, me, noteRefusal } from "../../shell/person.js";
import { syncNow } from "../../shell/sync.js";

const AGAIN_MS = 1500;

/**
 * The token to act with. Others are about to see this person, so the server is told their latest name first.
 *
 * @param {string} [whose]
 */
export async function introduced(whose = profile) {
  await ensurePerson(whose);
  await syncNow(whose).catch(quietly);
  // The sync may have found the first token revoked.
  return ensurePerson(whose);
}

/**
 * Looks at something, with a token if there is one. Nobody becomes a person by looking.
 *
 * @template Answer
 * @param {(token?: string) => Promise<Answer>} ask
 * @returns {Promise<Answer>}
 */
export function look(ask) {
  const { token, profile: whose } = me();
  return ask(token).catch((error) => (token && noteRefusal(error, whose, token) ? look(ask) : Promise.reject(error)));
}

/**
 * Repeats a request through outages, until it is answered, refused or no longer wanted.
 *
 * @template Answer
 * @param {() => Promise<Answer>} request
 * @param {AbortSignal} signal
 * @param {(error: HostError) => void} [failed] Told of each failure that may pass.
 * @returns {Promise<Answer>}
 */
export async function persist(request, signal, failed) {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof HostError && error.passing) || signal.aborted) throw error;
      failed?.(error);
      await pause(AGAIN_MS);
      if (signal.aborted) throw error;
    }
  }
}

/**
 * Does something every so often while the page is open and in sight.
 *
 * @param {number} milliseconds
 * @param {() => Promise<unknown>} work
 * @param {AbortSignal} signal
 */
export async function keepUp(milliseconds, work, signal) {
  for (;;) {
    await pause(milliseconds);
    await inSight(signal);
    if (signal.aborted) return;
    await work().catch(quietly);
  }
}

/** @param {AbortSignal} signal Ends the wait too. */
export function inSight(signal) {
  if (!document.hidden || signal.aborted) return;
  return new Promise((done) => {
    document.addEventListener("visibilitychange", done, { once: true, signal });
    signal.addEventListener("abort", done);
  });
}

/**
 * For a request that a page can do without.
 *
 * @param {unknown} error
 */
export function quietly(error) {
  if (!(error instanceof HostError)) throw error;
  return null;
}
