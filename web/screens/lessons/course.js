/** How far this device has come in the lessons. */
import { recallAll, remember } from "../../lib/storage.js";

/** The names of the steps that have been done on this device. */
export function stepsDone() {
  return Object.keys(recallAll("lessons"));
}

/** @param {import("../../host/types.js").LessonStep} step */
export function markDone({ name }) {
  remember(`lessons/${name}`, true);
}
