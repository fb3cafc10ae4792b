/** Leads to a library's game on the analysis board. */
import { HostError } from "../../host/error.js";
import { navigate } from "../../shell/router.js";
import { lend, studyPath } from "../study/shelf.js";
import { recordOf } from "./games.js";

/** @param {import("../../shell/router.js").Page} page */
export default async function openGame({ params, query, signal }) {
  const record = /^\d+$/.test(params.id) && (await recordOf(Number(params.id)));
  if (!record) throw new HostError("not-found", 404);
  const turns = record.turns.slice(0, Number(query.get("ply") ?? Infinity));
  const more = query.has("explore") ? "&explore=" : "";
  if (!signal.aborted) navigate(studyPath(lend(record), turns) + more, { replace: true });
}
