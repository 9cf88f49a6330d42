/** Calls the player back to a hidden tab, and keeps the screen awake. */

import { settings } from "./settings.js";
import { sounds } from "./sound.js";
import { prefixTitle } from "./title.js";

const TAG = "call";
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const [USUAL_ICON, CALLING_ICON] = [icon.href, new URL("../art/icon-calling.svg", import.meta.url).href];

/** The words of the call that is on, if any. */
let calling = "";
/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let registration;

/** Browsers offer notifications only over HTTPS, and iPhones only to an installed app. */
export const canNotify = () => "Notification" in window && "serviceWorker" in navigator;

/**
 * If the tab is hidden: a chime, the title, the icon, and a notification if the player has asked for those.
 * It lasts until the tab is looked at, or `endCall`. The same words are not called twice running.
 * @param {string} words such as "Your turn"
 */
export function callPlayer(words) {
  if (!document.hidden || words === calling) return;
  calling = words;
  prefixTitle(`🔔 ${words}`);
  icon.href = CALLING_ICON;
  sounds.call();
  if (settings.notifications && canNotify() && Notification.permission === "granted") showNotification(words);
}

/** For when the reason for a call has passed. */
export function endCall() {
  if (!calling) return;
  calling = "";
  prefixTitle("");
  icon.href = USUAL_ICON;
  registration
    ?.then(async (worker) => {
      for (const notification of await worker.getNotifications({ tag: TAG })) notification.close();
    })
    .catch(() => {});
}

document.addEventListener("visibilitychange", () => document.hidden || endCall());

/**
 * Keeps the screen on until `signal` aborts. Where the browser cannot, Settings says why.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  async function lock() {
    if (document.hidden || signal.aborted) return;
    // A battery saver may refuse.
    const held = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) held?.release();
    else signal.addEventListener("abort", () => held?.release());
  }
  // The browser lets go whenever the tab is hidden.
  document.addEventListener("visibilitychange", lock, { signal });
  lock();
}

/** @param {string} words */
async function showNotification(words) {
  const options = { tag: TAG, renotify: true, body: "Your table is waiting.", data: location.href };
  try {
    registration ??= startWorker();
    const worker = await registration;
    if (calling === words)
      await worker.showNotification(words, { ...options, icon: new URL("../art/icon-192.png", import.meta.url).href });
  } catch {
    registration = undefined; // The chime, the title and the icon still call. The next call tries again.
  }
}

/** Phones show a notification only through a service worker. */
async function startWorker() {
  const registered = await navigator.serviceWorker.register("/shell/notification-worker.js");
  const starting = registered.installing ?? registered.waiting;
  while (starting && !registered.active && starting.state !== "redundant")
    await new Promise((changed) => starting.addEventListener("statechange", changed, { once: true }));
  return registered;
}
