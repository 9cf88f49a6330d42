/** Who sits where: what a seat is called, what became of it, and the list of seats with its controls. */

import { h, playerName, spoken } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { face } from "./faces.js";
import { isSeated, removeSeat, renameSeat } from "./seat-actions.js";

/** @import { Seat, Table } from "api" */
/** @import { Feed } from "./feed.js" */

const ORDINALS = new Intl.PluralRules("en-US", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** `1st`, `12th`, `22nd` */
export const ordinal = (/** @type {number} */ place) => `${place}${SUFFIXES[ORDINALS.select(place)]}`;

/**
 * A seat that was left on this device is not the player's once the game has gone on, or they wait under another name.
 * @param {Table} table
 * @param {Seat} seat
 */
export const isOwn = ({ waiting }, { you, left, former, name }) =>
  you && !former && !(left && waiting.some((person) => person.you && person.name !== name));

/**
 * The seat that is called "You": none where several people share this device.
 * @param {Table} table
 */
export function soleSeat(table) {
  const own = table.seats.flatMap((seat, place) => (isOwn(table, seat) ? [place] : []));
  return own.length === 1 ? own[0] : null;
}

/**
 * What a game calls a seat. Somebody else who took the name You is put in quotes.
 * @param {Table} table
 * @param {number} place
 */
export function nameOf(table, place) {
  const { name } = table.seats[place];
  return place === soleSeat(table) ? "You" : /^you\W*$/i.test(name) ? `“${name}”` : name;
}

/**
 * Whether the seat was lost by missing too many turns.
 * @param {Table} table
 * @param {Seat} seat
 */
export const wasAway = ({ max_missed }, { left, removed, missed }) => left && !removed && missed >= max_missed;

/**
 * Whether everybody has left, so that there can be no other game.
 * @param {Table} table
 */
export const isEmpty = ({ seats }) => seats.every((seat) => seat.left || seat.bot);

/**
 * For whoever sits down on a device that somebody left from: whether that person's total becomes theirs.
 * @param {import("../games/contract.js").Game} game
 * @param {Table} table
 * @returns {import("../shell/dom.js").Child[]}
 */
export function takingUp({ inLedger, words }, table) {
  const open = (/** @type {Seat} */ seat) => seat.chips !== table.stack || (table.status === "playing" && !seat.former);
  const left = inLedger && !words.tally ? table.seats.filter((seat) => seat.you && seat.left && open(seat)) : [];
  if (!left.length) return [];
  if (table.members_only) return [`You take up your total again. ${words.total(table, left[0])}`];
  const blank = left.length === 1 && !isSeated(table) ? ", or none," : "";
  return [
    ...left.flatMap((seat) => [playerName(seat.name), ` left from this device. ${words.total(table, seat)} `]),
    `The same name${blank} takes up their total. Any other name starts afresh.`,
  ];
}

/**
 * Why the seat's owner is gone, if they are.
 * @param {Table} table
 * @param {Seat} seat
 */
export const departure = (table, seat) =>
  seat.left && (seat.removed ? "Removed" : wasAway(table, seat) ? "Away too long" : "Left");

/**
 * A dot that says whether a person's page is connected. A site without sockets cannot tell, and a game with no
 * clock uses none.
 * @param {Table} table
 * @param {Seat} seat
 */
export function presence(table, seat) {
  if (!table.live || (table.status === "playing" && !table.clock)) return null;
  if (seat.bot || seat.left || seat.you) return null;
  const title = seat.connected ? "Connected" : "Not connected";
  return h("span", { class: "presence", "data-connected": String(seat.connected), title }, spoken(`${title}. `));
}

/**
 * The rows of a `.seat-list`: who is at the table, who waits, and for the host who was removed from it.
 * @param {Feed} feed
 * @param {Table} table
 */
export function seatRows(feed, table) {
  const { words } = feed.game;
  const several = soleSeat(table) === null;
  const seated = table.seats.map((seat, place) => {
    const gone = departure(table, seat);
    const notes = [
      seat.bot && words.bot(seat.bot),
      isOwn(table, seat) && (several ? "On this device." : "You."),
      seat.host && "Host.",
      !seat.you && seat.person !== null && seat.person !== place && "Shares a device.",
      seat.undecided && "Not in yet.",
      seat.away && "Away.",
      gone ? `${gone}.` : seat.busted && words.out,
      words.total(table, seat),
    ];
    const rename = {
      class: "link",
      "aria-label": `Rename ${seat.name}`,
      onclick: () => renameSeat(feed, table, place),
    };
    const onclick = () => removeSeat(feed, table, place);
    const controls = [
      seat.you && h("button", rename, "Rename"),
      (seat.you ? several : table.hosting) &&
        h("button", { class: "icon-button", "aria-label": `Remove ${seat.name}`, onclick }, icon("close")),
    ];
    return row(
      [face(seat), presence(table, seat)],
      seat.name,
      notes.filter(Boolean).join(" "),
      seat.left ? [] : controls,
    );
  });
  const waiting = table.waiting.map(({ name, you }) =>
    row([icon("hourglass")], name, `${you ? "You. " : ""}Waits for a seat.`, [], "unseated"),
  );
  const barred = (table.hosting ? table.removed : []).map(({ id, name }) => {
    const onclick = () => feed.request("let-back", { id });
    const letBack = h("button", { class: "link", "aria-label": `Let back ${name}`, onclick }, "Let back");
    return row([icon("close")], name, "May not sit down.", [letBack], "unseated barred");
  });
  return [...seated, ...waiting, ...barred];
}

/**
 * @param {import("../shell/dom.js").Child[]} picture
 * @param {string} name
 * @param {string} note
 * @param {import("../shell/dom.js").Child[]} controls
 * @param {string} [kind]
 */
const row = (picture, name, note, controls, kind) =>
  h(
    "li",
    { class: kind },
    h("div", { class: "seat-picture" }, picture),
    h("div", {}, playerName(name), h("small", {}, note)),
    h("div", { class: "seat-controls" }, controls),
  );
