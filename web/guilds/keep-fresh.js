/** Asks for a guild's tables again and again, at a bounded cost. */

import { every, onWake } from "../shell/time.js";

const TICK_MS = 15_000;
const EAGER_TICKS = 20;
const TICKS_WHEN_IDLE = 4;

/**
 * Calls `load` when the tab is woken and while it is in sight: often for five minutes, then each minute. Calls never
 * overlap, and one that fails is passed over. Returns a function that calls it now.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} load
 */
export function keepFresh(signal, load) {
  let [ticks, busy] = [0, false];
  async function refresh() {
    if (busy) return;
    busy = true;
    await load().catch(() => {});
    busy = false;
  }
  every(signal, TICK_MS, () => (++ticks <= EAGER_TICKS || ticks % TICKS_WHEN_IDLE === 0) && refresh());
  onWake(signal, () => {
    ticks = 0;
    refresh();
  });
  return refresh;
}
