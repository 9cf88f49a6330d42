/** `#/check/<id>`: the browser recomputes a run's rolls. `#/check` alone says what that proves. */

import { codeBlock } from "../components/clipboard.js";
import { topic } from "../components/prose.js";
import {
  grixSays,
  noSuchRun,
  note,
  panel,
  reportStyles,
  rollStrip,
  runTabs,
  screen,
  stack,
  stripKey,
} from "../components/report.js";
import { timeLeft } from "../components/time-left.js";
import { get, getIfThere } from "../shell/api.js";
import { h, spoken } from "../shell/dom.js";
import { count } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { announce } from "../shell/notices.js";
import { readLocal } from "../shell/storage.js";
import { afterwards, beforehand, rollsIn } from "./findings.js";
import { firstDifference } from "./verifier.js";

/** @import { Run } from "api" */
/** @import { Difference } from "./verifier.js" */
/** @import { Finding, Seen } from "./findings.js" */

export const styles = [
  ...reportStyles,
  new URL("../components/prose.css", import.meta.url),
  new URL("./check.css", import.meta.url),
];

const TITLE = "Check the dice";
const STATES = { passed: "Passed: ", failed: "Failed: ", unchecked: "Not checked: " };

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params: { id }, signal }) {
  if (!id) return screen(TITLE, null, h("div", { class: "across narrow" }, meaning()));
  const run = await getIfThere(`/runs/${id}`, signal);
  if (!run) return noSuchRun();
  const day = run.day ? await get(`/days/${run.day}`, { signal }) : null;
  /** @type {Seen} */
  const seen = readLocal("commitments")[id] ?? {};

  const checkable = run.fair.key !== null;
  const difference = checkable ? await firstDifference(run) : null;
  const findings = [...beforehand(run, seen, day), ...(checkable ? afterwards(run, difference) : [])];
  const failed = findings.find(({ state }) => state === "failed");
  const outcome = failed ? falseDice(failed) : checkable ? fairDice(run, findings) : sealed(day, signal);
  return screen(
    TITLE,
    run,
    runTabs(run, "check"),
    stack(
      outcome,
      panel("Step by step", h("ol", { class: "findings" }, findings.map(findingItem))),
      checkable && run.duels.length > 0 && duels(run, difference),
    ),
    stack(meaning(), run.fair.key && elsewhere(run, seen)),
  );
}

/** @param {Finding} finding */
function findingItem({ state, claim, detail, value }) {
  const heading = h("b", {}, state === "passed" ? spoken(STATES[state]) : STATES[state], claim);
  return h("li", { "data-state": state }, heading, note(detail), value ? h("code", {}, value) : null);
}

/**
 * @param {"seal" | "close" | "hourglass"} emblem
 * @param {string} heading
 * @param {...import("../shell/dom.js").Child} words
 */
function verdict(emblem, heading, ...words) {
  announce(heading);
  return h(
    "section",
    { class: "parchment ruling", "data-emblem": emblem },
    h("span", { class: "wax" }, icon(emblem)),
    h("h2", {}, heading),
    h("p", {}, words),
  );
}

/**
 * Without the commitment and the seed from beforehand, the check shows only that the run agrees with itself.
 * @param {Run} run
 * @param {Finding[]} findings
 */
function fairDice(run, findings) {
  const rolls = rollsIn(run);
  const words = rolls
    ? `Your browser worked out ${count(rolls, "roll")} again from the key, and found no difference.`
    : "The key fits its seal. Not a die was rolled.";
  const heading = findings.every(({ state }) => state === "passed") ? "The dice were fair" : "The rolls check out";
  return h("div", {}, grixSays("smug", "Honest dice. I save my cheating for cards."), verdict("seal", heading, words));
}

/** @param {Finding} failed */
const falseDice = ({ detail }) =>
  h(
    "div",
    {},
    grixSays("sweating", "I can explain. Give me a week."),
    verdict("close", "This run does not check out", detail),
  );

/**
 * @param {import("api").Day | null} day
 * @param {AbortSignal} signal
 */
function sealed(day, signal) {
  const when = day
    ? ["when the day closes, at 02:00 UTC. ", h("b", { class: "wait" }, "Time left: ", timeLeft(day.closes_at, signal))]
    : ["as soon as the run ends."];
  return h(
    "div",
    {},
    grixSays("suspicious", "No peeking."),
    verdict("hourglass", "Still sealed", "The key comes out ", ...when),
  );
}

/**
 * @param {Run} run
 * @param {Difference | null} difference
 */
function duels(run, difference) {
  // Without a duel to blame, a difference lies before them all or after them all.
  const wrong = !difference ? Infinity : (difference.duel ?? (difference.part === "purse" ? Infinity : 0));
  const items = run.duels.map((duel, place) => {
    const state = place + 1 < wrong ? "passed" : place + 1 === wrong ? "failed" : "unchecked";
    const strip = rollStrip(run, duel, state === "failed" ? difference?.index : undefined);
    return h(
      "li",
      { "data-state": state },
      h("span", { class: "faded" }, spoken(STATES[state]), `Duel ${place + 1} `),
      strip,
    );
  });
  return panel("The rolls", h("ol", { class: "findings checked-duels" }, items), stripKey(run));
}

const meaning = () =>
  h(
    "section",
    { class: "parchment prose" },
    topic(
      "What this proves",
      "Every roll comes from one secret key. The table shows the key's fingerprint, the commitment, before you stake, and the key itself afterwards.",
      "So if the check passes, no roll was changed to suit your stake, your purse or your loaded die.",
      "In Endless your seed goes in after the sealing, so the house cannot pick a key that is bad for you.",
    ),
    topic(
      "What it does not",
      "A daily has no seed. The house could pick an unkind key, though it would be the same one for everybody.",
      "The house knows the rolls beforehand, and could tell a friend. A daily can also be scouted from a fresh browser.",
      "The moves are the house's record. Only you know whether those were your stakes.",
      "This page comes from the house too. To trust it with nothing, check on your own machine with the deathroll verify command.",
    ),
  );

/**
 * @param {Run} run
 * @param {Seen} seen
 */
function elsewhere(run, seen) {
  // These go to a shell, so only hex and the like gets in.
  const known = /^[\da-f]{64}$/.test(seen.commitment ?? "") ? ` --commitment ${seen.commitment}` : "";
  const command = `deathroll verify '${location.origin}/#/check/${encodeURIComponent(run.id).replaceAll("'", "")}'${known}`;
  const file = { href: `/api/runs/${run.id}`, download: `deathroll-${run.id}.json` };
  return panel(
    "On your own machine",
    note("With Deathroll installed, this does the same sums, from the link or from the saved run."),
    codeBlock(command, "the command"),
    h("a", { class: "button", ...file }, "Save the run as JSON"),
  );
}
