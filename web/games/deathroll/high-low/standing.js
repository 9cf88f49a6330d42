/** How the rolls stand at one moment of the show, which may be a little behind the table. */

/** @import { FriendlyRoll as Roll, Table } from "api" */

/**
 * @typedef {object} Standing
 * @property {Roll[]} rolls those of the first round that have been shown
 * @property {Roll[]} high those of them that are still in for highest
 * @property {Roll[]} low
 * @property {number} gold
 */

/** @param {Table} table */
export const rollsOf = ({ deathroll }) => deathroll?.rolls ?? [];

/**
 * @param {Roll[]} rolls
 * @returns {Standing}
 */
export function standingOf(rolls) {
  const values = rolls.map(({ value }) => value);
  const [high, low] = [Math.max(...values), Math.min(...values)].map((end) =>
    rolls.filter(({ value }) => value === end),
  );
  return { rolls, high, low, gold: rolls.length ? high[0].value - low[0].value : 0 };
}

/**
 * With only those at each end who came through that many roll-offs.
 * @param {Table} table an ended one, with a winner
 * @param {number} rounds
 * @returns {Standing}
 */
export function afterRollOffs(table, rounds) {
  const { high, low, ...rest } = standingOf(rollsOf(table));
  const { roll_offs = [], winner, payer } = table.high_low ?? {};
  const left = [winner, payer, ...(roll_offs[rounds] ?? []).map(({ seat }) => seat)];
  const isLeft = (/** @type {Roll} */ { seat }) => left.includes(seat);
  return { ...rest, high: high.filter(isLeft), low: low.filter(isLeft) };
}

/**
 * The seats whose rolls have yet to be shown.
 * @type {(table: Table, standing: Standing) => number[]}
 */
export const unrolled = ({ seats }, { rolls }) =>
  [...seats.keys()].filter((seat) => !seats[seat].former && !rolls.some((roll) => roll.seat === seat));

/**
 * While all are level, nobody is at either end.
 * @type {(standing: Standing, seat: number) => "high" | "low" | undefined}
 */
export function endOf(standing, seat) {
  if (!standing.gold) return undefined;
  return /** @type {const} */ (["high", "low"]).find((end) => standing[end].some((roll) => roll.seat === seat));
}
