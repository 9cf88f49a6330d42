/** A table whose lobby everybody has left. What is owed stays in sight. */

import { h } from "../shell/dom.js";
import { count } from "../shell/format.js";
import { checkDice, lastGame } from "./fair/check.js";
import { createLedgerNote } from "./for-guild.js";
import { tablePage } from "./layout.js";
import { createTotals } from "./totals.js";

/** @type {import("../games/contract.js").MakeView} */
export function createClosed({ game }, table, signal) {
  const totals = createTotals(createLedgerNote(game, table, signal).pointer);
  const last = lastGame(game, table);
  const words = table.games
    ? `Everybody has left, after ${count(table.games, "game")}.`
    : "Everybody left before the game began.";
  const element = tablePage(
    game,
    "Table closed",
    h(
      "section",
      { class: "panel" },
      h("p", {}, words),
      h(
        "div",
        { class: "buttons" },
        h("a", { class: "button gold", href: "#/friends" }, "New table"),
        last && h("button", { class: "button", onclick: () => checkDice(game, last) }, "Check the last game"),
      ),
    ),
    table.debts.length > 0 && totals.panels,
  );
  element.classList.add("table-closed");
  return { element, draw: totals.draw };
}
