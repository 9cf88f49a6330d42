/** All of a player's data as one file: the export's pages, joined. */

import { get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { count } from "../shell/format.js";
import { notify } from "../shell/notices.js";

const FILE_KEPT_MS = 60_000;

/** @param {AbortSignal} [signal] */
export async function downloadData(signal) {
  const data = await get("/me/export", { signal });
  while (data.next) {
    const more = await get(`/me/export?cursor=${encodeURIComponent(data.next)}`, { signal });
    data.history.push(...more.history);
    data.runs.push(...more.runs);
    data.next = more.next;
  }
  const href = URL.createObjectURL(new Blob([JSON.stringify(data, null, 1)], { type: "application/json" }));
  const download = `deathroll-${data.me.daily.day}.json`;
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
  notify(`Downloading ${download}, with ${count(data.runs.length, "run")}.`);
}
