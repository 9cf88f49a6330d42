/** A guild's lobbies and games, each with one button. */

import { get, post, randomId } from "../shell/api.js";
import { fill, h, playerName } from "../shell/dom.js";
import { figure } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { notifyFailure } from "../shell/notices.js";
import { go } from "../shell/router.js";
import { every, onWake } from "../shell/time.js";

/** @typedef {import("api").GuildTable & { title: string }} OpenTable */

const REFRESH_MS = 15_000;

/**
 * The games' code is fetched only once there is a table to name.
 * @param {string} guildId
 * @param {AbortSignal} signal
 * @returns {Promise<OpenTable[]>}
 */
export async function loadTables(guildId, signal) {
  const { tables } = await get(`/guilds/${guildId}/tables`, { signal });
  if (!tables.length) return [];
  const { gameOf } = await import("../games/registry.js");
  return tables.map((table) => ({ ...table, title: gameOf(table)?.title ?? "A new game" }));
}

/**
 * A list that keeps itself up to date. While it is empty it is hidden.
 * @param {string} guildId
 * @param {OpenTable[]} first
 * @param {AbortSignal} signal
 * @param {number} [most]
 */
export function tableList(guildId, first, signal, most) {
  const list = h("ul", { class: "guild-tables", "aria-label": "Open tables" });
  let drawn = "";

  /** @param {OpenTable[]} tables */
  function draw(tables) {
    if (drawn === JSON.stringify(tables)) return;
    drawn = JSON.stringify(tables);
    const shown = tables.toSorted((one, other) => Number(other.open) - Number(one.open)).slice(0, most);
    fill(list, shown.map(row));
    list.hidden = tables.length === 0;
  }

  const refresh = () => loadTables(guildId, signal).then(draw, () => {});

  /** @param {OpenTable} table */
  async function join({ id }) {
    try {
      await post(`/tables/${id}/join`, { seed: randomId() }, { signal, repeatable: true });
      go(`#/t/${id}`);
    } catch (error) {
      notifyFailure(error);
      refresh();
    }
  }

  /** @param {OpenTable} table */
  function row(table) {
    const state = table.status === "playing" ? "playing" : `${table.seats} of ${table.max_seats}`;
    const action = table.open
      ? h("button", { class: "button gold", onclick: () => join(table) }, "Join")
      : h("a", { class: "button", href: `#/t/${table.id}` }, table.seated ? "Return" : "Watch");
    const about = h("small", {}, `${table.title} for ${figure(table.wager)} · ${state}`);
    const ledger = h("a", { href: `#/guilds/${guildId}/ledger` }, "the ledger");
    const counts = h("small", {}, table.counted ? ["Goes in ", ledger] : "Not in the ledger");
    const who = h("span", { class: "who" }, playerName(table.host ?? "Nobody"), about, counts);
    return h("li", {}, icon("die"), who, action);
  }

  draw(first);
  every(signal, REFRESH_MS, refresh);
  onWake(signal, refresh);
  return list;
}
