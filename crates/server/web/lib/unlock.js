import { HostError } from "../host/error.js";
import { toast } from "./controls.js";
import { t } from "./messages.js";

/**
 * Fetches a game or a room with the best token at hand: that of a private link, or else one that this
 * browser holds. With none that fits, the visitor watches.
 *
 * @template {{ id: string }} Found
 * @param {object} how
 * @param {string} how.id
 * @param {(key: import("../host/types.js").Key) => Promise<Found>} how.fetch
 * @param {(found: Found) => boolean} how.opens Whether the token that was sent counts here.
 * @param {(found: Found) => ({ token: string } | undefined)[]} how.tokens
 * @returns {Promise<{ found: Found, key: import("../host/types.js").Key }>}
 */
export async function openWithKey({ id: asked, fetch, opens, tokens }) {
  // The token is in the fragment, which browsers never send.
  const linked = new URLSearchParams(location.hash.slice(1)).get("key")?.replace(/[^\w-]/g, "");
  const watched = await fetch({ id: asked });
  const { id } = watched;
  for (const token of new Set([linked, ...tokens(watched).map((entry) => entry?.token)])) {
    if (!token) continue;
    const found = await fetch({ id, token }).catch((error) => {
      if (error instanceof HostError && error.status === 401) return watched;
      throw error;
    });
    // Left in the address bar, the token would go to anyone who is sent this page's address.
    if (token === linked) history.replaceState(null, "", location.pathname);
    if (opens(found)) return { found, key: { id, token } };
    if (token === linked) setTimeout(() => toast(t("share.bad-key")), 500);
  }
  return { found: watched, key: { id } };
}
