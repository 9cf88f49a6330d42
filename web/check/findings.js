/** The steps of a check, each passed, failed, or beyond what this browser knows. */

import { count, figure } from "../shell/format.js";

/** @import { Run } from "api" */
/** @typedef {{ commitment?: string, seed?: string, sent?: boolean }} Seen what the table kept from before the first stake */
/** @typedef {{ state: "passed" | "failed" | "unchecked", claim: string, detail: string, value?: string }} Finding */

export const rollsIn = (/** @type {Run} */ run) => run.duels.flatMap((duel) => duel.rolls).length;

/**
 * What can be checked without the key.
 * @param {Run} run
 * @param {Seen} seen
 * @param {import("api").Day | null} day
 * @returns {Finding[]}
 */
export function beforehand({ fair: { commitment, seed }, duels }, seen, day) {
  const findings = [
    finding("Sealed before the first stake", seen.commitment ? seen.commitment === commitment : null, commitment, {
      passed: "This browser saw this commitment then:",
      failed: `This browser saw ${seen.commitment} then, but the run now has another commitment.`,
      unchecked: "This browser was not there. Compare the commitment with the one that the table showed:",
    }),
  ];
  // A stake whose reply was lost is not marked as sent, but the run has its seed.
  const sent = (seen.sent || (seed !== "" && seen.seed === seed)) && duels.length > 0;
  if (sent || seed)
    findings.push(
      finding(`${sent ? "Your" : "The player's"} seed was used`, sent ? seen.seed === seed : null, seed, {
        passed: "It went in after the sealing, so the house could not pick a key to suit it.",
        failed: `This browser sent the seed "${seen.seed}", but the run has another.`,
        unchecked: "This browser did not send it. The run says that it was:",
      }),
    );
  if (day)
    findings.push(
      finding("Everybody had these dice", day.commitment === commitment, "", {
        passed: "The commitment is the one published for the day.",
        failed: "The commitment is not the one published for the day.",
      }),
    );
  return findings;
}

/**
 * @param {Run} run
 * @param {import("./verifier.js").Difference | null} difference
 */
export function afterwards(run, difference) {
  // Rolls and payments are checked duel by duel, so a difference in either stops both.
  const holds = (/** @type {string} */ part) => (!difference ? true : difference.part === part ? false : null);
  const otherwise = { failed: difference?.message, unchecked: "The check stops at the first difference." };
  return [
    finding("The key fits the seal", difference?.part !== "key", run.fair.key ?? "", {
      passed: "The commitment is the SHA-256 of this key:",
      ...otherwise,
    }),
    finding("Every roll comes from the key", holds("rolls"), "", {
      passed: `${count(rollsIn(run), "roll")}, worked out again from the key.`,
      ...otherwise,
    }),
    finding("The gold adds up", holds("purse"), "", {
      passed: `The stakes won and lost leave ${figure(run.gold)} gold.`,
      ...otherwise,
    }),
  ];
}

/**
 * @param {string} claim
 * @param {boolean | null} holds null if there is no telling
 * @param {string} value
 * @param {Partial<Record<Finding["state"], string>>} details
 * @returns {Finding}
 */
function finding(claim, holds, value, details) {
  const state = holds === null ? "unchecked" : holds ? "passed" : "failed";
  return { state, claim, value, detail: details[state] ?? "" };
}
