/** You: a person's name, who else uses the device, their other devices, and all that is stored about them. */
import { host } from "../../host/index.js";
import { button, field, form, menu, submitButton, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { download } from "../../lib/download.js";
import { t } from "../../lib/messages.js";
import { changeSettings } from "../../lib/settings.js";
import { otherPeople } from "../../shell/chooser.js";
import { ensurePerson, forgetMe, isBlank, labelOf, me } from "../../shell/person.js";
import { navigate } from "../../shell/router.js";
import { caughtUp, syncNow } from "../../shell/sync.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function mePage(page) {
  await caughtUp();
  const again = () => navigate("me", { replace: true });
  const { panel, everything } = host.online
    ? { panel: (await import("./devices.js")).devicesPanel, everything: fromServer }
    : await import("../offline/device.js").then(({ backupPanel, backup }) => ({
        panel: backupPanel,
        everything: backup,
      }));
  const [ratings, blocked] = host.online ? await amongOthers() : [];
  const input = h("input", { type: "text", maxlength: 40, autocomplete: "nickname", value: me().name });
  const rename = () => {
    changeSettings({ name: input.value.trim() });
    again();
    toast(t("me.saved"));
  };
  const others = otherPeople().map(button);
  const save = async () => download(await everything(), host.online ? "quadrille-me.json" : "quadrille-backup.json");

  const panels = [
    titled(
      labelOf(me()),
      form("row link-row", rename, field(t("me.name"), input), submitButton(t("me.save"))),
      h(
        "p",
        { class: "row" },
        button({ label: t("nav.games"), icon: "book", href: "games" }),
        host.online && button({ label: t("club.clubs"), icon: "people", href: "clubs" }),
      ),
    ),
    ratings && titled(t("ratings.title"), ...ratings),
    blocked,
    others.length > 0 && titled(t("who.switch"), h("p", {}, t("me.shared-help")), h("div", { class: "row" }, others)),
    titled(host.online ? t("me.devices") : t("device.backups"), ...(await panel(again))),
    !isBlank() &&
      titled(
        t("me.data"),
        h("p", {}, t("me.data-help")),
        h(
          "div",
          { class: "row" },
          button({ label: t("me.download"), icon: "download", run: save }),
          button({ label: t("me.delete"), icon: "close", run: askToDelete }),
        ),
      ),
  ];
  const title = t("me.title");
  page.show(title, h("div", { class: "sheet me" }, h("h1", {}, title), h("div", { class: "pair" }, panels)));
}

/**
 * @param {string} title
 * @param {...import("../../lib/dom.js").Child} content
 */
function titled(title, ...content) {
  return h("section", { class: "panel" }, h("h2", {}, title), content);
}

/** What only a server knows. The rest of the page works while it cannot be reached. */
async function amongOthers() {
  const [{ ratingsPanel }, { blockedList }, { quietly }] = await Promise.all([
    import("../ratings/own.js"),
    import("../lobby/blocked.js"),
    import("../lobby/calls.js"),
  ]);
  return /** @type {const} */ ([await ratingsPanel().catch(quietly), blockedList()]);
}

async function fromServer() {
  const token = await ensurePerson();
  await syncNow();
  return host.myFile(token, "export");
}

function askToDelete() {
  const run = async () => {
    const { token } = me();
    // A repeated request finds them gone.
    if (token) await host.deleteMe(token).catch((error) => error.code === "bad-token" || Promise.reject(error));
    forgetMe();
    navigate("");
    toast(t("common.deleted"));
  };
  const help = host.online ? t("me.delete-help") : t("device.delete-all");
  menu(t("me.delete"), [{ label: t("me.delete-yes"), run }, { label: t("common.cancel") }], help);
}
