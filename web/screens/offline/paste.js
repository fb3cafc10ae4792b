import { HostError } from "../../host/error.js";
import { field, form, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { navigate } from "../../shell/router.js";

/**
 * A field for a friend's link. An installed app needs one, since phones often open links in the browser instead.
 *
 * @param {string} label
 */
export function pasteForm(label) {
  const input = h("input", { type: "text", required: true, autocomplete: "off", spellcheck: "false" });
  const open = () => {
    const path = input.value.match(/link\/[\w-]+/);
    if (!path) throw new HostError("bad-link", 422);
    navigate(path[0]);
  };
  return form("row link-row", open, field(label, input), submitButton(t("link.open")));
}
