/** High-low's result in words. */

import { playerName } from "../../../shell/dom.js";
import { figure } from "../../../shell/format.js";
import { nameOf } from "../../../tables/seats.js";
import { does } from "../crowd/pieces.js";
import { rollsOf, standingOf } from "./standing.js";

/** @type {(table: import("api").Table, seat: number) => HTMLElement | string} */
export function objectOf(table, seat) {
  const name = nameOf(table, seat);
  return name === "You" ? "you" : playerName(name);
}

/**
 * "Bo pays you"
 * @param {import("api").Table} table an ended one
 */
export function verdict(table) {
  const { winner = null, payer = null } = table.high_low ?? {};
  if (winner === null || payer === null) return ["Nobody pays"];
  return [...does(table, payer, "pay ", "pays "), objectOf(table, winner)];
}

/**
 * "97 against 4, after a roll-off"
 * @param {import("api").Table} table an ended one
 */
export function rollsAtTheEnds(table) {
  const { high, low, gold } = standingOf(rollsOf(table));
  if (!gold) return `Everybody rolled ${figure(high[0].value)}`;
  const rounds = table.high_low?.roll_offs.length;
  const after = rounds ? `, after ${rounds > 1 ? `${rounds} roll-offs` : "a roll-off"}` : "";
  return `${figure(high[0].value)} against ${figure(low[0].value)}${after}`;
}
