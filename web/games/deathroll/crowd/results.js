/** The end of a circle or a bracket: the champion, the places, who pays whom, and a rematch. */

import { enable, fill, h, svg } from "../../../shell/dom.js";
import { count, figure } from "../../../shell/format.js";
import { icon } from "../../../shell/icons.js";
import { announce } from "../../../shell/notices.js";
import { motionIsReduced } from "../../../shell/settings.js";
import { createCountdown } from "../../../tables/countdown.js";
import { face } from "../../../tables/faces.js";
import { checkDice } from "../../../tables/fair/check.js";
import { createLedgerNote } from "../../../tables/for-guild.js";
import { openMenu, tablePage } from "../../../tables/layout.js";
import { askForRematch, isSeated, leaveTable, rematchTally } from "../../../tables/seat-actions.js";
import { nameOf, ordinal, soleSeat } from "../../../tables/seats.js";
import { createTotals } from "../../../tables/totals.js";
import { shareResult } from "../share.js";
import { call } from "./calls.js";
import { present } from "./moment.js";
import { does } from "./pieces.js";

/** @import { Table } from "api" */

const FALLING_COINS = 28;

/** @type {import("./pieces.js").MakeCrowdView} */
export function createResults({ finalBoard }, feed, first, signal) {
  let table = first;
  const countdown = createCountdown(signal);
  const ledger = createLedgerNote(feed.game, first, signal);
  const state = h("span", { role: "status" });
  const headline = h("div", { class: "headline" });
  const totals = createTotals(ledger.pointer);
  const board = h("section", { class: "panel crowd-final", hidden: !finalBoard });
  const button = (
    /** @type {string} */ kind,
    /** @type {() => unknown} */ onclick,
    /** @type {(Node | string)[]} */ ...label
  ) => h("button", { class: kind, onclick }, label);
  const rematch = button("button gold", () => askForRematch(feed), "Rematch");
  const reopen = button(
    "link",
    () => feed.move("reopen", {}, { holds: (now) => now.status === "ended" }),
    "Let more in",
  );
  const leave = button("link", () => leaveTable(feed), "Leave the table");
  const champion = table.seats[table.crowd?.champion ?? 0];

  const element = tablePage(
    feed.game,
    table.games > 1 ? `After ${count(table.games, "game")}` : "The result",
    h(
      "section",
      { class: "panel crowning" },
      h("div", { class: "crowned", "data-mood": "glad" }, face(champion), crown()),
      headline,
      ledger.element,
      h("p", { class: "last-word" }, "Grix: “", call("champion", champion.name).words, "”"),
      rematch,
      h(
        "div",
        { class: "buttons" },
        button("button", () => shareResult(feed.game, table), icon("share"), "Share"),
        button("button", () => checkDice(feed.game, table), icon("seal"), "Check the dice"),
      ),
      h("p", { class: "faded" }, state, countdown.element),
      h(
        "div",
        { class: "table-links" },
        reopen,
        button("link", () => openMenu(feed), "Seats"),
        leave,
      ),
      table.events.length > 0 && coins(),
    ),
    totals.panels,
    board,
  );
  element.classList.add("crowd-results");
  element.classList.toggle("many", table.seats.length > 14);
  let named = "";

  return {
    element,
    draw(next) {
      table = next;
      const names = JSON.stringify(table.seats.map((_, seat) => nameOf(table, seat)));
      if (names !== named) {
        fill(headline, headlineOf(table));
        if (finalBoard) fill(board, finalBoard(table, present(table)));
        if (!named) announce(`Game over. ${[...headline.children].map((line) => line.textContent).join(". ")}`);
        named = names;
      }
      ledger.draw(table);
      totals.draw(table);
      rematch.hidden = leave.hidden = !isSeated(table);
      reopen.hidden = !table.hosting;
      enable(rematch, table.allowed.includes("rematch"));
      const words = rematchTally(table);
      if (state.textContent !== words) fill(state, words);
      countdown.show(table.clock, table.allowed.includes("rematch") ? "to join the rematch" : "");
    },
  };
}

/** @param {Table} table */
function headlineOf(table) {
  const [champion, sole] = [table.crowd?.champion ?? 0, soleSeat(table)];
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

const crown = () =>
  svg(
    "svg",
    { class: "champion-crown", viewBox: "0 0 60 40", "aria-hidden": "true" },
    svg("path", { d: "M8 36L3 10l15 11L30 3l12 18 15-11-5 26q-22 4-44 0z" }),
    svg("circle", { cx: 30, cy: 27, r: 4 }),
  );

function coins() {
  const falling = Array.from({ length: motionIsReduced() ? 0 : FALLING_COINS }, () => {
    const coin = h("i", { class: "coin", onanimationend: (event) => event.target.remove() });
    coin.style.setProperty("--across", String(Math.random()));
    coin.style.setProperty("--late", String(Math.random()));
    return coin;
  });
  return h("div", { class: "coin-fall" }, falling);
}
