/** What the faces of a table share: the room around a page, the list of seats, the menu and the countdown. */

import { ask, openDialog } from "../shell/dialog.js";
import { fill, h, playerName } from "../shell/dom.js";
import { GAME_NAMES } from "../shell/format.js";
import { iconButton, topBar } from "../shell/frame.js";
import { icon } from "../shell/icons.js";
import { announce } from "../shell/notices.js";
import { go } from "../shell/router.js";
import { every, timeUntil } from "../shell/time.js";
import { face } from "./deuces/faces.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").Seat} Seat */
/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {import("../shell/dom.js").Child} Child */

const TEMPERAMENTS = {
  careful: "Bot. Quits while ahead.",
  greedy: "Bot. Waits for a fat bank.",
  reckless: "Bot. Never stops.",
  easy: "Bot. Easy to talk round.",
  jumpy: "Bot. Always wants out.",
};
const WARNING_SECONDS = 10;

/**
 * A scrolling page in the game's own look.
 * @param {Table["game"]} game
 * @param {Child | Child[]} title
 * @param {...(Child | Child[])} children
 */
export function room(game, title, ...children) {
  const sign = h("p", { class: game === "deuces" ? "neon-sign" : "inn-sign" }, GAME_NAMES[game]);
  return h(
    "div",
    { class: `page table-page ${game === "deuces" ? "street" : "inn"}` },
    topBar(title),
    h("div", { class: "column" }, sign, ...children),
  );
}

/**
 * The seat that is called "You": none where several people share this device.
 * @param {Table} table
 */
export function soleSeat({ seats }) {
  const own = seats.flatMap((seat, place) => (seat.you ? [place] : []));
  return own.length === 1 ? own[0] : null;
}

/**
 * Whether the seat was lost by missing too many turns.
 * @param {Table} table
 * @param {Seat} seat
 */
export const wasAway = ({ max_missed }, { left, missed }) => left && missed >= max_missed;

/**
 * Who is at the table, with the host's means to remove them.
 * @param {Feed} feed
 * @param {Table} table
 */
export function seatRows(feed, table) {
  const several = soleSeat(table) === null;
  return table.seats.map((seat, place) => {
    const notes = [
      seat.bot && (table.game === "deuces" ? TEMPERAMENTS[seat.bot] : "Bot."),
      seat.you && (several ? "On this device." : "You."),
      seat.host && "Host.",
      seat.left ? "Left." : seat.busted && "Busted.",
    ];
    const removable = !seat.left && (seat.you ? several : table.hosting);
    // The second half of a double click would land on the seat that has moved up.
    const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && remove(feed, table, place);
    const cross = h("button", { class: "icon-button", "aria-label": `Remove ${seat.name}`, onclick }, icon("close"));
    return h(
      "li",
      {},
      face(seat),
      h("div", {}, playerName(seat.name), h("small", {}, notes.filter(Boolean).join(" "))),
      removable && cross,
    );
  });
}

/**
 * @param {Feed} feed
 * @param {Table} table
 * @param {number} seat
 */
async function remove(feed, table, seat) {
  const { name, you } = table.seats[seat];
  const move = you ? "leave" : "remove";
  if (table.status === "waiting") return feed.busy || feed.move(move, { seat });
  document.querySelector("dialog")?.close();
  const words = [playerName(name), " will be out of this game, and loses any duel that is on."];
  const agreed = await ask({ title: "Remove this seat?", words, yes: "Remove", danger: true });
  // Seats keep their places until a rematch, which closes this question.
  if (agreed) await feed.ask(move, { seat });
}

/** @param {Feed} feed */
export async function leaveTable(feed) {
  const { status, seats, game } = feed.table;
  const own = seats.filter((seat) => seat.you && !seat.busted && !seat.left);
  if (status === "playing" && own.length) {
    const cost = game === "deuces" ? "Leaving counts as a bust, and forfeits any duel." : "Leaving loses the duel.";
    const words = own.length > 1 ? `Everybody on this device leaves. ${cost}` : cost;
    if (!(await ask({ title: "Leave the table?", words, yes: "Leave", no: "Stay", danger: true }))) return;
  }
  await feed.ask("leave");
  if (!feed.table.allowed.includes("leave")) go("#/");
}

/**
 * The top bar's way to the seats, to leaving, and to whatever else the game has.
 * @param {Feed} feed
 * @param {() => Table} current
 * @param {Record<string, () => unknown>} [more] further buttons, by label
 */
export function menuButton(feed, current, more = {}) {
  return iconButton("friends", "This table", () => {
    const table = current();
    const leave = table.allowed.includes("leave") ? { "Leave the table": () => leaveTable(feed) } : {};
    const buttons = Object.entries({ ...more, ...leave }).map(([label, act]) => {
      const onclick = () => {
        dialog.close();
        act();
      };
      return h("button", { class: "button", onclick }, label);
    });
    const dialog = openDialog(
      "This table",
      h("div", { class: "buttons" }, buttons),
      h("ul", { class: "seat-list" }, seatRows(feed, table)),
    );
  });
}

/**
 * The seconds that the table will wait. It is empty while there is no clock.
 * @param {AbortSignal} signal
 */
export function createCountdown(signal) {
  const element = h("span", { class: "countdown", role: "timer" });
  /** @type {Table["clock"]} */
  let clock = null;
  let warning = "";

  function tick() {
    const whole = clock ? Date.parse(clock.ends_at) - Date.parse(clock.starts_at) : 1;
    const left = clock ? Math.min(timeUntil(clock.ends_at), whole) : 0;
    const seconds = Math.ceil(left / 1000);
    const text = clock ? `${seconds} s` : "";
    if (element.textContent !== text) fill(element, text);
    element.style.setProperty("--left", String(left / whole));
    element.classList.toggle("urgent", seconds <= WARNING_SECONDS);
    if (!warning || left === whole || seconds > WARNING_SECONDS) return;
    announce(`${seconds} seconds ${warning}.`);
    warning = "";
  }

  every(signal, 250, tick);
  return {
    element,

    /**
     * @param {Table["clock"]} next
     * @param {string} [words] ends the one spoken warning: "10 seconds ..."
     */
    show(next, words = "") {
      if (next?.ends_at !== clock?.ends_at) warning = next ? words : "";
      clock = next;
      tick();
    },
  };
}
