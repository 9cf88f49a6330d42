/** What a member's start screen shows of their guild. It is loaded only for members. */

import { get } from "../shell/api.js";
import { h, playerName } from "../shell/dom.js";
import { count } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { loadStyles } from "../shell/router.js";
import { readLocal } from "../shell/storage.js";
import { loadTables, tableList } from "./open-tables.js";
import { leaderRows, playedCount, playedNames, seasonLine } from "./standing.js";

/** @import { Me } from "api" */

/**
 * The guild that was looked at last, or else the first.
 * @param {Me} me
 * @param {AbortSignal} signal
 */
export async function leadingGuild(me, signal) {
  const { id } = me.guilds.find((guild) => guild.id === readLocal("guild").id) ?? me.guilds[0];
  const [today, tables] = await Promise.all([
    get(`/guilds/${id}/today`, { signal }),
    loadTables(id, signal),
    loadStyles([new URL("./summary.css", import.meta.url)]),
  ]);
  const open = tables.filter((table) => table.open).length;
  const banner = () =>
    h(
      "a",
      { class: "guild-banner", href: `#/guilds/${id}` },
      h("b", {}, icon("friends"), playerName(today.name), open > 0 && h("small", {}, `${count(open, "table")} open`)),
      h("span", {}, playedCount(today), today.daily.players > 0 && ": ", playedNames(today)),
      h("span", {}, seasonLine(today.season)),
      icon("next"),
    );
  const panel = () =>
    h(
      "section",
      { class: "panel guild-today" },
      h("h2", {}, "Your guild today"),
      today.daily.players > 0
        ? leaderRows(today.daily, me, 3)
        : h("p", { class: "faded" }, "Nobody has played yet. Set the score to beat."),
      tableList(id, tables, signal, 2),
      h("a", { class: "link", href: "#/guilds" }, me.guilds.length > 1 ? "All your guilds" : "Guilds"),
    );
  return { today, open, banner, panel };
}
