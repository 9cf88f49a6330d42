/** Words that Deathroll's formats share. */

import { figure } from "../../shell/format.js";

/** `+1,200`, `−100` or `0` */
export const signed = (/** @type {number} */ gold) =>
  `${gold > 0 ? "+" : gold < 0 ? "−" : ""}${figure(Math.abs(gold))}`;

/**
 * What taking a seat agrees to.
 * @param {import("../../tables/types.js").Table} table
 */
export function terms({ format, wager, start }) {
  const [rolling, gold] = [`from 1 to the last roll, starting at ${figure(start ?? wager)}`, `${figure(wager)} gold`];
  if (format === "circle")
    return `A circle. Roll in turn, ${rolling}. A 1 puts you out. The last one in takes ${gold} from each of the others.`;
  if (format === "bracket")
    return `A knockout bracket. Duellists roll ${rolling}, and a 1 loses. The champion takes ${gold} from each of the others.`;
  return `Roll in turn, ${rolling}. Whoever rolls a 1 pays ${gold}.`;
}
