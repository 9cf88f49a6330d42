/** #/deuces/bots: one tap into a game, or back into the one that was left. */

import { getIfThere, post, randomId } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { forgetTable, goToTable, lastName, openTables } from "./memory.js";

/** @typedef {import("./types.js").Table} Table */

const BOTS = 3;

/** @param {import("../shell/router.js").Visit} visit */
export async function show({ signal, shown }) {
  import("./screen.js").catch(() => {}); // A head start, while the table is being made.
  const table = (await unfinished(signal)) ?? (await deal(signal));
  shown.then(() => goToTable(table, { replace: true }));
  return h("div", {}, h("h1", { class: "spoken" }, "DEUCE$"));
}

/** @param {AbortSignal} signal */
async function unfinished(signal) {
  const kept = openTables().find(({ game, solo }) => game === "deuces" && solo);
  if (!kept) return null;
  /** @type {Table | null} */
  const table = await getIfThere(`/tables/${kept.id}`, signal);
  if (table?.status === "playing" && table.allowed.length) return table;
  forgetTable(kept.id);
  return null;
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
