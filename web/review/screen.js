/** `#/review/<id>`: how the chances moved, where the luck fell, and what the loaded die was worth. */

import {
  gain,
  grixSays,
  noSuchRun,
  note,
  outcome,
  panel,
  reportStyles,
  rollStrip,
  runTabs,
  screen,
  signed,
  splitTiles,
  stack,
  stripKey,
  tiles,
} from "../components/report.js";
import { unplayedDuels } from "../components/unplayed.js";
import { getIfThere } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { ENDINGS, figure, percent, runName, WHAT_PAR_IS } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { purses } from "../shell/run-state.js";
import { chanceChart, dieFace, rollWords } from "./chance-chart.js";
import { dieReview } from "./die-review.js";

/** @import { Review, Run, Step } from "api" */

export const styles = [...reportStyles, new URL("./review.css", import.meta.url)];

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params: { id }, signal }) {
  const [run, review] = await Promise.all([
    getIfThere(`/runs/${id}`, signal),
    getIfThere(`/runs/${id}/review`, signal),
  ]);
  if (!run || !review) return noSuchRun();
  const { rolls, luckiest, cruellest, unplayed } = review;
  const rest = unplayed?.length ? unplayedDuels(run, unplayed) : null;
  if (rolls.length === 0) {
    const nothing = h(
      "section",
      { class: "parchment centred" },
      h("h2", {}, "Nothing to review"),
      h("p", {}, "Not a die was rolled. After a duel, this shows your chances roll by roll and where the luck fell."),
    );
    return screen(
      "Review",
      run,
      runTabs(run, "review"),
      h(
        "div",
        { class: "across narrow stacked" },
        h("div", {}, grixSays("suspicious", "I've seen bolder turnips."), nothing),
        rest,
      ),
    );
  }
  const chart = panel("The chance of winning", chanceChart(run, review));
  chart.classList.add("across");
  return screen(
    "Review",
    run,
    runTabs(run, "review"),
    summary(run, review),
    chart,
    h(
      "div",
      { class: "turning-points" },
      luckiest && turningPoint(run, "Luckiest roll", luckiest),
      cruellest && turningPoint(run, "Cruellest roll", cruellest),
    ),
    stack(dieReview(review.die, run.max_duels), method()),
    stack(duelByDuel(run, rolls), rest),
  );
}

/**
 * @param {Run} run
 * @param {Review} review
 */
function summary(run, { luck, choices }) {
  const won = run.duels.filter((duel) => duel.winner === "player").length;
  /** @type {[string, string][]} */
  const third = choices === null ? [["Luck so far", signed(luck)]] : run.par === null ? [] : [["Par", figure(run.par)]];
  const remark =
    luck >= 10
      ? grixSays("sulking", "Skill, you'll be calling that.")
      : luck <= -10
        ? grixSays("gloating", "Do let's see it again. Slowly.")
        : grixSays("smug", "The dice took no sides. Dull.");
  return h(
    "div",
    { class: "review-summary" },
    remark,
    h(
      "section",
      { class: "parchment" },
      h("h2", {}, `${runName(run)}: ${run.ending ? ENDINGS[run.ending] : "So far"}`),
      tiles(["Gold", figure(run.gold)], ["Duels won", `${won}/${run.duels.length}`], ...third),
      choices !== null && splitTiles(purses(run)[0], { choices, luck }),
      run.par !== null && note(WHAT_PAR_IS),
      run.day &&
        !run.fair.key &&
        note("Only you can see this until the day closes. A screenshot would spoil the dice."),
    ),
  );
}

/**
 * @param {Run} run
 * @param {string} heading
 * @param {Step} step
 */
function turningPoint(run, heading, step) {
  const watch = `#/replay/${run.id}?duel=${step.duel}&roll=${step.index + 1}`;
  return h(
    "section",
    { class: "panel turning-point" },
    dieFace(step),
    h(
      "div",
      {},
      h("h2", {}, heading),
      h("p", {}, rollWords(run, step)),
      note(`Duel ${step.duel}: ${percent(step.before)} to ${percent(step.after)}`),
      note(gain(step.swing), " expected gold"),
    ),
    run.ending &&
      h(
        "a",
        { class: "icon-button", href: watch, "aria-label": `Watch the ${heading.toLowerCase()}`, title: "Watch it" },
        icon("play"),
      ),
  );
}

/**
 * The chart in words and figures.
 * @param {Run} run
 * @param {Step[]} rolls
 */
function duelByDuel(run, rolls) {
  const head = () =>
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ["Roll", "Chance", "Gold"].map((name) => h("th", { scope: "col" }, name)),
      ),
    );
  const duels = run.duels.map((duel) => {
    const rows = rolls
      .filter((step) => step.duel === duel.number)
      .map((step) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, rollWords(run, step)),
          h("td", {}, percent(step.after)),
          h("td", {}, gain(step.swing)),
        ),
      );
    return h(
      "details",
      {},
      h(
        "summary",
        {},
        h("span", { class: "duel-name" }, h("span", { class: "spoken" }, "Duel "), duel.number, " "),
        (duel.winner || run.ending) && outcome(duel.winner),
        rollStrip(run, duel),
      ),
      rows.length > 0 && h("table", {}, head(), h("tbody", {}, rows)),
      !duel.winner && note(run.ending ? "Left unfinished, so the stake went to Grix." : "Still being played."),
    );
  });
  return panel("Duel by duel", h("div", { class: "duel-list" }, duels), stripKey(run));
}

const method = () =>
  h(
    "details",
    { class: "panel method" },
    h("summary", {}, "How this is worked out"),
    h(
      "p",
      {},
      "The chances are exact. They use only what was on the table, and assume that the loaded die, while it is in the purse, is used at its best in that duel. That is why a duel starts above 50% while you hold it, and why the line drops where you keep it back.",
    ),
    h(
      "p",
      {},
      "A win and a loss are two stakes apart. So a roll that lifts the chance by 10 points in a duel for 50 is worth 10 gold. Luck is the sum over all the rolls, Grix's too.",
    ),
    h(
      "p",
      {},
      "Choices are the rest of the score: what each stake was expected to win, less what was given up by rolling one die and not the other, or by leaving a duel. Over many runs luck evens out, and choices do not.",
    ),
    h(
      "p",
      {},
      "The die is judged by what it added to the chance, never by what it then rolled. That is compared with keeping it for the duels that were left, at the run's usual stake. Passing a moment is never called a mistake.",
    ),
  );
