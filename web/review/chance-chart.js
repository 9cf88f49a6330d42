/** The chance of winning each duel, roll by roll. Point at it, or use the arrow keys, to read any one roll. */

import { gain, kindOf, sideName, signed } from "../components/report.js";
import { enable, fill, h, svg } from "../shell/dom.js";
import { figure, percent } from "../shell/format.js";
import { iconButton } from "../shell/icons.js";
import { announce } from "../shell/notices.js";

/** @import { Run, Step } from "api" */

/**
 * `You rolled 2 from 17`
 * @param {Run} run
 * @param {Step} step
 */
export const rollWords = (run, { by, value, from, loaded }) =>
  `${sideName(run, by)} rolled ${figure(value)} from ${figure(from)}${loaded ? ", loaded" : ""}`;

/** A roll's number on a die of its roller's colour. */
export function dieFace(/** @type {Step} */ step) {
  const face = h("b", { class: "die-face", "data-kind": kindOf(step), "aria-hidden": "true" }, figure(step.value));
  face.style.setProperty("--characters", String(figure(step.value).length));
  return face;
}

/**
 * @param {Run} run
 * @param {import("api").Review} review one with at least one roll
 */
export function chanceChart(run, { rolls, luckiest, cruellest }) {
  const placeOf = (/** @type {Step | null | undefined} */ step) =>
    rolls.findIndex(({ duel, index }) => duel === step?.duel && index === step.index);
  const marks = [
    { kind: "luckiest", name: "Luckiest", place: placeOf(luckiest) },
    { kind: "cruellest", name: "Cruellest", place: placeOf(cruellest) },
    { kind: "loaded", name: "Loaded die", place: rolls.findIndex((step) => step.loaded) },
  ].filter(({ place }) => place >= 0);

  /**
   * Stands an element on the point that a roll led to.
   * @param {HTMLElement} element
   * @param {number} place
   */
  function pin(element, place) {
    element.style.setProperty("--x", String((place + 1) / rolls.length));
    element.style.setProperty("--y", String(1 - rolls[place].after));
    return element;
  }

  const cursor = h("i", { class: "cursor" });
  const plot = h(
    "div",
    {
      class: "plot",
      role: "slider",
      tabindex: 0,
      "aria-label": "Roll",
      "aria-valuemin": 1,
      "aria-valuemax": rolls.length,
    },
    drawing(rolls),
    cursor,
    marks.map(({ kind, place }) => pin(h("i", { class: "mark", "data-mark": kind }), place)),
  );
  plot.style.setProperty("--rolls", String(rolls.length));
  const readout = h("div", { class: "roll-card" });
  const step = (/** @type {number} */ by) => () => announce(choose(chosen + by));
  const [earlier, later] = [
    iconButton("back", "The roll before", step(-1)),
    iconButton("next", "The next roll", step(1)),
  ];
  let chosen = 0;

  /** @param {number} place */
  function choose(place) {
    chosen = Math.max(0, Math.min(rolls.length - 1, place));
    const roll = rolls[chosen];
    const [where, chances] = [
      `Duel ${roll.duel}, for ${figure(roll.stake)}`,
      `${percent(roll.before)} to ${percent(roll.after)}`,
    ];
    const words = `${where}. ${rollWords(run, roll)}. ${chances}, ${signed(roll.swing)} gold.`;
    pin(cursor, chosen);
    plot.setAttribute("aria-valuenow", String(chosen + 1));
    plot.setAttribute("aria-valuetext", words);
    enable(earlier, chosen > 0);
    enable(later, chosen < rolls.length - 1);
    fill(
      readout,
      h("small", {}, where),
      h("span", {}, rollWords(run, roll)),
      h("small", {}, `${chances} · `, gain(roll.swing)),
    );
    return words;
  }

  const point = (/** @type {PointerEvent} */ { clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    choose(Math.round(((clientX - left) / width) * rolls.length) - 1);
  };
  plot.addEventListener("pointerdown", point);
  plot.addEventListener("pointermove", point);
  plot.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    choose(chosen + by);
  });
  choose(marks[0]?.place ?? 0);

  const axis = h(
    "div",
    { class: "chances", "aria-hidden": "true" },
    ["Won", "50%", "Lost"].map((name) => h("span", {}, name)),
  );
  const legend = marks.map(({ kind, name }) => h("span", {}, h("i", { class: "mark", "data-mark": kind }), name));
  if (rolls.some((roll, place) => roll.index > 0 && !roll.loaded && roll.before !== rolls[place - 1].after))
    legend.push(h("span", {}, h("i", { class: "mark", "data-mark": "choice" }), "Die kept back"));
  return [
    h("div", { class: "chance-chart" }, axis, plot, duelNumbers(rolls)),
    h("p", { class: "legend faded", "aria-hidden": "true" }, legend),
    h("div", { class: "readout" }, earlier, readout, later),
  ];
}

/**
 * Each duel that has a roll, and the place of its first.
 * @param {Step[]} rolls
 */
const duelsIn = (rolls) =>
  rolls.flatMap(({ duel, index }, start) =>
    index ? [] : [{ duel, start, steps: rolls.filter((step) => step.duel === duel) }],
  );

/** @param {Step[]} rolls */
function drawing(rolls) {
  const duels = duelsIn(rolls).map(({ start, steps }) => {
    // A roll's `before` leaves the last one's `after` only where the choice of die cost something.
    const points = steps.flatMap(({ before, after }, at) => [
      `${start + at} ${1 - before}`,
      `${start + at + 1} ${1 - after}`,
    ]);
    const course = points.map((point, at) => (at % 2 ? "L" : "M") + point).join("");
    const choices = steps.flatMap(({ before }, at) =>
      at > 0 && before !== steps[at - 1].after ? [`M${points[2 * at - 1]}L${points[2 * at]}`] : [],
    );
    return { start, length: steps.length, line: points.join("L"), course, choices };
  });
  const area = duels.map(({ start, line }) => `M${start} .5L${line}V.5Z`).join("");
  /** An inner svg clips, so that one shape is gold above the even line and red below it. */
  const half = (/** @type {number} */ y, /** @type {string} */ name) =>
    svg(
      "svg",
      { y, width: rolls.length, height: 0.5, viewBox: `0 ${y} ${rolls.length} .5`, preserveAspectRatio: "none" },
      svg("path", { class: name, d: area }),
    );
  return svg(
    "svg",
    { viewBox: `0 0 ${rolls.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    duels.map(({ start, length }, place) => place % 2 === 0 && svg("rect", { x: start, width: length, height: 1 })),
    half(0, "ahead"),
    half(0.5, "behind"),
    svg("path", { class: "even", d: `M0 .5H${rolls.length}` }),
    svg("path", { class: "course", d: duels.map(({ course }) => course).join("") }),
    svg("path", { class: "choice", d: duels.flatMap(({ choices }) => choices).join("") }),
  );
}

/** @param {Step[]} rolls */
function duelNumbers(rolls) {
  const numbers = duelsIn(rolls).map(({ duel, steps }) => {
    const number = h("span", {}, h("span", {}, h("small", {}, "Duel "), duel));
    number.style.setProperty("flex-grow", String(steps.length));
    return number;
  });
  return h("div", { class: "duel-numbers", "aria-hidden": "true" }, numbers);
}
