/** All of a guild's lobbies and games, on its own screen. */

import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { holdTaps } from "../shell/router.js";
import { keepFresh } from "./keep-fresh.js";
import { about, action, inOrder } from "./open-tables.js";

/** @import { GuildTable } from "api" */

/**
 * A list that keeps itself up to date. While it is empty it is hidden.
 * @param {GuildTable[]} first
 * @param {(options: import("../shell/api.js").Options) => Promise<{ tables: GuildTable[] }>} load
 * @param {AbortSignal} signal
 */
export function tableList(first, load, signal) {
  const list = h("ul", { class: "guild-tables", "aria-label": "Open tables" });
  const refresh = keepFresh(signal, async (options) => draw((await load(options)).tables));
  let drawn = "";

  /** @param {GuildTable[]} all */
  function draw(all) {
    const tables = inOrder(all);
    if (drawn === JSON.stringify(tables)) return;
    if (drawn) holdTaps(list);
    drawn = JSON.stringify(tables);
    fill(list, tables.map(row));
    list.hidden = tables.length === 0;
  }

  /** @param {GuildTable} table */
  function row(table) {
    const ledger = h("a", { href: `#/guilds/${table.guild}/ledger` }, "the ledger");
    const who = h(
      "span",
      { class: "who" },
      about(table, table.counted ? [h("span", {}, "Goes in ", ledger)] : ["Not in the ledger"]),
    );
    return h("li", {}, icon("die"), who, action(table, refresh, signal));
  }

  draw(first);
  return list;
}
