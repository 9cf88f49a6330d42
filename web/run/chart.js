/** The purse over a run, duel by duel. */

import { h, svg } from "../shell/dom.js";
import { figure } from "../shell/format.js";
import { purses } from "../shell/run-state.js";

const [WIDTH, HEIGHT, SIDE, TOP, BOTTOM] = [340, 112, 16, 22, 24];

/** @param {import("api").Run} run one with at least one duel */
export function purseChart(run) {
  const gold = purses(run);
  const [least, most] = [Math.min(...gold), Math.max(...gold)];
  const x = (/** @type {number} */ place) => SIDE + (place * (WIDTH - 2 * SIDE)) / run.duels.length;
  const y = (/** @type {number} */ amount) => TOP + ((most - amount) * (HEIGHT - TOP - BOTTOM)) / (most - least);
  const line = gold.map((amount, place) => `${x(place)} ${y(amount)}`).join("L");

  /** @param {number} place */
  function mark(place) {
    const [across, down] = [x(place + 1), y(gold[place + 1])];
    if (run.duels[place].winner === "player") return svg("circle", { class: "won", cx: across, cy: down, r: 4.5 });
    return svg("path", { class: "lost", d: `M${across - 3.5} ${down - 3.5}l7 7m0-7l-7 7` });
  }

  /**
   * @param {number} amount
   * @param {number} below
   */
  function figureAt(amount, below) {
    const across = x(gold.indexOf(amount));
    const anchor = across < 50 ? "start" : across > WIDTH - 50 ? "end" : "middle";
    return svg("text", { x: across, y: y(amount) + below, "text-anchor": anchor }, figure(amount));
  }

  const label = `The purse, from sit-down and after each duel: ${gold.map(figure).join("; ")}`;
  return h(
    "div",
    { class: "purse-chart", role: "img", "aria-label": label },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
      svg("path", { class: "area", d: `M${SIDE} ${y(gold[0])}L${line}V${y(gold[0])}Z` }),
      svg("path", { class: "level", d: `M${SIDE} ${y(gold[0])}H${WIDTH - SIDE}` }),
      svg("path", { class: "line", d: `M${line}` }),
      run.duels.map((_, place) => mark(place)),
      figureAt(most, -9),
      figureAt(least, 19),
    ),
  );
}
