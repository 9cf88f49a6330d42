/** The start screen's ways back to a table. It is loaded only for a player who has a seat, or has lost one. */

import { gameName } from "../games/registry.js";
import { h } from "../shell/dom.js";
import { notify } from "../shell/notices.js";
import { readLocal, writeLocal } from "../shell/storage.js";
import { tablesWithFriends } from "../tables/saved.js";

/**
 * A lobby or a game that is on gets one of the `buttons`. A table that has ended or is idle gets one of the quiet `links`.
 * @param {import("api").Start} start
 */
export function seatParts({ tables, lost_seat: lost }) {
  const own = tablesWithFriends(tables);
  const [live, over] = [own.find(isLive), own.find((table) => !isLive(table))];
  const [buttons, links] = /** @type {HTMLElement[][]} */ ([[], []]);
  if (live) buttons.push(button(live.id, "Back to your table", `${gameName(live)} with friends`));
  if (over) {
    const how = over.status === "ended" ? "game has ended. See the table" : "table has gone quiet. See it";
    links.push(link(over.id, `Your ${gameName(over)} ${how}`));
  }
  if (lost?.may_return) {
    const [address, name] = [`${lost.table.id}?seat`, gameName(lost.table)];
    if (!isLive(lost.table)) links.push(link(address, `Get back in for the next game of ${name}`));
    else buttons.push(button(address, "Get back in", `Put out of ${name} for being away. Ask for a seat`));
  }
  return { live: live?.id, buttons, links, tellLost: () => lost && tellLostSeat(lost) };
}

const isLive = (/** @type {import("api").TableSummary} */ { status, idle }) => status !== "ended" && !idle;

/** @type {(address: string, label: string, note: string) => HTMLElement} */
const button = (address, label, note) =>
  h("a", { class: "button two-lines continue", href: `#/t/${address}` }, `${label} `, h("small", {}, note));

/** @type {(address: string, label: string) => HTMLElement} */
const link = (address, label) => h("a", { class: "link", href: `#/t/${address}` }, label);

/**
 * Says once why the way back to a table has gone. A hidden tab leaves that until it is looked at.
 * @param {import("api").LostSeat} lost
 */
function tellLostSeat({ table, may_return }) {
  if (document.hidden || readLocal("lost-seat").id === table.id) return;
  writeLocal("lost-seat", { id: table.id });
  const words = `You were away too long, and lost your seat and the game at your ${gameName(table)} table.`;
  notify(may_return ? `${words} Press Get back in to play the next.` : words).append(
    " ",
    h("a", { href: `#/t/${table.id}` }, "See the table"),
  );
}
