/** The parts that a circle and a bracket both draw. */

import { h, playerName } from "../../../shell/dom.js";
import { face } from "../../../tables/faces.js";
import { nameOf, presence } from "../../../tables/seats.js";

/** @import { Table } from "api" */
/** @import { Moment } from "./moment.js" */
/** @import { MakeView } from "../../contract.js" */

/**
 * @typedef {object} CrowdFormat
 * @property {(die: HTMLElement, signal: AbortSignal) => Board} createBoard
 * @property {URL} sheet
 * @property {import("./calls.js").Occasion} opening Grix's call at the draw
 * @property {{ label: string, roomy: boolean }} overview the dialog that has the board in full
 * @property {((table: Table, moment: Moment) => HTMLElement) | null} finalBoard for under the results
 * @property {import("../../contract.js").Proof} proof
 */

/** @typedef {(format: CrowdFormat, ...view: Parameters<MakeView>) => ReturnType<MakeView>} MakeCrowdView */

/**
 * What a format puts on the table.
 * @typedef {object} Board
 * @property {HTMLElement} players those whom the next roll concerns
 * @property {HTMLElement} whole everybody
 * @property {(table: Table, moment: Moment) => void} draw
 * @property {(table: Table, moment: Moment) => string} title
 * @property {(table: Table, moment: Moment, seat: number) => import("../../../shell/dom.js").Child[]} outlook for a seat
 *   that is still in, and is not to roll
 * @property {(table: Table, moment: Moment) => number[]} duellists
 * @property {(table: Table, moment: Moment) => HTMLElement} inFull everybody by name, for a dialog
 */

/**
 * A seat's face and name under a word such as "Next".
 * @param {Table} table
 * @param {number | null | undefined} seat
 * @param {string} label
 * @param {{ rolling?: boolean, beaten?: boolean }} [state]
 */
export function plate(table, seat, label, { rolling = false, beaten = false } = {}) {
  if (seat === null || seat === undefined) return h("div", { class: "crowd-plate" });
  return h(
    "div",
    { class: "crowd-plate", "data-rolling": rolling, "data-mood": beaten && "glum" },
    h("div", { class: "portrait" }, face(table.seats[seat]), presence(table, table.seats[seat])),
    h("p", {}, h("small", {}, label), " ", playerName(nameOf(table, seat))),
  );
}

/**
 * "You roll", but "Ann rolls".
 * @param {Table} table
 * @param {number} seat
 * @param {string} yours
 * @param {string} [theirs]
 */
export function does(table, seat, yours, theirs = `${yours}s`) {
  const name = nameOf(table, seat);
  return name === "You" ? [`You ${yours}`] : [playerName(name), ` ${theirs}`];
}
