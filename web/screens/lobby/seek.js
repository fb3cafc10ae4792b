/**
 * Keeping a live challenge open for as long as its maker waits.
 *
 * @import { HostError } from "../../host/error.js"
 * @import { Challenge, NewChallenge } from "../../host/types.js"
 */
import * as lobby from "../../host/lobby.js";
import { randomHex } from "../../shell/person.js";
import { inSight, persist, quietly } from "./calls.js";

/**
 * Gives the challenge as it ended. Even one that was stopped may have been taken just before. One that lapses while
 * the phone sleeps or the network is down is made again.
 *
 * @param {string} token
 * @param {NewChallenge} request
 * @param {AbortSignal} signal Withdraws it.
 * @param {(error: HostError | null) => void} troubled Told when the server cannot be reached, and when it can.
 * @returns {Promise<Challenge | null>} Null if it was stopped and the server says no more.
 */
export async function seek(token, request, signal, troubled) {
  /** @type {Promise<null>} */
  const stopped = new Promise((done) => signal.addEventListener("abort", () => done(null)));
  let isTroubled = false;
  /** @type {typeof troubled} */
  const report = (error) => {
    isTroubled = error !== null;
    troubled(error);
  };
  /** @param {() => Promise<Challenge>} call */
  const ask = (call) =>
    persist(call, signal, report).catch((error) => (signal.aborted ? quietly(error) : Promise.reject(error)));

  while (!signal.aborted) {
    const id = randomHex(12);
    let challenge = await ask(() => lobby.post(token, { ...request, id, waits: true }));
    while (challenge?.state === "open" && !signal.aborted) {
      report(null);
      // A wait would be slow to show that the server is back.
      challenge = await Promise.race([ask(() => (isTroubled ? lobby.challenge : lobby.wait)(token, id)), stopped]);
    }
    if (!challenge || challenge.state === "open") {
      await lobby.withdraw(token, id).catch(quietly);
      return lobby.challenge(token, id).catch(quietly);
    }
    if (challenge.state !== "lapsed") return challenge;
    await inSight(signal);
  }
  return null;
}
