/** A table before the start: take a seat, invite, pick the rules, and go. */

import { post } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { enable, fill, h, playerName } from "../shell/dom.js";
import { figure } from "../shell/format.js";
import { announce, notify } from "../shell/notices.js";
import { sounds } from "../shell/sound.js";
import { every, onWake } from "../shell/time.js";
import { createHouseRules } from "./deuces/house-rules.js";
import { openHowToPlay } from "./deuces/how-to-play.js";
import { form, labelled, nameField } from "./fields.js";
import { leaveTable, room, seatRows } from "./furniture.js";
import { invitation } from "./invitation.js";
import { keepName, lastName } from "./memory.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./feed.js").Feed} Feed */

const STAY_EVERY_MS = 25_000;
const STILL_HERE_MS = 120_000;

/** @type {import("./types.js").MakeView} */
export function createLobby(feed, first, signal) {
  let table = first;
  let listed = "";
  let leaving = false;
  const deuces = table.game === "deuces";
  const name = nameField(lastName());
  const join = form(sit, labelled("Your name", name), h("button", { class: "button gold" }, "Take a seat"));
  const heading = h("h2", { tabindex: -1 });
  const seats = h("ul", { class: "seat-list" });
  const state = h("p", { class: "faded", role: "status" });
  const button = (/** @type {string} */ label, /** @type {() => unknown} */ onclick, kind = "button") =>
    h("button", { class: kind, onclick }, label);
  const may = (/** @type {string} */ move) => table.allowed.includes(move);
  const start = button("Start", () => may("start") && !feed.busy && feed.ask("start"), "button gold");
  const addBot = button("Add a bot", () => may("add-bot") && feed.move("add-bot"));
  const addPerson = button("Add a player here", () => hasRoom(table) && askForName(feed));
  const party = button("A crowd! Switch to Party rules", pickParty, "link advice");
  const seated = h("div", { class: "table-form" }, start, h("div", { class: "buttons" }, addBot, addPerson), party);
  const leave = button("Leave the table", getUp, "link");
  const rules = deuces ? createHouseRules((changes) => feed.ask("rules", changes)) : null;

  async function sit() {
    keepName(name.value);
    await feed.ask("join", { name: name.value });
    if (join.hidden) heading.focus();
  }

  async function getUp() {
    leaving = true;
    await leaveTable(feed);
    leaving = false;
  }

  async function pickParty() {
    await feed.ask("rules", { preset: "party" });
    if (table.rules?.preset !== "party") return;
    notify("Party rules: short duels, Soft Deuces and a rising wager.");
    start.focus();
  }

  // The start is the host's alone for as long as they are about. A tab left open is not that.
  let stirred = performance.now();
  function stir() {
    stirred = performance.now();
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, stir, { signal });
  onWake(signal, stir);

  function stay() {
    if (performance.now() - stirred > STILL_HERE_MS) return;
    if (!table.hosting || table.seats.every((seat) => seat.you || seat.bot)) return;
    post(`/tables/${table.id}/stay`, {}, { signal }).catch(() => {});
  }
  every(signal, STAY_EVERY_MS, stay);
  onWake(signal, stay);

  const panels = [
    h("section", { class: "panel seats" }, heading, h("p", {}, stakes(table)), join, seated, state, seats),
    invitation(table.id, signal),
  ];
  const element = room(
    table.game,
    "The table",
    // A host's first job is to send the link, and a guest's is to sit down.
    table.hosting ? panels.toReversed() : panels,
    rules?.element,
    h("div", { class: "table-links" }, deuces && button("How to play", () => openHowToPlay(), "link"), leave),
  );
  element.classList.add("table-lobby");

  return {
    element,
    draw(next) {
      if (listed) tellArrivals(table, next);
      const own = next.allowed.includes("leave");
      if (may("leave") && !own && !leaving) notify("You no longer have a seat at this table.");
      table = next;
      fill(heading, `${table.seats.length} of ${table.max_seats} seats`);
      if (listed !== JSON.stringify(table.seats)) {
        const hadFocus = seats.contains(document.activeElement);
        fill(seats, seatRows(feed, table));
        if (hadFocus) heading.focus();
      }
      listed = JSON.stringify(table.seats);
      join.hidden = !may("join");
      seated.hidden = leave.hidden = !own;
      addBot.hidden = !table.hosting;
      party.hidden = !table.hosting || table.rules?.suggested_preset !== "party" || table.rules.preset !== "classic";
      enable(start, may("start"));
      enable(addBot, may("add-bot"));
      enable(addPerson, hasRoom(table));
      const words = h("span", {}, stateOf(table));
      if (state.textContent !== words.textContent) fill(state, words);
      rules?.show(table);
    },
  };
}

/** @param {Table} table */
const hasRoom = (table) => table.seats.length < table.max_seats;

/** @param {Table} table */
function stakes({ game, wager, stack }) {
  if (game === "deathroll")
    return `Roll in turn, from 1 to the last roll, starting at ${figure(wager)}. Whoever rolls a 1 pays ${figure(wager)} gold.`;
  return `${figure(stack)} chips each, at a wager of ${figure(wager)}. For bragging rights only.`;
}

/** @param {Table} table */
function stateOf(table) {
  const host = playerName(table.seats.find((seat) => seat.host)?.name ?? "");
  if (table.allowed.includes("join")) return ["Or stay as you are, and watch."];
  if (!table.allowed.includes("leave")) return ["Every seat is taken. You are watching."];
  if (table.seats.length < 2) return ["It takes two. Send the link, or fill a seat."];
  if (table.hosting) return [hasRoom(table) ? "Nobody can join after the start." : "Everybody is here."];
  return table.allowed.includes("start") ? [host, " is away, so you may start."] : ["Waiting for ", host, " to start."];
}

/**
 * @param {Table} before
 * @param {Table} after
 */
function tellArrivals(before, after) {
  const missing = (/** @type {Table} */ from, /** @type {Table} */ other) =>
    from.seats.filter(({ name }) => !other.seats.some((seat) => seat.name === name));
  for (const { name } of missing(before, after)) announce(`${name} left.`);
  for (const { name } of missing(after, before)) announce(`${name} sat down.`);
  if (after.seats.length > before.seats.length) sounds.chip();
}

/** @param {Feed} feed */
function askForName(feed) {
  const name = nameField();
  const fault = h("p", { class: "error", role: "alert" });
  const own = () => feed.table.seats.filter((seat) => seat.you).length;

  async function seat() {
    const before = own();
    await feed.ask("join", { name: name.value });
    if (own() > before || !hasRoom(feed.table)) dialog.close();
    else fill(fault, "Give them a name that nobody on this device has.");
  }

  const dialog = openDialog(
    "Add a player",
    h("p", {}, "They play on this device: pass it round."),
    form(seat, labelled("Their name", name), fault, h("button", { class: "button gold" }, "Seat them")),
  );
  name.focus();
}
