/** A table before the start: take a seat, invite, pick the rules, and go. */

import { post } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { enable, fill, h, playerName } from "../shell/dom.js";
import { announce } from "../shell/notices.js";
import { sounds } from "../shell/sound.js";
import { every, onWake } from "../shell/time.js";
import { createKeptSeat } from "./challenge.js";
import { checkDice, lastGame, sealLine } from "./fair/check.js";
import { createOwnName, form, labelled, nameField } from "./fields.js";
import { createGuildParts, createLedgerNote, followMembership } from "./for-guild.js";
import { invitation } from "./invitation.js";
import { createSeatList, tablePage, televisionLink } from "./layout.js";
import { isSeated, leaveTable, mayEndTally } from "./seat-actions.js";
import { takingUp } from "./seats.js";
import { createTotals } from "./totals.js";

/** @import { Table } from "api" */
/** @import { Feed } from "./feed.js" */

const STAY_EVERY_MS = 25_000;
const STILL_HERE_MS = 120_000;
const KEPT = "The other seat is kept for the one who was challenged in Discord. You are watching.";

/** @type {import("../games/contract.js").MakeView} */
export function createLobby(feed, first, signal) {
  let table = first;
  const { game } = feed;
  const membership = followMembership(first, signal, () => draw(table));
  const guild = createGuildParts(feed, membership);
  const keptSeat = createKeptSeat();
  const name = createOwnName();
  const leaver = h("p", { class: "faded" });
  const join = form(
    sit,
    labelled("Your name", name.field),
    leaver,
    h("button", { class: "button gold" }, "Take a seat"),
  );
  const heading = h("h2", { tabindex: -1 });
  const seats = h("ul", { class: "seat-list" });
  const listSeats = createSeatList(feed, seats);
  const state = h("p", { class: "faded", role: "status" });
  const button = (/** @type {string} */ label, /** @type {() => unknown} */ onclick, kind = "button") =>
    h("button", { class: kind, onclick }, label);
  const may = (/** @type {import("api").TableMove} */ move) => table.allowed.includes(move);
  const start = button("Start", startGame, "button gold");
  const addBot = button("Add a bot", () => void (may("add-bot") && feed.move("add-bot")));
  addBot.dataset.repeat = "free";
  const addPerson = button("Add a player here", () => table.free_seats > 0 && askForName(feed));
  const joinIn = button("Deal me in", () => feed.request("join"), "button gold");
  const parts = game.lobby?.(feed, start);
  const seated = h(
    "div",
    { class: "table-form" },
    joinIn,
    start,
    h("div", { class: "buttons" }, addBot, addPerson, guild.guests),
    parts?.advice,
  );
  const leave = button("Leave the table", () => leaveTable(feed), "link");

  const ledger = createLedgerNote(game, first, signal);
  const totals = createTotals(ledger.pointer);
  const owed = h("div", { class: "lobby-totals" }, totals.panels);

  async function startGame() {
    if (!may("start")) return;
    const without = table.seats.some((seat) => seat.undecided && !seat.you);
    if (!without || (await mayEndTally(feed, "Start without them?", "Start"))) await feed.request("start");
  }

  async function sit() {
    await feed.request("join", { name: name.take() });
    if (join.hidden) heading.focus();
  }

  // The start is the host's alone for as long as they are about. A tab left open is not that.
  let lastInputAt = performance.now();
  function noteInput() {
    lastInputAt = performance.now();
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, noteInput, { signal });
  onWake(signal, noteInput);

  function stay() {
    if (performance.now() - lastInputAt > STILL_HERE_MS) return;
    if (!table.hosting || taken(table).every((seat) => seat.you || seat.bot)) return;
    post(`/tables/${table.id}/stay`, {}, { signal }).catch(() => {});
  }
  every(signal, STAY_EVERY_MS, stay);
  onWake(signal, stay);

  const last = lastGame(game, table);
  const panels = [
    h(
      "section",
      { class: "panel seats" },
      heading,
      h("p", {}, game.words.terms(table)),
      guild.note,
      guild.wayIn,
      join,
      seated,
      state,
      keptSeat.element,
      seats,
      sealLine(table),
    ),
    invitation(table, signal),
  ];
  const element = tablePage(
    game,
    "The table",
    // A host's first job is to send the link, and a guest's is to sit down.
    table.hosting ? panels.toReversed() : panels,
    owed,
    parts?.panel,
    h(
      "div",
      { class: "table-links" },
      parts?.link,
      last && button("Check the last game", () => checkDice(game, last), "link"),
      televisionLink(table, "link"),
      leave,
    ),
  );
  element.classList.add("table-lobby");

  /** @param {Table} next */
  function draw(next) {
    tellArrivals(table, next);
    const own = isSeated(next);
    if (isSeated(table) && !own) membership.refresh();
    table = next;
    const outsider = membership.isOutsider();
    const shutOut = table.members_only && outsider && !own;
    const eligible = !own && !feed.onlyWatches && (!table.members_only || !!membership.guild());
    const kept = keptSeat.draw(table, eligible);
    guild.draw(table, shutOut && hasRoom(table) && !feed.onlyWatches);
    name.suggest(table.guild !== null && !outsider);
    fill(heading, `${taken(table).length} of ${table.max_seats} seats`);
    listSeats(table);
    fill(leaver, takingUp(game, table));
    ledger.draw(table);
    totals.draw(table);
    owed.hidden = !table.debts.length;
    join.hidden = own || shutOut || kept || !may("join");
    joinIn.hidden = !own || !may("join");
    start.classList.toggle("gold", joinIn.hidden);
    seated.hidden = leave.hidden = !own;
    addBot.hidden = !table.hosting || table.counted;
    addPerson.hidden = table.members_only;
    enable(start, may("start"));
    enable(addBot, may("add-bot"));
    enable(addPerson, table.free_seats > 0);
    const words = h("span", {}, kept ? KEPT : stateOf(table, shutOut));
    if (state.textContent !== words.textContent) fill(state, words);
    parts?.draw(table);
  }

  return { element, draw };
}

