/** The steps of a check, each passed, failed, or beyond what this browser knows. */

import { count, figure } from "../shell/format.js";

/** @import { Run } from "api" */
/**
 * What the table kept from before the first stake.
 * @typedef {object} Seen
 * @property {string} [commitment]
 * @property {string} [seed] for the next stake to send. Any tab can change it, so it is no evidence
 * @property {string[]} [tried] every seed that went with a stake, answered or not
 * @property {string} [taken] the seed of the stake that the server accepted
 * @property {boolean} [sent] from earlier versions: a seed was accepted, and `seed` may have changed since
 */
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
      unchecked: "This browser has no note of it. Compare the commitment with the one that the table showed:",
    }),
  ];
  const aboutSeed = duels.length > 0 && seedFinding(seed, seen);
  if (aboutSeed) findings.push(aboutSeed);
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
 * @param {string} seed the run's
 * @param {Seen} seen
 */
function seedFinding(seed, { seed: own, tried = [], taken, sent }) {
  const sentFromHere = tried.includes(seed) || (own === seed && (sent || seed !== ""));
  const holds = taken === undefined ? sentFromHere || null : taken === seed;
  const doubt = sent
    ? `This browser noted the seed "${own}". That is in order only if you changed it in another tab after the first stake.`
    : tried.length > 0 &&
      `This browser sent the seed "${tried.at(-1)}", and never heard that it was taken. That is in order only if the first stake came from another tab or device.`;
  if (holds === null && !seed && !doubt) return null;
  return finding(`${holds === null ? "The player's" : "Your"} seed was used`, holds, seed, {
    passed: "It went in after the sealing, so the house could not pick a key to suit it.",
    failed: `This browser sent the seed "${taken}", but the run has another.`,
    unchecked: `${doubt || "This browser has no note of sending one."} ${seed ? "The run's seed is:" : "The run has no seed."}`,
  });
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
