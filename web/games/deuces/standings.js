/** The end of a game of DEUCE$: who placed where, how it ended, and a rematch. */

import { enable, fill, h, playerName, spoken } from "../../shell/dom.js";
import { figure } from "../../shell/format.js";
import { announce } from "../../shell/notices.js";
import { createCountdown } from "../../tables/countdown.js";
import { face } from "../../tables/faces.js";
import { createLedgerNote } from "../../tables/for-guild.js";
import { openMenu, tablePage } from "../../tables/layout.js";
import { askForRematch, isDeserted, isSeated, leaveTable, rematchTally } from "../../tables/seat-actions.js";
import { departure, ordinal, presence, soleSeat } from "../../tables/seats.js";
import { collect, collected, openCards } from "./cards.js";
import { earlierEvents } from "./earlier.js";
import { bustedToken } from "./pieces.js";
import { createWords } from "./words.js";

/** @import { Table } from "api" */

/** @type {import("../contract.js").MakeView} */
export function createStandings(feed, first, signal) {
  let table = first;
  const countdown = createCountdown(signal);
  const rows = h("ol", { class: "standings" });
  const state = h("span", { role: "status" });
  const onclick = () => askForRematch(feed);
  const rematch = h("button", { class: "button gold", onclick }, "Rematch");
  const leave = h("button", { class: "link", onclick: () => leaveTable(feed) }, "Leave the table");
  collect(table.seats.flatMap((seat) => (seat.you ? seat.cards : [])));

  const result = h(
    "section",
    { class: "panel outcome" },
    headline(table),
    createLedgerNote(feed.game, first, signal).element,
    rematch,
    h("p", { class: "faded" }, state, countdown.element),
  );
  const element = tablePage(
    feed.game,
    "Standings",
    result,
    h("section", { class: "panel" }, h("p", { class: "faded" }, placing(table)), rows),
    h(
      "div",
      { class: "table-links" },
      h("button", { class: "link", onclick: () => openCards() }, `Slang Cards: ${collected()}`),
      h("button", { class: "link", onclick: () => openMenu(feed) }, "Seats"),
      h("a", { class: "link", href: "#/deuces" }, "Play with friends"),
      leave,
    ),
  );
  element.classList.add("standings-page");
  announce(`Game over. ${result.querySelector("h2")?.textContent}.`);

  return {
    element,
    draw(next) {
      table = next;
      const placed = table.seats.toSorted((one, other) => (one.place ?? 0) - (other.place ?? 0));
      const own = soleSeat(table) === null ? "On this device" : "You";
      fill(
        rows,
        placed.map((seat) => row(table, seat, own)),
      );
      rematch.hidden = leave.hidden = !isSeated(table);
      const deserted = isDeserted(table) && !rematch.hidden;
      const label = deserted ? "Reopen the table" : "Rematch";
      if (rematch.textContent !== label) fill(rematch, label);
      enable(rematch, table.allowed.includes("rematch"));
      const words = rematchTally(table) || (deserted && !table.waiting.length ? "Nobody else is here." : "");
      if (state.textContent !== words) fill(state, words);
      countdown.show(table.clock, table.allowed.includes("rematch") ? "to join the rematch" : "");
    },
  };
}

/** @param {Table} table */
function placing({ seats }) {
  const bots = seats.filter((seat) => !seat.busted).length > 1;
  return `Places go by who lasted longest, not by chips.${bots ? " Bots that were never knocked out come first." : ""}`;
}

/** @param {Table} table */
function headline(table) {
  const words = createWords(table);
  const winners = table.seats.flatMap((seat, place) => (seat.place === 1 ? [place] : []));
  const sole = soleSeat(table);
  const place = sole === null ? 1 : (table.seats[sole].place ?? 1);
  const byChips = table.seats[winners[0]].bot && table.seats.filter((seat) => !seat.busted).length > 1;
  return [
    h(
      "div",
      { class: "champions", "data-mood": "glad" },
      winners.slice(0, 3).map((seat) => face(table.seats[seat])),
    ),
    h("h2", {}, winners.length > 1 ? "The bots share it" : [...words.does(winners[0], "own"), " the street"]),
    h(
      "p",
      {},
      words.lastExit([...earlierEvents(table), ...table.events]),
      place > 1 && h("b", {}, ` You came ${ordinal(place)} of ${table.seats.length}.`),
      byChips && " Only bots were left, so they place by chips.",
    ),
  ];
}

/**
 * @param {Table} table
 * @param {import("api").Seat} seat
 * @param {string} own what a seat of this browser's is called
 */
function row(table, seat, own) {
  const note = departure(table, seat) || (seat.wants_rematch ? "Wants a rematch" : seat.you && own);
  return h(
    "li",
    { class: seat.you && "own", "data-mood": seat.busted ? "glum" : "glad" },
    h("b", {}, ordinal(seat.place ?? 0)),
    h(
      "div",
      { class: "portrait" },
      face(seat),
      h("span", { class: "portrait-badge" }, seat.busted && bustedToken()),
      presence(table, seat),
    ),
    h("div", {}, playerName(seat.name), note && h("small", {}, note)),
    h("span", { class: "chip-count" }, figure(seat.chips), spoken(" chips")),
  );
}
