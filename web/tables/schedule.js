/** When the page next asks for a table, with a socket and without one. */

import { serverNow } from "../shell/time.js";
import { isSeated, isWaiting } from "./seat-actions.js";

/** @import { Table } from "api" */

const MINUTE = 60_000;
const HIDDEN_GAP_MS = 3000;
const STAGGER_MS = 400;
/** The least time between two requests about one deadline. */
export const DEADLINE_GAP_MS = 900;

/**
 * With no clock in a game of yours, only another tab of your own could move.
 * @param {Table} table
 */
export const playsAlone = ({ status, clock, allowed }) => status === "playing" && !clock && allowed.length > 0;

/**
 * How long to leave between polls. A hidden tab polls only if a game could start, or go on, without its player.
 * @param {Table} table
 * @param {number} quiet ms since it last changed
 * @param {boolean} [hidden]
 */
export function pollGap(table, quiet, hidden = false) {
  if (playsAlone(table)) return hidden ? Infinity : 20_000;
  const gap = table.clock || quiet < 2 * MINUTE ? 900 : quiet < 10 * MINUTE ? 3000 : 15_000;
  if (!hidden) return gap;
  const atStake = isWaiting(table) || (isSeated(table) && (table.status !== "ended" || table.clock));
  return atStake ? Math.max(gap, HIDDEN_GAP_MS) : Infinity;
}

/**
 * The ms until the next deadline, which the server meets only when somebody asks. Each connected seat lets those
 * before it go first, and watchers come last, so that one request is usually all it takes.
 * @param {Table} table
 * @param {number} age ms since it was last asked for
 */
export function untilDeadline(table, age) {
  const present = table.seats.filter((seat) => seat.connected || seat.you);
  const own = present.findIndex((seat) => seat.you);
  const until = (/** @type {string} */ time) => Date.parse(time) - serverNow();
  if (table.clock) return until(table.clock.ends_at) + STAGGER_MS * (0.25 + (own < 0 ? present.length : own));
  // The end of the host's minute changes what a guest may do, but nothing is stored, so nothing is pushed.
  const hostsMinute = own >= 0 && !table.hosting && table.host_until ? until(table.host_until) + STAGGER_MS : -Infinity;
  return hostsMinute > -age ? hostsMinute : until(table.expires_at);
}
