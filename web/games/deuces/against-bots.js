/** #/deuces/bots: one tap into a game, or back into the one that was left. */

import { getIfThere, post, randomId } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { go } from "../../shell/router.js";
import { isSolo, lastName, openTables } from "../../tables/saved.js";

/** @import { Table } from "api" */

const BOTS = 3;

/** @param {import("../../shell/router.js").ScreenContext} context */
export async function show({ signal, shown }) {
  import("../../tables/screen.js").catch(() => {}); // A head start, while the table is being made.
  const table = (await unfinished(signal)) ?? (await deal(signal));
  shown.then(() => go(`#/t/${table.id}`, { replace: true, fetched: table }));
  return h("div", {}, h("h1", { class: "spoken" }, "DEUCE$"));
}

/** @param {AbortSignal} signal */
async function unfinished(signal) {
  const kept = (await openTables(signal)).find((table) => table.game === "deuces" && isSolo(table));
  const table = kept ? await getIfThere(`/tables/${kept.id}`, signal) : null;
  return table?.status === "playing" ? table : null;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Table>}
 */
async function deal(signal) {
  const terms = { game: "deuces", bots: BOTS, name: lastName(), request_id: randomId() };
  const { id, version } = await post("/tables", terms, { signal });
  return post(`/tables/${id}/start`, { version }, { signal });
}
