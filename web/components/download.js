/** Saves files, such as all of a player's data: the export's pages, joined. */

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
    data.scores.push(...more.scores);
    data.history.push(...more.history);
    data.runs.push(...more.runs);
    data.tables.push(...more.tables);
    for (const guild of more.guilds) {
      const last = data.guilds.at(-1);
      if (last?.id === guild.id) last.ledger.push(...guild.ledger);
      else data.guilds.push(guild);
    }
    data.next = more.next;
  }
  const download = `deathroll-${data.me.daily.day}.json`;
  saveFile(download, new Blob([JSON.stringify(data, null, 1)], { type: "application/json" }));
  notify(`Downloading ${download}, with ${count(data.runs.length, "run")}.`);
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function saveFile(name, contents) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
}
