/** A guild's day and season in a few rows or words. */

import { boardRows } from "../components/board-rows.js";
import { h, playerName } from "../shell/dom.js";
import { count, figure } from "../shell/format.js";
import { icon } from "../shell/icons.js";

/** @import { Standing, Today } from "api" */

const NAMED = 3;

/**
 * The leaders, and the player's own row wherever it is.
 * @param {Standing} standing
 * @param {import("api").Me} me
 * @param {number} most
 * @param {string} [unit]
 */
export function leaderRows({ leaders, you }, me, most, unit) {
  const shown = leaders.slice(0, most);
  if (you && !shown.some(({ tag }) => tag === you.tag)) shown.push(you);
  return boardRows(shown, you && { ...you, exact: true, listed: true }, me, unit);
}

export const playedCount = (/** @type {Today} */ { daily, members }) =>
  daily.players ? `${figure(daily.players)} of ${figure(members)} played today` : "Nobody has played today";

/** `Ann, Bob, you` */
export const playedNames = (/** @type {Today} */ { daily: { leaders, you, players } }) =>
  leaders
    .slice(0, NAMED)
    .flatMap((entry, place) => [
      place ? ", " : "",
      entry.tag === you?.tag ? "you" : playerName(entry.name ?? "somebody"),
    ])
    .concat(players > NAMED ? "…" : "");

/** @param {Standing} season */
export function seasonLine({ leaders: [first, second], you }) {
  if (!first) return ["Season: no points yet"];
  const points = count((you ?? first).score, "point");
  if (you?.rank === 1) return [`Season: you ${second?.rank === 1 ? "share the lead" : "lead"}, with ${points}`];
  if (you) return [`Season: you are #${figure(you.rank)}, ${count(first.score - you.score, "point")} behind`];
  return ["Season: ", playerName(first.name ?? "somebody"), ` leads, with ${points}`];
}

/**
 * The top of yesterday's board, and the player's place. It names no winner, since the board has the present members.
 * @param {Today} today
 */
export function yesterdayLink({ id, yesterday: { period, players, leaders, you, winners, closed } }) {
  if (!players) return null;
  const top = you?.rank === 1;
  const [one, other] = [
    ...(top ? ["You"] : []),
    ...leaders.filter(({ tag }) => !top || tag !== you.tag).map(({ name }) => playerName(name ?? "Somebody")),
  ];
  const who = winners > 1 ? [one, " and ", winners > 2 ? count(winners - 1, "other") : other] : [one];
  const place = you && !top ? `you are #${figure(you.rank)} of ${figure(players)}` : count(players, "score");
  return h(
    "a",
    { class: "guild-yesterday", href: `#/guilds/${id}/boards/daily?day=${period}` },
    h("span", {}, `Yesterday${closed ? "'s board" : " so far"}: ${place} `),
    h("b", { class: "names" }, who, ` ${winners > 1 || top ? "are" : "is"} top with ${figure(leaders[0].score)}`),
    icon("next"),
  );
}
