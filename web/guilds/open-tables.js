/** A guild's lobbies and games, each with one button. The start screen shows one at a time. */

import { post, randomId } from "../shell/api.js";
import { fill, h, playerName } from "../shell/dom.js";
import { figure } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { announce, notifyFailure } from "../shell/notices.js";
import { go, holdTaps } from "../shell/router.js";

/** @import { GuildTable } from "api" */
/** @import { Child } from "../shell/dom.js" */

export const tableStyles = [new URL("./open-tables.css", import.meta.url)];

/** The most inviting first. */
const OFFERS = ["Join", "Return", "Ask for a seat", "Watch"];

const offerOf = (/** @type {GuildTable} */ { open, seated, may_wait }) => [open, seated, may_wait, true].indexOf(true);

/** The order must not follow the tables' moves, or they would keep changing places. */
export const inOrder = (/** @type {GuildTable[]} */ tables) =>
  tables.toSorted((one, other) => offerOf(one) - offerOf(other) || one.id.localeCompare(other.id));

const keyOf = (/** @type {GuildTable} */ table) => `${table.id} ${offerOf(table)}`;

/**
 * Shows one table in `slot`, with an arrow to the others. Returns the function that takes the tables as they now are.
 * @param {HTMLElement} slot
 * @param {import("api").Me} me
 * @param {() => void} refresh
 * @param {AbortSignal} signal
 */
export function tableCall(slot, me, refresh, signal) {
  const [lead, who, count] = [h("span", { class: "call-lead" }), h("span", { class: "who" }), h("span")];
  const another = h(
    "button",
    { class: "link", "data-repeat": "free", title: "The next table", onclick: turn },
    icon("next"),
    count,
  );
  const die = icon("die");
  /** @type {GuildTable[]} */
  let tables = [];
  /** @type {GuildTable | undefined} */
  let shown;

  function turn() {
    show(tables[(tables.findIndex(({ id }) => id === shown?.id) + 1) % tables.length]);
  }

  /** @param {GuildTable | undefined} table */
  function show(table) {
    const before = shown;
    shown = table;
    if (!table) return fill(slot);
    const guild = playerName(me.guilds.find(({ id }) => id === table.guild)?.name ?? "Your guild");
    fill(who, about(table, [guild, table.counted && " · in the ledger"]));
    fill(count, `${tables.indexOf(table) + 1} of ${tables.length}`);
    const mark = tables.length > 1 ? another : die;
    if (lead.firstChild !== mark) fill(lead, mark);
    if (before && keyOf(before) === keyOf(table)) return;
    const button = action(table, refresh, signal);
    if (before) slot.lastChild?.replaceWith(button);
    else fill(slot, lead, who, button);
    if (slot.isConnected) holdTaps(button);
  }

  /** @param {GuildTable[]} now */
  return (now) => {
    const known = new Set(tables.map(keyOf));
    tables = inOrder(now);
    const [kept, fresh] = [tables.find(({ id }) => id === shown?.id), tables.find((table) => !known.has(keyOf(table)))];
    // The table on show gives way only to news of a better offer.
    const next = kept && fresh && offerOf(fresh) < offerOf(kept) ? tables[0] : (kept ?? tables[0]);
    const isNew = next && next.id !== shown?.id;
    show(next);
    if (isNew && slot.isConnected) announce(`${next.host ?? "Your guild"} has a table open.`);
  };
}

/**
 * @param {GuildTable} table
 * @param {Child[]} note
 */
export function about(table, note) {
  const seats = table.status === "playing" ? `${table.seats} playing` : `${table.seats} of ${table.max_seats} seated`;
  return [
    h("b", { class: "names" }, table.host === null ? "A table" : [playerName(table.host), "'s table"]),
    h("small", {}, `${table.title} for ${figure(table.wager)} · ${seats}`),
    h("small", { class: "names" }, note),
  ];
}

/**
 * @param {GuildTable} table
 * @param {() => void} refresh
 * @param {AbortSignal} signal
 */
export function action(table, refresh, signal) {
  const [label, address] = [OFFERS[offerOf(table)], `#/t/${table.id}`];
  if (table.seated || !(table.open || table.may_wait)) return h("a", { class: "button", href: address }, label);

  async function sit() {
    try {
      await post(
        `/tables/${table.id}/${table.open ? "join" : "wait"}`,
        { seed: randomId() },
        { signal, repeatable: true },
      );
      go(address);
    } catch (error) {
      notifyFailure(error);
      refresh();
    }
  }
  return h("button", { class: "button gold", onclick: sit }, label);
}
