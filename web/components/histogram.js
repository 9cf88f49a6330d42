/** Scores in bands, as bars that are also a table. */

import { h } from "../shell/dom.js";
import { figure, shortFigure } from "../shell/format.js";
import { bar } from "./report.js";

/** The high bands are mostly empty, and show only as far up as anybody has got. */
const ALWAYS_SHOWN = 6;

/**
 * @param {import("api").Band[]} bands
 * @param {string} counted the heading of the bars, such as "Players"
 * @param {{ score: number, name: string } | null} [pointer] a score whose band is picked out
 */
export function histogram(bands, counted, pointer) {
  const holds = (/** @type {import("api").Band} */ { min, max }) =>
    pointer && min <= pointer.score && pointer.score <= max;
  const most = Math.max(1, ...bands.map((band) => band.count));
  const shown = bands.slice(0, Math.max(ALWAYS_SHOWN, bands.findLastIndex((band) => band.count || holds(band)) + 1));
  const rows = shown.map((band, place) => {
    const { min, max, count } = band;
    const high = place === bands.length - 1 ? `${shortFigure(min)}+` : `${shortFigure(min)}–${shortFigure(max + 1)}`;
    const name = place === 0 ? "Bust" : min === max ? figure(min) : min < 1000 ? `${min}–${max}` : high;
    return h(
      "tr",
      { class: holds(band) && "pointed" },
      h("th", { scope: "row" }, name),
      h("td", {}, bar(count / most, figure(count), holds(band) && h("b", { class: "pointer" }, ` ${pointer?.name}`))),
    );
  });
  const head = h("tr", {}, h("th", { scope: "col" }, "Gold"), h("th", { scope: "col" }, counted));
  return h("table", { class: "histogram" }, h("thead", {}, head), h("tbody", {}, rows));
}
