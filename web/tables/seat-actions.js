/** What a player does about a seat: leaving it, renaming it, removing another's, and asking for a rematch. */

import { ask, openDialog } from "../shell/dialog.js";
import { fill, h, playerName } from "../shell/dom.js";
import { closeDialogs, go } from "../shell/router.js";
import { form, labelled, nameField } from "./fields.js";
import { keepName } from "./saved.js";

/** @import { Table } from "api" */
/** @import { Feed } from "./feed.js" */

/** @param {Table} table */
export const isSeated = ({ allowed }) => allowed.includes("leave");

/** @param {Table} table */
export const isWaiting = ({ waiting }) => waiting.some(({ you }) => you);

/**
 * What is lost if a seat changes hands now, as sentences. It is empty if nothing is.
 * @param {Feed} feed
 */
function tallyAtStake({ game, table }) {
  const tally = game.words.tally?.(table);
  return tally ? `This ends the tally: ${tally}.${table.counted ? " The guild's ledger keeps its games." : ""}` : "";
}

/**
 * Asks only if there is a tally to lose.
 * @param {Feed} feed
 * @param {string} title
 * @param {string} yes
 */
export async function mayEndTally(feed, title, yes) {
  const words = tallyAtStake(feed);
  return !words || ask({ title, words, yes, no: "Keep it", danger: true, wary: true });
}

/** @param {Table} table */
const othersSeated = ({ seats }) => seats.filter((seat) => !seat.you && !seat.bot && !seat.left).length;

/**
 * Whether everybody else has gone, so that asking for a rematch leads back to the lobby.
 * @param {Table} table
 */
export const isDeserted = (table) => !othersSeated(table) && table.seats.some((seat) => seat.left && !seat.former);

/**
 * How many want a rematch, in words. It is empty until somebody does.
 * @param {Table} table
 */
export function rematchTally({ seats }) {
  const people = seats.filter((seat) => !seat.bot && !seat.left && !seat.away);
  const willing = people.filter((seat) => seat.wants_rematch).length;
  return willing ? `${willing} of ${people.length} want a rematch. ` : "";
}

/** @param {Feed} feed */
export async function askForRematch(feed) {
  const seen = feed.table;
  if (!seen.allowed.includes("rematch")) return;
  if (seen.seats.some((seat) => seat.left) && !(await mayEndTally(feed, "Reopen the table?", "End it and reopen")))
    return;
  if (othersSeated(seen) !== 1) return feed.request("rematch");
  // Had the other just left, it would reopen the lobby and take the result off the screen.
  const holds = (/** @type {Table} */ now) => now.allowed.includes("rematch") && othersSeated(now) === 1;
  return feed.move("rematch", {}, { holds, tooLate: "There is no rematch: the other player has just gone." });
}

/** @param {Feed} feed */
export async function leaveTable(feed) {
  const { status, seats } = feed.table;
  const own = seats.filter((seat) => seat.you && !seat.busted && !seat.left);
  // Whoever left first has ended the tally already, and the result goes on showing it.
  const first = !seats.some((seat) => seat.left && !seat.removed);
  if (status !== "playing") {
    if (first && !(await mayEndTally(feed, "Leave the table?", "Leave"))) return;
    const tooLate = `The game has just started, so you are still in. ${feed.game.words.leaving}`;
    await feed.move("leave", {}, { holds: (now) => now.status !== "playing", tooLate });
  } else {
    const cost = `${feed.game.words.leaving} ${tallyAtStake(feed)}`.trim();
    const words = own.length > 1 ? `Everybody on this device leaves. ${cost}` : cost;
    if (own.length && !(await ask({ title: "Leave the table?", words, yes: "Leave", no: "Stay", danger: true })))
      return;
    await feed.request("leave");
  }
  if (!isSeated(feed.table)) go("#/");
}

/**
 * @param {Feed} feed
 * @param {Table} table as it was drawn
 * @param {number} seat
 */
export async function removeSeat(feed, table, seat) {
  const { name, you, person } = table.seats[seat];
  const theirs = table.seats.filter((each) => person !== null && each.person === person && !each.left).length;
  const choice = !you && theirs > 1;
  const mayReturn = !you && person !== null && table.status !== "waiting";
  const move = you ? "leave" : "remove";
  const send = (/** @type {object} */ body) => {
    closeDialogs();
    // Seats keep their places until a rematch, which closes this question. In the lobby they move up.
    if (table.status !== "waiting") return feed.request(move, body);
    return feed.move(move, body, { holds: (now) => now.status === "waiting" && now.seats[seat]?.name === name });
  };
  const tally = tallyAtStake(feed);
  if (table.status === "waiting" && !choice && !tally) return send({ seat });

  closeDialogs();
  const button = (/** @type {string} */ label, /** @type {object} */ body) =>
    h("button", { class: "button red", onclick: () => send(body) }, label);
  openDialog(
    "Remove this seat?",
    h("p", {}, playerName(name), costOfRemoval(feed, table, seat)),
    tally !== "" &&
      h("p", {}, tally, mayReturn && " It goes on only if you let them back before you reopen the table."),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "button", autofocus: true, onclick: closeDialogs }, "Cancel"),
      button(choice ? "Remove this seat" : "Remove", { seat }),
      choice && button(`Remove all ${theirs} of theirs`, { seat, all_seats: true }),
    ),
  );
}

/**
 * @param {Feed} feed
 * @param {Table} table
 * @param {number} place
 */
function costOfRemoval({ game }, { status, seats }, place) {
  const { you, bot, busted } = seats[place];
  const inPlay = status === "playing" && !busted;
  if (you) return inPlay ? ` ${game.words.seatLeaving}` : " will leave the table.";
  const barred = bot ? " will leave the table." : " will lose the seat, and cannot sit again until you allow it.";
  return inPlay ? `${barred} The table rolls for the seat until this game ends, and it can still win.` : barred;
}

/**
 * @param {Feed} feed
 * @param {Table} table as it was drawn
 * @param {number} place
 */
export function renameSeat(feed, table, place) {
  const old = table.seats[place].name;
  const name = nameField(old);
  const fault = h("p", { class: "error", role: "alert" });

  async function rename() {
    if (!name.value.trim()) return fill(fault, "Type a name.");
    const own = feed.table.seats.flatMap((seat, at) => (seat.you && !seat.left ? [at] : []));
    // In the lobby the seat may have moved up since.
    const seat = own.length > 1 ? own.find((at) => feed.table.seats[at].name === old) : undefined;
    let reason = "";
    fill(fault);
    await feed.request("rename", { name: name.value, seat }, (refusal) => {
      reason = refusal;
    });
    // No sooner, because until now the form would have ignored the next try.
    if (reason) return fill(fault, reason);
    if (own.length === 1 && !table.members_only) keepName(name.value);
    dialog.close();
  }

  closeDialogs();
  const save = h("button", { class: "button gold" }, "Save");
  const dialog = openDialog("Rename", form(rename, labelled("New name", name), fault, save));
  name.focus();
  name.select();
}
