/** A circle or a bracket in play: the show, and this browser's part in it. */

import { callPlayer } from "../../../shell/attention.js";
import { openDialog } from "../../../shell/dialog.js";
import { enable, fill, h, playerName } from "../../../shell/dom.js";
import { settingsButton, topBar } from "../../../shell/layout.js";
import { announce } from "../../../shell/notices.js";
import { createCountdown } from "../../../tables/countdown.js";
import { checkDice, lastGame } from "../../../tables/fair/check.js";
import { menuButton } from "../../../tables/layout.js";
import { isSeated, leaveTable } from "../../../tables/seat-actions.js";
import { ordinal, soleSeat } from "../../../tables/seats.js";
import { createRollButton, isAway, YOU_ARE_AWAY } from "../roll-button.js";
import { present } from "./moment.js";
import { Show } from "./show.js";

/** @import { FriendlyRoll as TableRoll } from "api" */

/** @type {[string, string][]} */
const KEYS = [
  ["Space R", "Roll, or skip to the present"],
  ["Esc", "Close a dialog"],
];

/** @type {import("./pieces.js").MakeCrowdView} */
export function createGame(format, feed, first, signal) {
  let table = first;
  const may = (/** @type {import("api").TableMove} */ move) => table.allowed.includes(move);
  const countdown = createCountdown(signal);
  const state = h("span");
  const leave = h("button", { class: "button", onclick: () => isSeated(table) && leaveTable(feed) }, "Leave");
  const go = createRollButton(feed, signal, { tumble, onBusy });
  const everybody = format.overview.label;
  const controls = h(
    "div",
    { class: "crowd-controls" },
    h("p", { class: "crowd-state" }, state, countdown.element),
    h(
      "div",
      { class: "crowd-moves" },
      leave,
      go.element,
      h("button", { class: "button", onclick: showEverybody }, everybody),
    ),
  );
  const last = lastGame(feed.game, table);
  const tools = [
    menuButton(feed, last && { "Check the last game": () => checkDice(feed.game, last) }),
    settingsButton(KEYS),
  ];
  const show = new Show(format, table, { bar: (title) => topBar(title, { tools }), controls, signal });

  /** @type {HTMLDialogElement | undefined} */
  let overview;
  let told = "";
  let calledTo = 0;

  /** @returns {import("../early-tumble.js").Tumble<TableRoll> | null} */
  function tumble() {
    if (!may("roll") || table.turn === null || !table.deathroll) return null;
    const coming = { seat: table.turn, from: table.deathroll.showing };
    return (result, pacer) => show.tumble(coming, result, pacer);
  }

  function onBusy() {
    countdown.show(null);
    if (may("roll")) fill(state);
  }

  function showEverybody() {
    overview = openDialog(everybody, h("div", { class: "overview" }, show.inFull()));
    overview.classList.toggle("roomy", format.overview.roomy);
  }

  /** It follows the game, and makes way for the player's turn. */
  function updateOverview() {
    if (!overview?.open) return;
    if (may("roll") && table.clock) return overview.close();
    const [shown, fresh] = [overview.querySelector(".overview > *"), show.inFull()];
    if (shown && shown.innerHTML !== fresh.innerHTML) shown.replaceChildren(...fresh.children);
  }

  /** @returns {import("../../../shell/dom.js").Child[]} */
  function stateOf() {
    const { seats, turn } = table;
    const sole = soleSeat(table);
    if (turn === null) return [];
    if (may("roll")) return turn === sole ? ["You are up!"] : [playerName(seats[turn].name), " is up!"];
    if (isAway(table)) return [YOU_ARE_AWAY];
    if (sole === null || seats[sole].former) return [playerName(seats[turn].name), " to roll."];
    const own = seats[sole];
    if (own.removed && !own.busted) return ["You were removed. The table rolls for you."];
    if (own.busted) return [own.place ? `You are out, in ${ordinal(own.place)} place.` : "You have left."];
    return show.board.outlook(table, present(table), sole);
  }

  function callToDuel() {
    const duel = table.deathroll?.duel ?? 0;
    const own = show.board.duellists(table, present(table)).some((seat) => table.seats[seat].you);
    if (own && table.clock && isSeated(table) && duel !== calledTo) callPlayer("Your duel is on");
    calledTo = duel;
  }

  return {
    element: show.element,

    async play(next, pacer) {
      go.showBusy();
      const own = go.isTumbling() ? next.events[0].roll : null;
      await go.land(own ?? null);
      await show.play(next, pacer, !!own);
    },

    draw(next) {
      go.cancel();
      const newTurn = may("roll") !== next.allowed.includes("roll") || table.version !== next.version;
      table = next;
      show.draw(table);
      fill(state, stateOf());
      if (state.textContent !== told || (newTurn && may("roll"))) announce(state.textContent ?? "");
      told = state.textContent ?? "";
      controls.toggleAttribute("data-up", may("roll"));
      countdown.show(isAway(table) ? null : table.clock, may("roll") ? "to roll" : "");
      go.showReady(table);
      enable(leave, isSeated(table));
      updateOverview();
      callToDuel();
    },
  };
}
