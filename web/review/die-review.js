/** What the loaded die was worth where it was used, beside the other moments when it could have been. */

import { bar, gain, note, panel, signed } from "../components/report.js";
import { h } from "../shell/dom.js";
import { count, figure } from "../shell/format.js";

/** @import { Die, Moment } from "api" */

const SHOWN = 5;

const where = (/** @type {Moment} */ { from, duel }) => `from ${from} in duel ${duel}`;
const worth = (/** @type {number} */ gold) => `${signed(gold)} gold`;
const offer = (/** @type {Moment} */ moment) => `${where(moment)} (${worth(moment.worth)})`;

/** The one that was used, then the richest. */
const ranked = (/** @type {Moment[]} */ moments) =>
  [...moments].sort((one, other) => Number(other.used) - Number(one.used) || other.worth - one.worth);

/**
 * @param {Die} die
 * @param {number} lastDuel
 */
export function dieReview(die, lastDuel) {
  const [heading, ...words] = judgement(die, lastDuel);
  const { moments, best } = die;
  const list = (/** @type {Moment[]} */ some) =>
    h(
      "ol",
      { class: "moments" },
      moments.filter((moment) => some.includes(moment)).map((moment) => row(moment, best?.worth ?? 1)),
    );
  return panel(
    "The loaded die",
    h(
      "div",
      { class: "judgement" },
      h("i", { class: "loaded-emblem" }),
      h("h3", {}, heading),
      h("p", {}, words.filter(Boolean).join(" ")),
    ),
    moments.length > 0 && [
      note("The expected gold that it would add at each moment:"),
      list(ranked(moments).slice(0, SHOWN)),
    ],
    moments.length > SHOWN &&
      h(
        "details",
        {},
        h("summary", {}, count(moments.length - SHOWN, "lesser moment")),
        list(ranked(moments).slice(SHOWN)),
      ),
  );
}

/**
 * The heading rests on the stakes and the number showing. How later rolls fell is named as hindsight.
 * @param {Die} die
 * @param {number} lastDuel
 * @returns {[heading: string, ...words: (string | false)[]]}
 */
function judgement({ used, best, moments }, lastDuel) {
  if (!best) return ["No chance to use it", "No roll was low enough for the die to come out."];
  if (!used) return ["Never used", "In the purse it is worth nothing.", `Its best moment was ${offer(best)}.`];
  const [missed] = ranked(moments.filter((moment) => moment.in_hand && moment.worth > used.worth));
  const [early, cheap] = [used.advice === "keep", used.run_advice === "keep"];
  const left = lastDuel - used.duel;
  const saved = left
    ? `for the ${count(left, "duel")} left, at stakes of ${figure(used.later_stake)}`
    : "for later in that duel";
  return [
    early ? "Too early" : cheap ? "Spent cheaply" : missed ? "A sound moment" : "Well timed",
    `Rolled ${where(used)}, it was worth ${worth(used.worth)}.`,
    `Kept ${saved}, it was worth ${cheap ? "more:" : "no more:"} ${worth(used.worth_saved)}.`,
    Boolean(missed) && `A richer moment had gone by, ${offer(missed)}.`,
    !best.in_hand && `A richer moment came later, ${offer(best)}, but that is hindsight.`,
    best.used && !cheap && "No moment of the run was worth more.",
  ];
}

/**
 * @param {Moment} moment
 * @param {number} most
 */
function row({ duel, from, stake, used, in_hand, worth }, most) {
  const fate = used ? "used here" : in_hand ? "kept" : "already spent";
  const item = h(
    "li",
    { "data-fate": used ? "used" : in_hand ? "passed" : "spent" },
    h("span", {}, `Duel ${duel}, from ${from} `, h("small", {}, `Stake ${figure(stake)} · ${fate} `)),
    bar(worth / most, gain(worth)),
  );
  item.style.setProperty("--room", `${signed(most).length + 2}ch`);
  return item;
}
