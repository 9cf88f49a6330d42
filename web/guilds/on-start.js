/** What a member's start screen shows of their guilds. It is loaded only for members. */

import { get } from "../shell/api.js";
import { h, playerName } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { loadStyles } from "../shell/router.js";
import { readLocal, writeLocal } from "../shell/storage.js";
import { notifyNotLoaded } from "../shell/updates.js";
import { keepFresh } from "./keep-fresh.js";
import { leaderRows, playedCount, playedNames, seasonLine, yesterdayLink } from "./standing.js";

/** @import { GuildTable, Me, Start, Today } from "api" */

const CHAMPION_DAYS = 5;

/**
 * The code for a champion and for tables is fetched only once there is one.
 * @param {Me} me
 * @param {Start | null} start
 */
export async function guildParts(me, start) {
  const [today, first] = [start?.guild, start?.guild_tables ?? []];
  const [champion, tableCode] = await Promise.all([
    today && isNews(today, me.daily.day) && loadChampion(today, me).catch(() => null),
    first.length > 0 && loadTableCode(),
    loadStyles([new URL("./summary.css", import.meta.url)]),
  ]);

  /**
   * @param {HTMLElement} slot
   * @param {string | undefined} own a table that the screen already leads back to
   * @param {AbortSignal} signal
   */
  function callToTables(slot, own, signal) {
    const draw = (/** @type {GuildTable[]} */ tables) => show?.(tables.filter(({ id }) => id !== own));
    const refresh = keepFresh(signal, async (options) => {
      const { tables } = await get("/me/guild-tables", options);
      if (tables.length) show ??= (await loadTableCode())?.tableCall(slot, me, refresh, signal);
      if (!signal.aborted) draw(tables);
    });
    let show = tableCode ? tableCode.tableCall(slot, me, refresh, signal) : undefined;
    draw(first);
  }

  return { news: today && [champion, news(today)], panel: today && panel(today, me), callToTables };
}

/**
 * A season's end is news for its first days. Whoever comes later is told of a champion on the day that they come.
 * @param {Today} today
 * @param {string} day
 */
function isNews({ id, last_season }, day) {
  if (!last_season) return false;
  const saved = readLocal("guild");
  const told = String(saved.told?.[id]).startsWith(day.slice(0, 7)) ? saved.told[id] : day;
  if (!document.hidden) writeLocal("guild", { ...saved, told: { ...saved.told, [id]: told } });
  return Number(day.slice(8)) <= CHAMPION_DAYS || (told === day && last_season.winners > 0);
}

/** @type {(today: Today, me: Me) => Promise<HTMLElement | null>} */
async function loadChampion(today, me) {
  const { championBanner, championStyles } = await import("./champion.js");
  await loadStyles(championStyles);
  return championBanner(today, me);
}

/** @type {Promise<typeof import("./open-tables.js") | undefined> | undefined} Kept, so that a failure is told once. */
let loading;

function loadTableCode() {
  loading ??= import("./open-tables.js")
    .then((code) => loadStyles(code.tableStyles).then(() => code))
    .catch(() => void notifyNotLoaded("Your guild's table"));
  return loading;
}

const news = (/** @type {Today} */ today) =>
  h(
    "div",
    { class: "guild-news" },
    h(
      "a",
      { class: "guild-banner", href: `#/guilds/${today.id}` },
      h("b", {}, icon("friends"), playerName(today.name)),
      h("span", {}, playedCount(today), today.daily.players > 0 && ": ", playedNames(today)),
      h("span", {}, seasonLine(today.season)),
      icon("next"),
    ),
    yesterdayLink(today),
  );

/** @type {(today: Today, me: Me) => HTMLElement} */
const panel = ({ daily }, me) =>
  h(
    "section",
    { class: "panel guild-today" },
    h("h2", {}, "Your guild today"),
    daily.players > 0
      ? leaderRows(daily, me, 3)
      : h("p", { class: "faded" }, "Nobody has played yet. Set the score to beat."),
    h("a", { class: "link", href: "#/guilds" }, me.guilds.length > 1 ? "All your guilds" : "Guilds"),
  );
