/** The end of high-low: who pays whom, everybody's roll, and the roll-offs. */

import { h, playerName } from "../../../shell/dom.js";
import { figure } from "../../../shell/format.js";
import { face } from "../../../tables/faces.js";
import { nameOf, ordinal, soleSeat } from "../../../tables/seats.js";
import { crowned } from "../crowd/results.js";
import { call } from "./calls.js";
import { tellings } from "./share.js";
import { afterRollOffs, endOf, rollsOf, standingOf } from "./standing.js";
import { rollsAtTheEnds, verdict } from "./words.js";

/** @import { Table } from "api" */

const MOST_FACES = 3;

/** @type {import("../crowd/results.js").Ending} */
export const ending = {
  picture(table) {
    const { high, low } = ends(table);
    const portrait = (/** @type {{ seat: number }} */ { seat }) => face(table.seats[seat]);
    if (!table.high_low?.gold) return h("div", { class: "payout level" }, high.slice(0, MOST_FACES).map(portrait));
    const coins = Array.from({ length: 3 }, () => h("i", { class: "coin" }));
    const payer = h("div", { class: "payer", "data-mood": "glum" }, portrait(low[0]));
    return h("div", { class: "payout" }, payer, coins, crowned(table.seats[high[0].seat]));
  },

  headline(table) {
    const { high, low, rolls } = ends(table);
    const won = table.seats[high[0].seat].won;
    const own = rolls.find(({ seat }) => seat === soleSeat(table) && ![high[0].seat, low[0].seat].includes(seat));
    const place = own && won && table.seats[own.seat].place;
    return [
      h("h2", {}, verdict(table)),
      h(
        "p",
        {},
        !!won && [h("b", {}, `${figure(won)} gold`), ": "],
        `${rollsAtTheEnds(table)}.`,
        !!place && ` You came ${ordinal(place)} of ${rolls.length}, with ${figure(own.value)}.`,
      ),
    ];
  },

  lastWord: (table) => call(table.high_low?.gold ? "paid" : "even", table.seats[ends(table).low[0].seat].name),
  scoreOf: (table, seat) => rollsOf(table).find((roll) => roll.seat === seat)?.value,
  tellings,

  finalBoard(table) {
    const rounds = table.high_low?.roll_offs ?? [];
    const first = standingOf(rollsOf(table));
    const contest = (/** @type {"high" | "low"} */ end) => {
      const rivals = rounds.map((rolls) => rolls.filter(({ seat }) => endOf(first, seat) === end));
      const items = rivals.flatMap((rolls) => (rolls.length ? h("li", {}, listOf(table, rolls)) : []));
      return items.length ? [h("h3", {}, `For ${end}est`), h("ol", {}, items)] : [];
    };
    if (!rounds.length) return null;
    return h("div", { class: "roll-offs" }, h("h2", {}, "Roll-offs"), contest("high"), contest("low"));
  },
};

/** @param {Table} table */
const ends = (table) => (table.high_low?.gold ? afterRollOffs(table, Infinity) : standingOf(rollsOf(table)));

/** @type {(table: Table, rolls: import("api").FriendlyRoll[]) => (Node | string)[]} */
const listOf = (table, rolls) =>
  rolls
    .toSorted((one, other) => other.value - one.value)
    .flatMap(({ seat, value }, at) => [at ? ", " : "", playerName(nameOf(table, seat)), `\u00a0${figure(value)}`]);
