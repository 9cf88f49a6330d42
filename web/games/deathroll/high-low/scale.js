/** The scale from 1 to the stake. Each roll is a notch on its pole, and a token on the rung beside that. */

import { h } from "../../../shell/dom.js";
import { figure, shortFigure } from "../../../shell/format.js";

const MOST_RUNGS = 10;
const FEW_SEATS = 14;

/** @param {import("api").Table} table */
export function createScale({ wager, seats }) {
  // A few players get fewer rungs, and so larger tokens.
  const count = wager <= MOST_RUNGS ? wager : seats.length <= FEW_SEATS ? MOST_RUNGS / 2 : MOST_RUNGS;
  const rungs = Array.from({ length: count }, (_, at) => {
    const [below, top] = [at, at + 1].map((edge) => Math.floor((edge * wager) / count));
    const [pole, tokens] = [h("div", { class: "pole" }), h("div", { class: "rollers" })];
    const mark = h("small", {}, wager < 10_000 ? figure(top) : shortFigure(top));
    return {
      top,
      pole,
      tokens,
      element: h("div", { class: "rung" }, mark, pole, tokens),
      /** A crowded rung grows, so a height is only ever a share of one rung. */
      heightOf: (/** @type {number} */ value) => `${(100 * (value - 0.5 - below)) / (top - below)}%`,
    };
  });
  const element = h(
    "div",
    { class: "scale", "data-whole": count === wager },
    rungs.map((rung) => rung.element).toReversed(),
  );
  element.style.setProperty("--rungs", String(count));

  return {
    element,

    /**
     * @param {HTMLElement} token
     * @param {number} value
     */
    add(token, value) {
      const { pole, tokens, heightOf } = rungs.find(({ top }) => value <= top) ?? rungs[0];
      const notch = h("i");
      notch.style.bottom = heightOf(value);
      pole.append(notch);
      token.style.order = String(-value);
      tokens.append(token);
    },

    /**
     * Fills the pole with gold between the two, and tints what lies beyond them.
     * @param {number} lowest
     * @param {number} highest
     */
    span(lowest, highest) {
      for (const { element: rung, heightOf } of rungs) {
        rung.style.setProperty("--from", heightOf(lowest));
        rung.style.setProperty("--to", heightOf(highest));
      }
    },
  };
}
