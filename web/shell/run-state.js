/** Values derived from a run as the server sent it. */

/** @import { Duel, Run } from "api" */

/** @param {Run} run */
export const duelOn = (run) => run.duels.find((duel) => !duel.winner);

/**
 * The number that the next roll is from.
 * @param {Duel} duel
 */
export const showing = (duel) => duel.rolls.at(-1)?.value ?? duel.stake;

/**
 * The purse at sit-down, and after each duel.
 * @param {Run} run
 */
export function purses({ duels, gold }) {
  const after = duels.map((duel) => duel.gold_after ?? gold);
  if (duels.length === 0) return [gold];
  return [after[0] + (duels[0].winner === "player" ? -duels[0].stake : duels[0].stake), ...after];
}

/** @param {Run} run */
export const hasGoneAllIn = (run) => purses(run).some((gold, place) => run.duels[place]?.stake === gold);
