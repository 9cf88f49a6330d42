/** Roll, at a Deathroll table. It starts the tumble at the press, is Skip during a show, and ends an absence. */

import { enable, fill, h, keyCap } from "../../shell/dom.js";
import { onKeys } from "../../shell/keys.js";
import { EarlyTumble } from "./early-tumble.js";

export const YOU_ARE_AWAY = "You are away. The table rolls for you.";

/**
 * Whether the table rolls for this browser's seat without waiting.
 * @param {import("api").Table} table
 */
export const isAway = ({ status, allowed }) =>
  status === "playing" && allowed.includes("join") && !allowed.includes("roll");

/**
 * @template Roll
 * @typedef {object} Options
 * @property {() => import("./early-tumble.js").Tumble<Roll> | null} tumble that of the player's roll, if it is theirs
 * @property {() => void} onBusy clears what is shown only while the table waits
 */

/**
 * @template Roll
 * @param {import("../../tables/feed.js").Feed} feed
 * @param {AbortSignal} signal
 * @param {Options<Roll>} options
 */
export function createRollButton(feed, signal, { tumble, onBusy }) {
  const element = h("button", {
    class: "button gold main-move",
    "data-plays": true,
    "data-focus": true,
    onclick: roll,
  });
  onKeys(signal, roll, { " ": "go", r: "go" });
  /** @type {EarlyTumble<Roll> | null} */
  let early = null;
  let away = false;

  function roll() {
    if (away) return feed.request("join");
    if (feed.busy) {
      early?.skip();
      return feed.skip();
    }
    const coming = tumble();
    if (!coming) return;
    early = new EarlyTumble(signal, coming);
    showBusy();
    feed.move("roll");
  }

  function showBusy() {
    if (away) return; // The others may leave no pause in which to come back.
    onBusy();
    fill(element, "Skip");
    element.dataset.repeat = "free";
    enable(element, true);
  }

  return {
    element,
    showBusy,
    isTumbling: () => early !== null,

    /** @param {Roll | null} rolled null if something else happened first */
    async land(rolled) {
      await early?.land(rolled);
      early = null;
    },

    cancel() {
      early?.cancel();
      early = null;
    },

    /** @param {import("api").Table} table */
    showReady(table) {
      away = isAway(table);
      fill(element, away ? "I'm back" : "Roll", keyCap("Space"));
      element.dataset.repeat = "paced";
      enable(element, away || table.allowed.includes("roll"));
    },
  };
}
