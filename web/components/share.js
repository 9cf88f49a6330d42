/** Shares a run as a few lines of text, which the API writes, and a link. */

import { get } from "../shell/api.js";
import { serverNow, sleep } from "../shell/time.js";
import { copy } from "./clipboard.js";

/** @import { Run } from "api" */

/** Browsers share or copy only for a few seconds after a press. Past this the text goes without its rank. */
const TIMEOUT_MS = 3000;

/** @type {WeakMap<Run, Promise<import("api").Share | undefined>>} */
const prepared = new WeakMap();

/**
 * Fetches the text with the rank and the streak, ahead of the press.
 * @param {Run} run
 */
export function prepare(run) {
  if (run.yours && !prepared.has(run)) {
    const forget = () => void prepared.delete(run);
    prepared.set(run, get(`/runs/${run.id}/share`, { repeatable: false }).catch(forget));
  }
  return prepared.get(run);
}

/** @param {Run} run an ended one */
export async function share(run) {
  const full = await Promise.race([prepare(run), sleep(TIMEOUT_MS).then(() => undefined)]);
  await sendText(`${full?.text ?? run.share_text}\n${invitation(run)}`);
}

/** @param {Run} run */
function invitation({ id, day, fair }) {
  if (!day) return `Watch: ${location.origin}/#/replay/${id}`;
  const isToday = new Date(serverNow()).toISOString().startsWith(day);
  const words = isToday ? "Same dice. Beat my score" : fair.key ? "Watch it, and play today's" : "Play today's";
  return `${words}: ${location.origin}/#/beat/${id}`;
}

/**
 * To a phone's share sheet, or else to the clipboard.
 * @param {string} text
 */
export async function sendText(text) {
  if (!(await shareNatively(text))) await copy(text, "Copied. Paste it in Discord, or anywhere.");
}

/**
 * Desktops have share sheets too, but no chat is in them.
 * @param {string} text
 */
async function shareNatively(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  // The link is in the text, since many apps drop the text when they are also given a `url`.
  return navigator.share({ text }).then(
    () => true,
    (error) => error.name === "AbortError",
  );
}
