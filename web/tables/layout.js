/** What a table's views share: the page around them, and the menu. */

import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { iconButton } from "../shell/icons.js";
import { message, topBar } from "../shell/layout.js";
import { invitation } from "./invitation.js";
import { isSeated, leaveTable } from "./seat-actions.js";
import { seatRows } from "./seats.js";

/** @import { Table } from "api" */
/** @import { Feed } from "./feed.js" */
/** @import { Child } from "../shell/dom.js" */

/**
 * A scrolling page in the game's own look.
 * @param {import("../games/contract.js").Game} game
 * @param {Child | Child[]} title
 * @param {...(Child | Child[])} children
 */
export function tablePage({ name, look }, title, ...children) {
  return h(
    "div",
    { class: `page table-page ${look.page}` },
    topBar(title),
    h("div", { class: "column" }, h("p", { class: look.sign }, name), ...children),
  );
}

export const unknownGame = () =>
  message(
    "Unknown game",
    "This page does not know that game. If it is a new one, a reload will bring it.",
    h("button", { class: "button gold", onclick: () => location.reload() }, "Reload"),
  );

/**
 * Opens this table's view for a television in another tab.
 * @param {Table} table
 * @param {string} kind the link's class
 */
export const televisionLink = ({ id }, kind) =>
  h("a", { class: kind, href: `#/t/${id}?tv`, target: "_blank" }, "Show on a TV");

/**
 * The top bar's way to the menu.
 * @param {Feed} feed
 * @param {Record<string, () => unknown>} [more] further buttons, by label
 */
export const menuButton = (feed, more) => iconButton("friends", "This table", () => openMenu(feed, more));

/**
 * The seats, leaving, and whatever else the game has.
 * @param {Feed} feed
 * @param {Record<string, () => unknown>} [more] further buttons, by label
 */
export function openMenu(feed, more = {}) {
  const { table } = feed;
  const leave = isSeated(table) ? { "Leave the table": () => leaveTable(feed) } : {};
  const buttons = Object.entries({ "Invite friends": () => openInvitation(table), ...more, ...leave }).map(
    ([label, act]) => {
      const onclick = () => {
        dialog.close();
        act();
      };
      return h("button", { class: "button", onclick }, label);
    },
  );
  const seats = h("ul", { class: "seat-list" });
  const dialog = openDialog(
    "This table",
    h("div", { class: "buttons" }, buttons),
    seats,
    televisionLink(table, "link"),
  );
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  const list = createSeatList(feed, seats);
  list(table);
  feed.addEventListener("change", () => list(feed.table), { signal: closed.signal });
}

/** @param {Table} table */
function openInvitation(table) {
  const closed = new AbortController();
  const words = h("p", {}, "Whoever comes now can watch, and ask for a seat in the next game.");
  openDialog("Invite friends", words, invitation(table, closed.signal)).addEventListener("close", () => closed.abort());
}

/**
 * Gives a function that draws the seats into `list`, but only when they have changed.
 * @param {Feed} feed
 * @param {HTMLElement} list
 */
export function createSeatList(feed, list) {
  let listed = "";
  list.tabIndex = -1;
  return (/** @type {Table} */ table) => {
    const { seats, waiting, removed, hosting, status } = table;
    const rows = seats.map(({ chips, cards, missed, seed, ...shown }) => shown);
    const look = JSON.stringify([rows, waiting, removed, hosting, status]);
    if (look === listed) return;
    listed = look;
    const hadFocus = list.contains(document.activeElement);
    fill(list, seatRows(feed, table));
    if (hadFocus) list.focus();
  };
}
