/** Hints for a first run. Each one shows until the player has acted on it. */

import { readLocal, writeLocal } from "../shell/storage.js";

/** @import { Run } from "api" */

/** @type {[name: string, fits: (run: Run) => boolean, hint: string][]} */
const HINTS = [
  ["stake", (run) => run.allowed.includes("stake"), "Pick a stake. The rolls start from it."],
  ["roll", (run) => run.allowed.includes("roll"), "Each roll caps the next. Roll a 1 and you pay."],
  ["loaded", (run) => run.allowed.includes("roll-loaded"), "Once a run: the red die can't roll a 1."],
  ["leave", (run) => run.allowed.includes("cash-out") && run.version > 0, "Go again, or cash out: gold is your score."],
];

/** @param {Run} run */
function nextHint(run) {
  const learnt = readLocal("hints");
  return HINTS.find(([name, fits]) => !learnt[name] && fits(run));
}

/** @param {Run} run */
export const hintFor = (run) => nextHint(run)?.[2] ?? null;

/** @param {Run} run as it stood when the player moved */
export function dismissHint(run) {
  const [name] = nextHint(run) ?? [];
  if (name) writeLocal("hints", { ...readLocal("hints"), [name]: true });
}
