/** What this browser keeps about tables: the name last typed, and the way back to the seats that it holds. */

import { getIfThere } from "../shell/api.js";
import { go } from "../shell/router.js";
import { recall, remember } from "../shell/storage.js";
import { timeUntil } from "../shell/time.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {{ id: string, game: Table["game"], solo: boolean, until: string }} Kept */

const KEPT_TABLES = 3;

export const lastName = () => String(recall("table-name").name ?? "");

/** @param {string} name */
export const keepName = (name) => remember("table-name", { name });

/** @returns {Kept[]} the tables with a seat of this browser's and a game to finish, latest first */
export function openTables() {
  const { tables } = recall("tables");
  return Array.isArray(tables) ? tables.filter((kept) => /^\w+$/.test(kept?.id) && timeUntil(kept.until) > 0) : [];
}

/** @param {string} id */
export function forgetTable(id) {
  remember("tables", { tables: openTables().filter((kept) => kept.id !== id) });
}

/** @param {Table} table */
export function noteTable(table) {
  const { id, game, status, seats, expires_at } = table;
  forgetTable(id);
  if (!isSeatedAt(table)) return;
  const solo = status === "playing" && seats.filter((seat) => !seat.bot).length === 1;
  remember("tables", { tables: [{ id, game, solo, until: expires_at }, ...openTables()].slice(0, KEPT_TABLES) });
}

/**
 * The latest table at which this browser still has a seat, and company.
 * @param {AbortSignal} signal
 */
export async function tableWithFriends(signal) {
  for (const { id, game } of openTables().filter(({ solo }) => !solo)) {
    /** @type {Table | null} */
    const table = await getIfThere(`/tables/${id}`, signal);
    if (!table || !isSeatedAt(table)) forgetTable(id);
    else if (table.seats.filter((seat) => !seat.bot && !seat.left).length > 1) return { id, game };
  }
  return null;
}

/** @param {Table} table */
const isSeatedAt = ({ status, allowed }) => status !== "ended" && allowed.includes("leave");

/** @type {Table | null} */
let handedOver = null;

/**
 * Goes to a table that is already in hand, so that its screen need not fetch it and can show its events.
 * @param {Table} table
 * @param {{ replace?: boolean }} [options]
 */
export function goToTable(table, options) {
  handedOver = table;
  go(`#/t/${table.id}`, options);
}

/** @param {string} id */
export function takeHandedOver(id) {
  const table = handedOver?.id === id ? handedOver : null;
  handedOver = null;
  return table;
}
