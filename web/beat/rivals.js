/** The shared Dailies whose links this browser has opened. Only their ids are kept: a score is the server's word. */

import { getIfThere } from "../shell/api.js";
import { h, playerName } from "../shell/dom.js";
import { figure } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { notify } from "../shell/notices.js";
import { loadStyles } from "../shell/router.js";
import { readLocal, writeLocal } from "../shell/storage.js";

/** @import { ScoreToBeat } from "api" */

export const rivalStyles = [new URL("./rivals.css", import.meta.url)];

const KEPT_DAYS = 7;
const KEPT_IN_A_DAY = 8; // Each costs a request, and together they must fit in a stage's burst.

/**
 * @param {string} day
 * @returns {string[]}
 */
const idsOf = (day) => [readLocal("to-beat")[day]].flat().filter((id) => /^[\da-f]{20}$/.test(id));

/**
 * Adds a friend's score to those of its day, and gives them all, highest first. The lowest makes room for it.
 * @param {ScoreToBeat} shared
 * @param {AbortSignal} signal
 */
export async function addRival(shared, signal) {
  const { id, day, yours } = shared;
  if (!day) return [];
  const others = (await rivalsOn(day, signal)).filter((rival) => rival.id !== id);
  if (yours) return others;
  const dropped = [id, ...others.slice(KEPT_IN_A_DAY - 1).map((rival) => rival.id)];
  // Read again, because several links may be opening at once, each in its own tab.
  const days = { ...readLocal("to-beat"), [day]: [...idsOf(day).filter((kept) => !dropped.includes(kept)), id] };
  writeLocal("to-beat", Object.fromEntries(Object.entries(days).sort().slice(-KEPT_DAYS)));
  return highestFirst([shared, ...others]);
}

/**
 * @param {string} day
 * @param {AbortSignal} signal
 */
async function rivalsOn(day, signal) {
  const found = await Promise.all(idsOf(day).map((id) => getIfThere(`/runs/${id}/score`, signal)));
  return highestFirst(found.flatMap((rival) => (rival && !rival.yours ? [rival] : [])));
}

const highestFirst = (/** @type {ScoreToBeat[]} */ rivals) => rivals.sort((a, b) => b.score - a.score);

/**
 * What a Daily's own screens show of them, or null if there is nothing. The run goes on even if they fail to load.
 * @param {string} day
 * @param {AbortSignal} signal
 */
export async function rivalsInRun(day, signal) {
  try {
    const [rivals] = await Promise.all([rivalsOn(day, signal), loadStyles(rivalStyles)]);
    if (rivals.length === 0) return null;
    return { tag: tag(rivals), verdicts: (/** @type {number} */ score) => verdicts(rivals, score) };
  } catch {
    signal.throwIfAborted();
    notify("The score to beat did not load. Reload to see it.");
    return null;
  }
}

/** @param {ScoreToBeat} rival */
export const nameOf = ({ name }, nameless = "A friend") => (name ? playerName(name) : nameless);

/** @param {ScoreToBeat[]} rivals */
function tag([best, ...rest]) {
  const amount = h("b", {}, figure(best.score));
  amount.style.setProperty("--characters", String(figure(best.score).length));
  return h(
    "p",
    { class: "parchment to-beat" },
    h("span", {}, "To beat "),
    amount,
    " ",
    h("span", {}, nameOf(best)),
    rest.length > 0 && h("span", {}, ` +${rest.length} more`),
  );
}

/**
 * @param {ScoreToBeat[]} rivals
 * @param {number} score the player's own
 */
export function verdicts(rivals, score) {
  const lines = rivals.map((rival) => {
    const [mine, theirs, friend] = [figure(score), figure(rival.score), nameOf(rival, "a friend")];
    if (score > rival.score) return verdict("beaten", icon("trophy"), "You beat ", friend, `, ${mine} to ${theirs}`);
    if (score === rival.score) return verdict("tied", icon("friends"), "You tied with ", friend, ` at ${mine}`);
    return verdict("missed", icon("close"), nameOf(rival), ` beat you, ${theirs} to ${mine}`);
  });
  return h("ul", { class: "verdicts" }, lines);
}

/** @type {(outcome: string, picture: Element, ...words: import("../shell/dom.js").Child[]) => HTMLElement} */
const verdict = (outcome, picture, ...words) => h("li", { "data-outcome": outcome }, picture, h("span", {}, words));
