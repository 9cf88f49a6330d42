/** A seat as a token, with its face, its name and its roll, and how a crowd of them is made to fit. */

import { h, playerName } from "../../../shell/dom.js";
import { figure } from "../../../shell/format.js";
import { face } from "../../../tables/faces.js";
import { nameOf, soleSeat } from "../../../tables/seats.js";

/** In pixels: the least type that is read, and the least that still draws a face. */
const [SMALLEST_NAMED, SMALLEST] = [11, 6];
/** The room that a token is likely to take, in square ems, with the gaps around it. */
const [NAMED_AREA, BARE_AREA] = [20, 4.2];

/**
 * @param {import("api").Table} table
 * @param {number} seat
 * @param {number} [value]
 */
export const token = (table, seat, value) =>
  h(
    "span",
    { class: table.seats[seat].you ? "roller own" : "roller", "data-sole": seat === soleSeat(table) },
    face(table.seats[seat]),
    playerName(nameOf(table, seat)),
    value && h("b", {}, figure(value)),
  );

/**
 * Gives the tokens in a box the largest type at which they fit. Where names would be too small, faces stand alone.
 * The box's own font size is the largest.
 * @param {HTMLElement} box
 * @param {number} count how many to leave room for
 */
export function fit(box, count) {
  const last = box.lastElementChild;
  if (!box.clientHeight || !(last instanceof HTMLElement)) return;
  const largest = Number.parseFloat(getComputedStyle(box).fontSize);
  const share = (box.clientWidth * box.clientHeight) / count;
  for (const named of [true, false]) {
    box.toggleAttribute("data-bare", !named);
    const likely = Math.min(largest, Math.sqrt(share / (named ? NAMED_AREA : BARE_AREA)));
    for (let size = likely; size >= (named ? SMALLEST_NAMED : SMALLEST); size *= 0.92) {
      box.style.setProperty("--type", `${size}px`);
      // Not by `scrollHeight`, which counts a token in flight.
      if (last.offsetTop + last.offsetHeight <= box.clientHeight + 1) return;
    }
  }
}
