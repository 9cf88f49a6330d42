/** `#/guilds/<id>/boards/<board>`: the season with its past champions, and the site's boards among the members. */

import { pagedBoard } from "../components/paged-board.js";
import { askedFor, periodPicker } from "../components/period-picker.js";
import { note, panel } from "../components/report.js";
import { get, Problem } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { count, monthName } from "../shell/format.js";
import { icon, pagingArrow } from "../shell/icons.js";
import { addDays, boardQuery } from "../shell/periods.js";
import { guildStyles, guildTab, nameOf } from "./layout.js";

/** @import { Me } from "api" */
/** @import { ScreenContext } from "../shell/router.js" */

export const styles = [...guildStyles, new URL("../components/paged-board.css", import.meta.url)];

/** @type {Record<string, string>} */
const BOARDS = { season: "Season", daily: "Daily", weekly: "Week", "all-time": "All time" };

export const show = guildTab("/boards", async (context, me) => {
  const { id, board = "season" } = context.params;
  if (!Object.hasOwn(BOARDS, board)) throw new Problem(404, { detail: "A guild has no such board." }, "");
  const tabs = Object.entries(BOARDS).map(([name, label]) =>
    h("a", { href: `#/guilds/${id}/boards/${name}`, "aria-current": name === board && "page" }, label),
  );
  const parts = board === "season" ? await season(context, me) : await scores(context, me, board);
  return [h("nav", { class: "segments guild-views", "aria-label": "Boards" }, tabs), parts];
});

/**
 * @param {ScreenContext} context
 * @param {Me} me
 * @param {string} board
 */
async function scores(context, me, board) {
  const path = /** @type {const} */ (`/guilds/${context.params.id}/boards/${board}`);
  const { asked } = askedFor(board, context.query, me);
  const { period, rows } = await pagedBoard(context, me, { path, asked, empty: () => empty("No member is on it.") });
  const picker = periodPicker(board, period, me, (other) => `#${path}?${boardQuery(board, other)}`);
  return [h("section", { class: "panel board" }, picker, rows)];
}

/**
 * @param {ScreenContext} context
 * @param {Me} me
 */
async function season(context, me) {
  const { id } = context.params;
  const path = /** @type {const} */ (`/guilds/${id}/boards/season`);
  const present = me.daily.day.slice(0, 7);
  const asked = new URLSearchParams({ month: context.query.get("month") ?? present });
  const nothing = (/** @type {string | null} */ month) =>
    empty(month === present ? "No points yet. A day's are counted when it closes, at 02:00 UTC." : "Nobody scored.");
  const [{ period, rows }, { seasons }] = await Promise.all([
    pagedBoard(context, me, { path, asked, unit: "points", empty: nothing }),
    get(`/guilds/${id}/seasons`, { signal: context.signal }),
  ]);
  const month = period ?? present;
  const address = (/** @type {string} */ day) => `#${path}?month=${day.slice(0, 7)}`;
  // Last month is not among the past seasons until its last day has closed.
  const earliest = seasons.at(-1)?.month ?? addDays(me.daily.day, -1).slice(0, 7);
  const picker = h(
    "header",
    { class: "period season-period" },
    month > earliest && pagingArrow("back", "The month before", address(addDays(`${month}-01`, -1))),
    h("h2", {}, monthName(month)),
    month < present && pagingArrow("next", "The month after", address(addDays(`${month}-01`, 31))),
  );
  const champions = seasons.map((past) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: address(past.month) },
        icon("trophy"),
        h(
          "span",
          { class: "who" },
          past.champions.length ? past.champions.map(nameOf) : h("i", {}, "No champion"),
          h("small", {}, `${monthName(past.month)} · ${count(past.points, "point")}`),
        ),
      ),
    ),
  );
  return [
    h(
      "section",
      { class: "panel board" },
      picker,
      rows,
      note("Each day: one point for playing the Daily, and one more for each member you beat."),
    ),
    panel(
      "Champions",
      seasons.length
        ? h("ol", { class: "past-champions" }, champions)
        : note("The first is crowned when this month ends."),
    ),
  ];
}

const empty = (/** @type {string} */ words) =>
  h("div", { class: "empty-board" }, h("div", { class: "snuffed" }), h("p", {}, words));
