/** The name last typed at a table, what was last played, and the way back to the seats that the player holds. */

import { get, Problem } from "../shell/api.js";
import { readLocal, writeLocal } from "../shell/storage.js";

/** @import { Table, TableSummary as Summary } from "api" */

const BY_URGENCY = ["playing", "waiting", "ended"];

export const lastName = () => String(readLocal("table-name").name ?? "");

/** @param {string} name */
export const keepName = (name) => writeLocal("table-name", { name });

export const lastPlayed = () => readLocal("last-played");

/** @param {Table} table */
export const keepLastPlayed = ({ game, format, guild }) => writeLocal("last-played", { game, format, guild });

/**
 * The tables worth going back to, the most pressing first. Only a finished game with bots is not.
 * @param {AbortSignal} signal
 * @returns {Promise<Summary[]>}
 */
export async function openTables(signal) {
  const { tables } = await get("/tables", { signal }).catch((error) => {
    if (error instanceof Problem) return { tables: [] };
    throw error;
  });
  return stillOpen(tables);
}

/** @param {Summary[]} tables */
const stillOpen = (tables) =>
  tables
    .filter((table) => !(table.status === "ended" && isSolo(table)))
    .toSorted((one, other) => BY_URGENCY.indexOf(one.status) - BY_URGENCY.indexOf(other.status));

/** @param {Summary} table */
export const isSolo = ({ status, yours, others }) => status !== "waiting" && yours === 1 && !others;

/**
 * The tables that the start screen leads back to. Its DEUCE$ button already returns to a game with bots.
 * @param {Summary[]} tables all at which the player holds a seat, or waits for one
 */
export const tablesWithFriends = (tables) => stillOpen(tables).filter((table) => !isSolo(table));
