/** The announcement of last season's champions. */

import { h, playerName } from "../shell/dom.js";
import { count, monthName } from "../shell/format.js";

/** @import { GuildPerson, Me, Today } from "api" */

export const championStyles = [new URL("./champion.css", import.meta.url)];

const NAMED = 3;

/**
 * It leads to that season's board.
 * @param {Today} today
 * @param {Me} me
 */
export function championBanner({ id, last_season }, me) {
  if (!last_season) return null;
  const { month, players, points, winners, champions } = last_season;
  const [href, season] = [`#/guilds/${id}/boards/season?month=${month}`, monthName(month)];
  if (!winners) {
    const why = players ? "" : " Nobody played.";
    return h("p", { class: "faded no-champion" }, `${season} had no champion.${why}`);
  }
  const names = champions.slice(0, winners > NAMED ? NAMED - 1 : NAMED).map((one) => nameOf(one, me));
  if (winners > NAMED) names.push(count(winners - names.length, "other"));
  const listed = names.flatMap((name, at) => [at === 0 ? "" : at < names.length - 1 ? ", " : " and ", name]);
  const who = winners === 1 && names[0] === "You" ? "The crown is yours!" : listed;
  const gone = winners === 1 && champions[0].status !== "member" ? " · has left the guild" : "";
  return h(
    "a",
    { class: "season-champion", href },
    h("small", {}, `${winners > 1 ? "Champions" : "Champion"} of ${season} `),
    h("b", { class: "names" }, who),
    h("small", {}, ` ${count(points, "point")}${winners > 1 ? " each" : ""}${gone}`),
  );
}

/** @type {(person: GuildPerson, me: Me) => string | HTMLElement} */
function nameOf({ tag, name, status }, me) {
  if (tag === me.player.id) return "You";
  return playerName(status === "deleted" ? "Somebody" : (name ?? "Name hidden"));
}
