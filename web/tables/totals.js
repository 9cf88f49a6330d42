/** A table's running totals, and the payments that would settle them. */

import { fill, h, playerName, spoken } from "../shell/dom.js";
import { figure, signed } from "../shell/format.js";
import { face } from "./faces.js";
import { departure, isOwn, nameOf, ordinal } from "./seats.js";

/** @import { Table } from "api" */

/**
 * Two panels. After a game the totals go by place, and otherwise from the highest down.
 * @param {HTMLElement} pointer the way to the guild's ledger, which stands in for the payments where games count
 * @param {(table: Table, seat: number) => number | undefined} [scoreOf] what placed a seat, where a number did
 */
export function createTotals(pointer, scoreOf) {
  const heading = h("h2");
  const totals = h("ol", { class: "table-totals" });
  const payments = h("ul", { class: "table-payments" });
  let drawn = "";
  return {
    panels: [
      h("section", { class: "panel" }, heading, totals),
      h("section", { class: "panel" }, h("h2", {}, "Settling up"), payments, pointer),
    ],

    /** @param {Table} table */
    draw(table) {
      const rows = table.seats.map(({ connected, seed, ...shown }) => shown);
      const look = JSON.stringify([rows, table.waiting, table.counted]);
      if (look === drawn) return;
      drawn = look;
      const placed = table.seats.some((seat) => seat.place);
      fill(heading, placed ? "Places and totals" : "Totals");
      fill(totals, totalsOf(table, placed, scoreOf));
      const figures = table.seats.map(({ chips }) => signed(chips - table.stack).length);
      totals.style.setProperty("--figures", String(Math.max(...figures)));
      fill(payments, paymentsOf(table));
      payments.hidden = table.counted;
    },
  };
}

/** @type {(table: Table, placed: boolean, scoreOf: Parameters<typeof createTotals>[1]) => HTMLElement[]} */
function totalsOf(table, placed, scoreOf) {
  const { seats, stack } = table;
  const rank = (/** @type {number} */ at) => seats[at].place ?? seats.length + 1;
  const order = [...seats.keys()].toSorted(
    (one, other) => rank(one) - rank(other) || seats[other].chips - seats[one].chips,
  );
  return order.flatMap((at) => {
    const seat = seats[at];
    const note = departure(table, seat) || (seat.away && "Away") || (seat.wants_rematch && "Wants a rematch");
    const total = seat.chips - stack;
    const score = scoreOf?.(table, at);
    if (!placed && !total) return [];
    return h(
      "li",
      { class: isOwn(table, seat) && "own", "data-mood": seat.place === 1 && "glad" },
      placed && h("b", {}, seat.place ? ordinal(seat.place) : spoken("Did not play")),
      face(seat),
      h("div", {}, playerName(nameOf(table, at)), note && h("small", {}, note)),
      scoreOf && h("span", { class: "seat-score" }, !!score && [spoken(" rolled "), figure(score)], " "),
      h("span", { class: total > 0 ? "total up" : "total" }, signed(total), spoken(" gold")),
    );
  });
}

/**
 * This browser's own come first.
 * @param {Table} table
 */
function paymentsOf(table) {
  const concerns = (/** @type {Table["debts"][0]} */ { from, to }) =>
    isOwn(table, table.seats[from]) || isOwn(table, table.seats[to]);
  const debts = table.debts.toSorted((one, other) => Number(concerns(other)) - Number(concerns(one)));
  if (!debts.length) return [h("li", {}, "Everybody is even.")];
  return debts.map((debt) => {
    const [payer, payee] = [nameOf(table, debt.from), nameOf(table, debt.to)];
    return h(
      "li",
      { class: concerns(debt) && "own" },
      h(
        "span",
        {},
        payer === "You" ? "You pay " : [playerName(payer), " pays "],
        playerName(payee.replace(/^You$/, "you")),
      ),
      " ",
      h("span", { class: "total" }, figure(debt.gold), spoken(" gold")),
    );
  });
}
