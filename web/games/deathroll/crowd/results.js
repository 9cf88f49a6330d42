/** The end of a crowd's game: the winner, the places, who pays whom, and a rematch. */

import { enable, fill, h } from "../../../shell/dom.js";
import { count } from "../../../shell/format.js";
import { icon } from "../../../shell/icons.js";
import { announce } from "../../../shell/notices.js";
import { motionIsReduced } from "../../../shell/settings.js";
import { createCountdown } from "../../../tables/countdown.js";
import { face } from "../../../tables/faces.js";
import { checkDice } from "../../../tables/fair/check.js";
import { createLedgerNote } from "../../../tables/for-guild.js";
import { openMenu, tablePage } from "../../../tables/layout.js";
import { askForRematch, isSeated, leaveTable, rematchTally } from "../../../tables/seat-actions.js";
import { nameOf } from "../../../tables/seats.js";
import { createTotals } from "../../../tables/totals.js";
import { shareResult } from "../share.js";

/** @import { Table } from "api" */
/** @import { MakeView } from "../../contract.js" */

/**
 * What a format says of its result.
 * @typedef {object} Ending
 * @property {(table: Table) => HTMLElement} picture
 * @property {(table: Table) => HTMLElement[]} headline
 * @property {(table: Table) => import("./calls.js").Call} lastWord
 * @property {(table: Table, seat: number) => number | undefined} [scoreOf] for beside the seat's total
 * @property {(table: Table) => HTMLElement | null} finalBoard for under the totals
 * @property {import("../share.js").Tellings} tellings
 */

const FALLING_COINS = 28;

/** @type {(ending: Ending, ...view: Parameters<MakeView>) => ReturnType<MakeView>} */
export function createResults(ending, feed, first, signal) {
  let table = first;
  const countdown = createCountdown(signal);
  const ledger = createLedgerNote(feed.game, first, signal);
  const state = h("span", { role: "status" });
  const headline = h("div", { class: "headline" });
  const totals = createTotals(ledger.pointer, ending.scoreOf);
  const board = h("section", { class: "panel crowd-final" });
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

  const element = tablePage(
    feed.game,
    table.games > 1 ? `After ${count(table.games, "game")}` : "The result",
    h(
      "section",
      { class: "panel crowning" },
      ending.picture(table),
      headline,
      ledger.element,
      h("p", { class: "last-word" }, "Grix: “", ending.lastWord(table).words, "”"),
      rematch,
      h(
        "div",
        { class: "buttons" },
        button("button", () => shareResult(feed.game, table, ending.tellings), icon("share"), "Share"),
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
      table.events.length > 0 && table.seats.some(({ won }) => won) && coins(),
    ),
    totals.panels,
    board,
  );
  element.classList.add("crowd-results");
  element.dataset.format = table.format ?? "";
  element.classList.toggle("many", table.seats.length > 14);
  let named = "";

  return {
    element,
    draw(next) {
      table = next;
      const names = JSON.stringify(table.seats.map((_, seat) => nameOf(table, seat)));
      if (names !== named) {
        fill(headline, ending.headline(table));
        fill(board, ending.finalBoard(table));
        board.hidden = !board.hasChildNodes();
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

/** @param {import("api").Seat} seat */
export const crowned = (seat) =>
  h("div", { class: "crowned", "data-mood": "glad" }, face(seat), h("i", { class: "champion-crown" }));

function coins() {
  const falling = Array.from({ length: motionIsReduced() ? 0 : FALLING_COINS }, () => {
    const coin = h("i", { class: "coin", onanimationend: (event) => event.target.remove() });
    coin.style.setProperty("--across", String(Math.random()));
    coin.style.setProperty("--late", String(Math.random()));
    return coin;
  });
  return h("div", { class: "coin-fall" }, falling);
}
