/** What is around the main button in a crowd's game: the player's state, the countdown, Leave, and the top bar's tools. */

import { openDialog } from "../../../shell/dialog.js";
import { enable, fill, h } from "../../../shell/dom.js";
import { settingsButton, topBar } from "../../../shell/layout.js";
import { announce } from "../../../shell/notices.js";
import { createCountdown } from "../../../tables/countdown.js";
import { checkDice, lastGame } from "../../../tables/fair/check.js";
import { menuButton } from "../../../tables/layout.js";
import { isSeated, leaveTable } from "../../../tables/seat-actions.js";
import { isAway } from "../roll-button.js";

/** @import { Table } from "api" */

/** @type {[string, string][]} */
const KEYS = [
  ["Space R", "Roll, or skip to the present"],
  ["Esc", "Close a dialog"],
];

/**
 * @param {import("../../../tables/feed.js").Feed} feed
 * @param {Table} first
 * @param {AbortSignal} signal
 * @param {HTMLElement} mainButton
 * @param {{ label: string, roomy: boolean, inFull: () => HTMLElement }} overview the dialog that names everybody
 */
export function createControls(feed, first, signal, mainButton, { label, roomy, inFull }) {
  let table = first;
  const countdown = createCountdown(signal);
  const state = h("span");
  const leave = h("button", { class: "button", onclick: () => isSeated(table) && leaveTable(feed) }, "Leave");
  const element = h(
    "div",
    { class: "crowd-controls" },
    h("p", { class: "crowd-state" }, state, countdown.element),
    h(
      "div",
      { class: "crowd-moves" },
      leave,
      mainButton,
      h("button", { class: "button", onclick: openOverview }, label),
    ),
  );
  const last = lastGame(feed.game, table);
  const tools = [
    menuButton(feed, last && { "Check the last game": () => checkDice(feed.game, last) }),
    settingsButton(KEYS),
  ];
  /** @type {HTMLDialogElement | undefined} */
  let overview;
  let told = "";

  function openOverview() {
    overview = openDialog(label, h("div", { class: "overview" }, inFull()));
    overview.classList.toggle("roomy", roomy);
  }

  function updateOverview() {
    if (!overview?.open) return;
    const [shown, fresh] = [overview.querySelector(".overview > *"), inFull()];
    if (shown && shown.innerHTML !== fresh.innerHTML) shown.replaceChildren(...fresh.children);
  }

  return {
    element,
    bar: (/** @type {HTMLElement} */ title) => topBar(title, { tools }),

    /** Clears what is true only while the table waits. */
    showBusy() {
      countdown.show(null);
      if (table.allowed.includes("roll")) fill(state);
    },

    /**
     * @param {Table} next
     * @param {import("../../../shell/dom.js").Child[]} words the player's state
     * @param {boolean} newTurn whether the player's turn has just come, which is said again and closes the overview
     */
    draw(next, words, newTurn) {
      table = next;
      const up = table.allowed.includes("roll");
      fill(state, words);
      if (state.textContent && (state.textContent !== told || newTurn)) announce(state.textContent);
      told = state.textContent ?? "";
      element.toggleAttribute("data-up", up);
      countdown.show(isAway(table) ? null : table.clock, up ? "to roll" : "");
      enable(leave, isSeated(table));
      if (newTurn && table.clock) overview?.close();
      updateOverview();
    },
  };
}