/** @param {Table} table */
const taken = ({ seats }) => seats.filter((seat) => !seat.former);

/** @param {Table} table */
const hasRoom = (table) => taken(table).length < table.max_seats;

/**
 * @param {Table} table
 * @param {boolean} shutOut
 */
function stateOf(table, shutOut) {
  const host = playerName(table.seats.find((seat) => seat.host)?.name ?? "");
  const own = taken(table).filter((seat) => seat.you);
  const undecided = table.seats.some((seat) => seat.undecided);
  if (own.some((seat) => seat.undecided))
    return ["The others want a rematch. Unless you join in, it starts without you."];
  if (!own.length && table.removed.some(({ you }) => you))
    return ["The host removed you. You can watch, and sit down again if the host lets you back."];
  if (table.allowed.includes("join") && !shutOut) return ["Or stay as you are, and watch."];
  if (!isSeated(table)) return [hasRoom(table) ? "You are watching." : "Every seat is taken. You are watching."];
  if (taken(table).length < 2)
    return [`It takes two. Send the link${table.counted ? " to a member" : ", or fill a seat"}.`];
  if (table.hosting && undecided) return ["Whoever is not in yet loses their seat when you start."];
  if (table.hosting)
    return [hasRoom(table) ? "Whoever comes after the start can wait for the next game." : "Everybody is here."];
  return table.allowed.includes("start") ? [host, " is away, so you may start."] : ["Waiting for ", host, " to start."];
}

/**
 * @param {Table} before
 * @param {Table} after
 */
function tellArrivals(before, after) {
  const missing = (/** @type {Table} */ from, /** @type {Table} */ other) =>
    taken(from).filter(({ name }) => !taken(other).some((seat) => seat.name === name));
  const [gone, come] = [missing(before, after), missing(after, before)];
  // A removal has a notice of its own, and only the host can take a bot away.
  const removal = after.removed.at(-1)?.id !== before.removed.at(-1)?.id;
  if (
    gone.length === 1 &&
    come.length === 1 &&
    gone[0].person === come[0].person &&
    after.version === before.version + 1
  )
    return announce(`${gone[0].name} is now called ${come[0].name}.`);
  for (const { name, bot } of removal ? [] : gone) announce(`${name} ${bot ? "was removed" : "left"}.`);
  for (const { name } of come) announce(`${name} sat down.`);
  if (taken(after).length > taken(before).length) sounds.chip();
}

/** @param {Feed} feed */
function askForName(feed) {
  const name = nameField();
  const fault = h("p", { class: "error", role: "alert" });
  const own = () => taken(feed.table).filter((seat) => seat.you).length;

  async function seat() {
    const before = own();
    let reason = "Give them a name that nobody on this device has.";
    await feed.request("join", { name: name.value }, (refusal) => {
      reason = refusal;
    });
    if (own() > before) dialog.close();
    else fill(fault, reason);
  }

  const dialog = openDialog(
    "Add a player",
    h("p", {}, "They play on this device: pass it round."),
    form(
      seat,
      labelled("Their name", name),
      h("p", { class: "faded" }, takingUp(feed.game, feed.table)),
      fault,
      h("button", { class: "button gold" }, "Seat them"),
    ),
  );
  name.focus();
}
