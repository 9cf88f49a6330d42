/** A run in a few lines for a chat. While the day's key is secret they say nothing of any duel. */

import { addDays, boardQuery, weekOf } from "../lobby/periods.js";
import { get } from "../shell/api.js";
import { figure, rankName, runName } from "../shell/format.js";
import { serverNow, sleep } from "../shell/time.js";
import { copy } from "./copying.js";

/** @typedef {import("../shell/types.js").Run} Run */
/** @typedef {{ standing?: import("../shell/types.js").Standing | null, streak?: number }} Boasts */

/** Browsers share or copy only for a few seconds after a press. Past this the text goes without its rank. */
const PATIENCE_MS = 3000;

/** @type {WeakMap<Run, Promise<Boasts>>} */
const prepared = new WeakMap();
let sharing = false;

/**
 * Where the API has the board that a run counts for.
 * @param {Run} run
 */
export function boardPath(run, part = "") {
  const [board, period] = run.day ? ["daily", run.day] : ["weekly", weekOf(run.ended_at ?? run.started_at)];
  return `/boards/${board}${part}?${boardQuery(board, period)}`;
}

/**
 * Fetches the rank and the streak ahead of the press.
 * @param {Run} run
 */
export function prepare(run) {
  const boasts = prepared.get(run) ?? fetchBoasts(run);
  prepared.set(run, boasts);
  return boasts;
}

/** @param {Run} run an ended one */
export async function share(run) {
  if (sharing) return;
  sharing = true;
  const text = shareText(run, await Promise.race([prepare(run), sleep(PATIENCE_MS).then(() => ({}))]));
  if (!(await shareNatively(text))) await copy(text, "Copied. Paste it in Discord, or anywhere.");
  sharing = false;
}

/**
 * Desktops have share sheets too, but no chat is in them.
 * @param {string} text
 */
async function shareNatively(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  // The link is in the text, since many apps drop the text when they are also given a `url`.
  return navigator.share({ text }).then(
    () => true,
    (error) => error.name === "AbortError",
  );
}

/**
 * @param {Run} run
 * @returns {Promise<Boasts>}
 */
async function fetchBoasts(run) {
  if (!run.yours) return {};
  const ask = (/** @type {string} */ path) =>
    get(path, { repeatable: false }).catch(() => {
      prepared.delete(run);
    });
  const yesterday = addDays(new Date(serverNow()).toISOString(), -1);
  const [standing, record] = await Promise.all([
    ask(boardPath(run, "/me")),
    // The record's streak is today's, which an old daily has no part in.
    run.day && run.day >= yesterday ? ask("/me/record") : null,
  ]);
  return { standing, streak: record?.streak };
}

/**
 * No line starts with anything that Discord would read as Markdown.
 * @param {Run} run
 * @param {Boasts} boasts
 */
function shareText(run, { standing, streak }) {
  const revealed = run.fair.key !== null;
  const ranks = standing && standing.score === run.score && (run.day || standing.listed);
  const facts = [
    `💰 ${figure(run.gold)} gold`,
    ranks && `🏆 ${standing.listed ? "" : "would be "}${rankName(standing)}${run.day ? "" : " of the week"}`,
    streak && `🔥 ${figure(streak)}-day streak`,
  ];
  const lines = [
    `🎲 Deathroll ${runName(run)}`,
    facts.filter(Boolean).join(" · "),
    revealed && run.duels.map((duel) => (duel.winner === "player" ? "🟡" : "💀")).join(""),
    revealed ? `Watch: ${location.origin}/#/replay/${run.id}` : `Same dice, your turn: ${location.origin}`,
  ];
  return lines.filter(Boolean).join("\n");
}
