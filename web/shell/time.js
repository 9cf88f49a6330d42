/** Waiting, and the server's clock. The device's own may be a year out. */

let serverLead = 0;

/** Milliseconds since the epoch, by the server. */
export const serverNow = () => Date.now() + serverLead;

/** @param {string} time RFC 3339 */
export function setServerTime(time) {
  const told = Date.parse(time);
  if (!Number.isNaN(told)) serverLead = told - Date.now();
}

/**
 * Milliseconds until a time that the server named; never negative.
 * @param {string} time RFC 3339
 */
export const timeUntil = (time) => Math.max(0, Date.parse(time) - serverNow());

/**
 * Resolves after `ms`, or as soon as `signal` aborts. It never rejects.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function sleep(ms, signal) {
  return new Promise((resolve) => {
    if (ms <= 0 || signal?.aborted) return resolve();
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
}

/**
 * Calls `listener` every `ms` while the tab is visible, until `signal` aborts.
 * @param {AbortSignal} signal
 * @param {number} ms
 * @param {() => void} listener
 */
export function every(signal, ms, listener) {
  const timer = setInterval(() => {
    if (signal.aborted) clearInterval(timer);
    else if (!document.hidden) listener();
  }, ms);
}

/**
 * Calls `listener` when the player comes back to the tab, or the network does.
 * @param {AbortSignal} signal
 * @param {() => void} listener
 */
export function onWake(signal, listener) {
  document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
  addEventListener("pageshow", (event) => event.persisted && listener(), { signal });
  addEventListener("online", () => listener(), { signal });
}
