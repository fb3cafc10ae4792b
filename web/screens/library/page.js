/** The library: a person's imported games, their own, and their analyses. */
import { HostError } from "../../host/error.js";
import { host } from "../../host/index.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { navigate } from "../../shell/router.js";
import { caughtUp } from "../../shell/sync.js";
import { persistenceNote } from "../offline/persistence.js";
import { recordReader } from "../study/import.js";
import { turnsOf } from "../study/words.js";
import { currentIntake } from "./intake.js";
import { Listing } from "./listing.js";
import { addOwnGames } from "./own-games.js";
import { intakeReport } from "./report.js";
import { whenLibraryChanges } from "./store.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function libraryPage(page) {
  const { query, signal } = page;
  const spec = query.get("game");
  const [position] = await Promise.all([
    spec ? host.position(spec, turnsOf(query), { steps: false }) : undefined,
    caughtUp(),
  ]);
  const [intake, list] = [currentIntake(), new Listing(page, position)];
  const [note] = await Promise.all([persistenceNote(t("library.may-clear")), list.load()]);
  const report = intakeReport(intake, signal);
  const reader = recordReader(signal, (path) => {
    if (path !== "library") return navigate(path);
    adding.open = false;
    report.focus();
  });
  const isOpen = list.isEmpty && intake.sources.length === 0;
  const adding = h("details", { class: "adding", open: isOpen }, h("summary", {}, t("library.add")), reader);
  const kept = h(
    "section",
    { class: "shelf keeping" },
    h("h2", {}, t("library.keeping")),
    h("p", {}, t("library.not-in-backup"), " ", t(host.online ? "library.synced" : "library.in-backup")),
    note,
  );
  const title = t("nav.library");
  page.show(title, h("div", { class: "sheet library" }, h("h1", {}, title), adding, report, list.element, kept));
  if (intake.sources.length > 0) report.focus({ preventScroll: true });

  // Sorting the list again after every piece of a file would slow the reading down.
  const reload = () => intake.running || list.load();
  whenLibraryChanges(reload, signal);
  intake.addEventListener("change", reload, { signal });
  addEventListener("quadrille-progress", reload, { signal });
  // Without the host, the copies that are there will do.
  addOwnGames().catch((error) => error instanceof HostError || list.fail(error));
}
