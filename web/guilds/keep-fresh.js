/** Asks for a guild's tables again and again, at a bounded cost. */

import { every, onWake } from "../shell/time.js";

const TICK_MS = 15_000;
const MINUTE = 4;

/** @param {number} ticks since the last sign of the player */
const gapAfter = (ticks) => (ticks <= 5 * MINUTE ? 1 : ticks <= 60 * MINUTE ? MINUTE : 5 * MINUTE);

/**
 * Calls `load` when the tab is woken and while it is in sight, less often the longer it is left alone. Calls never
 * overlap, and one that fails is passed over. Returns a function that calls it now.
 * @param {AbortSignal} signal
 * @param {(options: import("../shell/api.js").Options) => Promise<void>} load
 */
export function keepFresh(signal, load) {
  let [ticks, busy] = [0, false];
  async function refresh() {
    if (busy) return;
    busy = true;
    // Retries would multiply the requests of a whole guild just when the server is throttling them.
    await load({ signal, repeatable: false }).catch(() => {});
    busy = false;
  }
  every(signal, TICK_MS, () => ++ticks % gapAfter(ticks) === 0 && refresh());
  for (const sign of ["pointermove", "pointerdown", "keydown"]) addEventListener(sign, () => (ticks = 0), { signal });
  onWake(signal, () => {
    ticks = 0;
    refresh();
  });
  return refresh;
}
