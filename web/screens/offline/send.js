/** Handing a game to a friend. */
import { host } from "../../host/index.js";
import { consult } from "../../host/offline/games.js";
import { read, rules } from "../../host/offline/module.js";
import { button, dialog } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { linkField } from "../../shell/share.js";
import { packLink } from "./link-format.js";
import { pasteForm } from "./paste.js";

/** @param {import("../../host/server.js").Game} game */
export async function sendLink({ id, status }) {
  const url = host.address(`link/${await packLink(read(consult(await rules(), id, "link")))}`);
  // Closing the system's sheet is a rejection too, and the field is there to fall back on.
  const share = () => navigator.share({ url }).catch(() => {});
  dialog(
    t("link.send-title"),
    h("p", {}, status.over ? t("link.send-result") : t("link.send-help")),
    "share" in navigator && button({ label: t("link.share"), icon: "link", primary: true, run: share }),
    linkField(url, t("share.link")),
    !status.over && pasteForm(t("link.answer")),
  );
}
