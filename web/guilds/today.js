/** `#/guilds/<id>`: last season's champion, the open tables, today, yesterday and the season so far. */

import { dailyButton } from "../components/play-buttons.js";
import { redrawIfChanged } from "../components/redraw.js";
import { note, panel } from "../components/report.js";
import { get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { monthName } from "../shell/format.js";
import { championBanner, championStyles } from "./champion.js";
import { lostChannelPanel } from "./discord.js";
import { invitePanel } from "./invite-panel.js";
import { guildStyles, guildTab } from "./layout.js";
import { tableStyles } from "./open-tables.js";
import { leaderRows, playedCount, yesterdayLink } from "./standing.js";
import { tableList } from "./table-list.js";

export const styles = [...guildStyles, ...championStyles, ...tableStyles, new URL("./summary.css", import.meta.url)];

export const show = guildTab("", async ({ params: { id }, signal }, me) => {
  const load = () => get(`/guilds/${id}/today`, { signal });
  const loadTables = (options = {}) => get(`/guilds/${id}/tables`, { signal, ...options });
  const [today, { tables }] = await Promise.all([load(), loadTables()]);
  const { daily, season } = today;
  redrawIfChanged(signal, load, today);
  const link = (/** @type {string} */ path, /** @type {string} */ label) =>
    h("a", { class: "link", href: `#/guilds/${id}/${path}` }, label);
  const tablesPanel = panel(
    "Tables",
    tableList(tables, loadTables, signal),
    note("Deathroll at these tables goes in the ledger, unless a table is open to guests."),
    h("a", { class: "button", href: `#/friends/deathroll?guild=${id}` }, "Open a table"),
  );

  return [
    await lostChannelPanel(id, me, signal),
    today.members === 1 && invitePanel(await get(`/guilds/${id}`, { signal })),
    championBanner(today, me),
    tables.length > 0 && tablesPanel,
    panel(
      `Daily #${me.daily.number}`,
      note(`${playedCount(today)}.`),
      daily.players > 0 && leaderRows(daily, me, 10),
      daily.players > daily.leaders.length && link("boards/daily", "The whole board"),
      me.scout && note(me.scout),
      !me.daily.played && dailyButton(me, signal),
      yesterdayLink(today),
    ),
    tables.length === 0 && tablesPanel,
    panel(
      `Season: ${monthName(season.period)}`,
      season.players > 0
        ? leaderRows(season, me, 3, "points")
        : note("No points yet. A day's are counted when it closes, at 02:00 UTC."),
      link("boards/season", "The season and its champions"),
    ),
    h("a", { class: "link", href: "#/guilds" }, me.guilds.length > 1 ? "Your other guilds" : "Found or join another"),
  ];
});
