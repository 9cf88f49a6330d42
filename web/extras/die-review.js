/** What the loaded die was worth where it was used, beside the other moments when it could have been. */

import { h } from "../shell/dom.js";
import { count, figure } from "../shell/format.js";
import { bar, gain, note, panel, signed } from "./parts.js";

/** @typedef {import("./types.js").Moment} Moment */
/** @typedef {import("./types.js").Review["die"]} Die */

const SHOWN = 5;

const where = (/** @type {Moment} */ { from, duel }) => `from ${from} in duel ${duel}`;
const worth = (/** @type {number} */ gold) => `${signed(gold)} gold`;
const offer = (/** @type {Moment} */ moment) => `${where(moment)} (${worth(moment.worth)})`;

/** The one that was used, then the richest. */
const ranked = (/** @type {Moment[]} */ moments) =>
  [...moments].sort((one, other) => Number(other.used) - Number(one.used) || other.worth - one.worth);

/** @param {Die} die */
export function dieReview(die) {
  const [heading, ...words] = judgement(die);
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
 * The heading rests on what was on the table at the time. What came later is named as hindsight.
 * @param {Die} die
 * @returns {[heading: string, ...words: (string | false)[]]}
 */
function judgement({ used, best, moments }) {
  if (!best) return ["No chance to use it", "No roll was low enough for the die to come out."];
  if (!used) return ["Never used", "In the purse it is worth nothing.", `Its best moment was ${offer(best)}.`];
  const [missed] = ranked(moments.filter((moment) => moment.in_hand && moment.worth > used.worth));
  const early = used.advice === "keep";
  return [
    early ? "Too early" : missed ? "A sound moment" : "Well timed",
    `Rolled ${where(used)}, it was worth ${worth(used.worth)}.`,
    `Kept for later in that duel, it was worth ${early ? "more:" : "only"} ${worth(used.worth_kept)}.`,
    Boolean(missed) && `A richer moment had gone by, ${offer(missed)}.`,
    !best.in_hand && `A richer moment came later, ${offer(best)}, but that is hindsight.`,
    best.used && "No moment of the run was worth more.",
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
