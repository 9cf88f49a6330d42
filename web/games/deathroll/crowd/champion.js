/** How a circle or a bracket ends: with a champion, who takes every stake. */

import { h } from "../../../shell/dom.js";
import { figure } from "../../../shell/format.js";
import { ordinal, soleSeat } from "../../../tables/seats.js";
import { byPlaces } from "../share.js";
import { call } from "./calls.js";
import { present } from "./moment.js";
import { does } from "./pieces.js";
import { crowned } from "./results.js";

/** @import { Table } from "api" */

/**
 * @param {import("./pieces.js").CrowdFormat} format
 * @returns {import("./results.js").Ending}
 */
export const championEnding = ({ finalBoard }) => ({
  picture: (table) => crowned(table.seats[championOf(table)]),
  headline,
  lastWord: (table) => call("champion", table.seats[championOf(table)].name),
  finalBoard: (table) => finalBoard?.(table, present(table)) ?? null,
  tellings: byPlaces,
});

/** @param {Table} table */
const championOf = ({ crowd }) => crowd?.champion ?? 0;

/** @param {Table} table */
function headline(table) {
  const [champion, sole] = [championOf(table), soleSeat(table)];
  const place = sole === null || sole === champion ? null : table.seats[sole].place;
  return [
    h("h2", {}, does(table, champion, "are the champion", "is the champion")),
    h(
      "p",
      {},
      h("b", {}, `${figure(table.seats[champion].won ?? 0)} gold`),
      table.crowd?.order.length === 2 ? " won." : `, ${figure(table.wager)} from each of the others.`,
      place && ` You came ${ordinal(place)} of ${table.crowd?.order.length}.`,
    ),
  ];
}
