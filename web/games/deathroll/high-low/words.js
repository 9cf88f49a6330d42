/** High-low's result in words. */

import { playerName } from "../../../shell/dom.js";
import { nameOf } from "../../../tables/seats.js";
import { does } from "../crowd/pieces.js";

/**
 * "Bo pays you"
 * @param {import("api").Table} table an ended one
 */
export function verdict(table) {
  const { winner = null, payer = null } = table.high_low ?? {};
  if (winner === null || payer === null) return ["Nobody pays"];
  const payee = nameOf(table, winner);
  return [...does(table, payer, "pay ", "pays "), payee === "You" ? "you" : playerName(payee)];
}
