/** Where an ended Daily puts the player in their guilds. It is loaded only for members. */

import { get } from "../shell/api.js";
import { h, playerName } from "../shell/dom.js";
import { figure } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { loadStyles } from "../shell/router.js";
import { readLocal } from "../shell/storage.js";

/** @import { Me } from "api" */

const MOST_GUILDS = 3;

/**
 * A line for each guild, from the one that was looked at last. One that cannot be read is left out.
 * @param {string} day
 * @param {Me} me
 * @param {AbortSignal} signal
 */
export async function amongFriends(day, me, signal) {
  const last = readLocal("guild").id;
  const guilds = me.guilds.toSorted((one, other) => Number(other.id === last) - Number(one.id === last));
  const lines = guilds.slice(0, MOST_GUILDS).map(async ({ id, name }) => {
    const mine = await get(`/guilds/${id}/boards/daily/me?day=${day}`, { signal }).catch(() => null);
    if (!mine) return null;
    const first = mine.players === 1 && day === me.daily.day;
    const place = first ? "First to play" : `#${figure(mine.rank)} of ${figure(mine.players)}`;
    const href = `#/guilds/${id}${day === me.daily.day ? "" : `/boards/daily?day=${day}`}`;
    return h("a", { class: "rank guild-rank", href }, icon("friends"), h("span", {}, `${place} in `, playerName(name)));
  });
  await loadStyles([new URL("./summary.css", import.meta.url)]);
  return Promise.all(lines);
}
