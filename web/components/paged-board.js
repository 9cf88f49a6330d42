/** A board's rows with Show more, for the site's boards and a guild's. */

import { get } from "../shell/api.js";
import { enable, fill, h } from "../shell/dom.js";
import { announce, notifyFailure } from "../shell/notices.js";
import { showAgain } from "../shell/router.js";
import { onWake } from "../shell/time.js";
import { boardRows } from "./board-rows.js";
import { keepPlace } from "./way-back.js";

/**
 * @typedef {object} Board
 * @property {`/boards/${string}` | `/guilds/${string}/boards/${string}`} path in the API
 * @property {URLSearchParams} asked its period
 * @property {(period: string | null) => HTMLElement} empty what to show without rows
 * @property {string} [unit] of its scores
 */

/**
 * @param {import("../shell/router.js").ScreenContext} context
 * @param {import("api").Me} me
 * @param {Board} board
 * @returns {Promise<{ period: string | null, rows: HTMLElement[] }>}
 */
export async function pagedBoard(context, me, { path, asked, empty, unit }) {
  const { signal } = context;
  const [first, mine] = await Promise.all([
    get(`${path}?${asked}`, { signal }),
    get(`${path}/me?${asked}`, { signal }),
  ]);
  let { entries, next } = first;
  ({ entries, next } = keepPlace(context, "Back to the board", () => ({ entries, next })) ?? first);
  const { period } = first;

  const list = h("div");
  const more = h("button", { class: "button", onclick: showMore }, "Show more");
  function draw() {
    fill(list, entries.length || mine ? boardRows(entries, mine, me, unit) : empty(period));
    more.hidden = !next;
  }

  async function showMore() {
    enable(more, false);
    const further = await get(`${path}?${asked}&cursor=${encodeURIComponent(next ?? "")}`, { signal }).catch(
      notifyFailure,
    );
    enable(more, true);
    if (!further) return;
    [entries, next] = [[...entries, ...further.entries], further.next];
    draw();
    announce(`Showing ${entries.length} players.`);
    if (next) return;
    list.tabIndex = -1;
    list.focus({ preventScroll: true });
  }

  draw();
  onWake(signal, () => entries === first.entries && showAgain());
  return { period, rows: [list, more] };
}
