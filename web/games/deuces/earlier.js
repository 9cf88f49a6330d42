/** What happened just before the page came to a table, so that the last round's news is there after a reload. */

import { get, Problem } from "../../shell/api.js";

/** @import { Table } from "api" */

/** A table keeps at least this many. */
const MOVES = 24;

/** @type {Table | null} the table as it was found, with the events that led to it */
let found = null;

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function fetchEarlier(table, signal) {
  const { id, version, deuces } = table;
  found = null;
  if (!deuces || table.events.length) return;
  try {
    const { events, games } = await get(`/tables/${id}?since=${Math.max(version - MOVES, 0)}`, { signal });
    if (games === table.games) found = { ...table, events: events.filter((event) => (event.version ?? 0) <= version) };
  } catch (error) {
    // The game can be played without its news.
    if (!(error instanceof Problem)) throw error;
  }
}

/** @type {(table: Table) => Table["events"]} those that led to the table, if it is still as it was found */
export const earlierEvents = ({ id, version }) => (found?.id === id && found.version === version ? found.events : []);
