/** Keeps a screen true in a tab that is left open. */

import { showAgain } from "../shell/router.js";
import { onWake } from "../shell/time.js";

/**
 * When the tab is looked at again, draws the screen afresh unless `load` still gives what was `drawn`.
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} load
 * @param {unknown} drawn
 */
export function redrawIfChanged(signal, load, drawn) {
  onWake(signal, async () => {
    const now = await load().catch(() => null);
    if (!signal.aborted && JSON.stringify(now) !== JSON.stringify(drawn)) showAgain();
  });
}
