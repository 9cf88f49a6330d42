/** A board's rows, with the player's own merged in and kept in view. */

import { h, playerName, spoken } from "../shell/dom.js";
import { count, figure } from "../shell/format.js";
import { iconButton } from "../shell/icons.js";

/** @import { Entry, Me, Place as Standing } from "api" */

/**
 * A Discord avatar over the name's initial, which shows if there is none or it fails to load.
 * @param {{ name: string | null, avatar_url: string | null }} player
 */
export function avatar({ name, avatar_url }) {
  const initial = /[\p{L}\p{N}]/u.exec(name ?? "")?.[0].toUpperCase() ?? "?";
  const picture =
    avatar_url?.startsWith("https://cdn.discordapp.com/") &&
    h("img", {
      src: `${avatar_url.split("?")[0]}?size=64`,
      alt: "",
      loading: "lazy",
      onerror: (event) => event.target.remove(),
    });
  const element = h("span", { class: "avatar", "aria-hidden": "true", "data-initial": initial }, picture);
  const hue = [...(name ?? "")].reduce((sum, letter) => sum * 7 + (letter.codePointAt(0) ?? 0), 0) % 360;
  element.style.setProperty("--hue", String(hue));
  return element;
}

/**
 * What a board that is still open says while it is empty.
 * @param {Me} me
 */
export const noNamesYet = (me) =>
  me.sign_in === "off" && !me.player.signed_in
    ? "The boards list players who have signed in, and sign-in is off here."
    : "No names on the slate yet. The top spot is going cheap.";

/**
 * @param {Entry[]} entries as public as the board, and so perhaps a few seconds old
 * @param {Standing | null} mine always fresh
 * @param {Me} me
 */
export function boardRows(entries, mine, me, unit = "gold") {
  const rows = withMine(entries, mine, me).map((entry) => row(entry, entry.tag === mine?.tag ? mine : null, unit));
  return h("ol", { class: "board-rows" }, rows);
}

/**
 * @param {Entry[]} entries
 * @param {Standing | null} mine
 * @param {Me} me
 * @returns {Entry[]}
 */
function withMine(entries, mine, me) {
  const old = entries.find((entry) => entry.tag === mine?.tag);
  if (!mine || old?.score === mine.score) return entries;
  const others = entries.filter((entry) => entry !== old);
  const overtaken = (/** @type {Entry} */ entry) => mine.listed && entry.score >= (old?.score ?? 0);
  return [
    ...others.filter((entry) => entry.score >= mine.score),
    { ...me.player, ...mine, run_id: null },
    ...others
      .filter((entry) => entry.score < mine.score)
      .map((entry) => (overtaken(entry) ? { ...entry, rank: entry.rank + 1 } : entry)),
  ];
}

/**
 * @param {Entry} entry
 * @param {Standing | null} mine if the row is the player's own
 * @param {string} unit
 */
function row(entry, mine, unit) {
  const { rank, name, score, runs, run_id } = entry;
  const unlisted = mine && !mine.listed;
  const estimate = mine && !mine.exact;
  const notes = [
    unlisted ? "The rank you would have" : mine && "You",
    estimate && "rank estimated",
    !unlisted && runs && `in ${count(runs, "run")}`,
  ].filter(Boolean);
  return h(
    "li",
    { class: mine && `mine${unlisted ? " unlisted" : ""}`, "data-rank": !unlisted && rank },
    h("span", { class: "place" }, spoken("Rank "), `${estimate ? "~" : ""}${figure(rank)}`),
    avatar(entry),
    h(
      "span",
      { class: "who" },
      name === null ? h("i", {}, mine ? "You" : "Name hidden") : playerName(name),
      notes.length > 0 && h("small", {}, notes.join(" · ")),
    ),
    h("span", { class: "gold-won" }, figure(score), spoken(` ${unit}`)),
    run_id && iconButton("play", `Watch the run that scored ${figure(score)}`, `#/replay/${run_id}`),
  );
}
