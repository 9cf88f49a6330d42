/** The circle: everybody round the die, with whose roll it is, who is next and who is out. */

import { fill, h, playerName, spoken } from "../../../shell/dom.js";
import { count } from "../../../shell/format.js";
import { face } from "../../../tables/faces.js";
import { departure, nameOf, ordinal } from "../../../tables/seats.js";
import { plate } from "../crowd/pieces.js";
import { crowdPlay } from "../crowd/play.js";
import { circleProof } from "../replay.js";

/** @import { Table } from "api" */
/** @import { Moment } from "../crowd/moment.js" */

/** The least of the rim, in ems, that a seat needs to show its name. */
const ROOM_FOR_A_NAME = 4.8;
const SMALLEST_TYPE = 12;
const STEPS = 720;

export const play = crowdPlay({
  createBoard: createCircle,
  sheet: new URL("./circle.css", import.meta.url),
  opening: "circle",
  overview: { label: "Order", roomy: false },
  finalBoard: null,
  proof: circleProof,
});

/**
 * @param {HTMLElement} die
 * @param {AbortSignal} signal
 * @returns {import("../crowd/pieces.js").Board}
 */
function createCircle(die, signal) {
  const players = h("div", { class: "crowd-players" });
  const ring = h("ol", { class: "ring", "aria-label": "The circle" });
  const resized = new ResizeObserver(() => arrange(ring));
  resized.observe(ring);
  signal.addEventListener("abort", () => resized.disconnect());
  let seated = "";

  return {
    players,
    whole: h("div", { class: "round-table" }, ring, die),
    title: (table, { out }) => `${orderOf(table).length - out.size} of ${orderOf(table).length} left`,
    duellists: () => [],

    draw(table, moment) {
      const [turn, next] = queue(table, moment);
      fill(players, plate(table, turn, "To roll", { rolling: true }), plate(table, next, "Next"));
      const seats = orderOf(table);
      const look = JSON.stringify(seats.map((seat) => nameOf(table, seat)));
      if (look !== seated) {
        seated = look;
        const item = (/** @type {number} */ seat) =>
          h(
            "li",
            { class: table.seats[seat].you && "own" },
            face(table.seats[seat]),
            playerName(nameOf(table, seat)),
            spoken(""),
          );
        fill(ring, seats.map(item));
        arrange(ring);
      }
      for (const [at, item] of [...ring.querySelectorAll("li")].entries()) {
        const seat = seats[at];
        item.dataset.state = moment.out.has(seat) ? "out" : seat === turn ? "rolling" : seat === next ? "next" : "in";
        item.dataset.mood = moment.out.has(seat) ? "glum" : "";
        item.lastChild?.replaceWith(spoken(` ${standing(table, moment, seat)}`));
      }
    },

    outlook(table, moment, seat) {
      const ahead = queue(table, moment).indexOf(seat);
      return [ahead === 1 ? "You are next." : `You are up after ${count(ahead, "roll")}.`];
    },

    inFull(table, moment) {
      const out = [...moment.out].toSorted((one, other) => one[1] - other[1]).map(([seat]) => seat);
      const row = (/** @type {number} */ seat) =>
        h(
          "li",
          { "data-mood": moment.out.has(seat) && "glum" },
          face(table.seats[seat]),
          h("div", {}, playerName(nameOf(table, seat)), h("small", {}, standing(table, moment, seat))),
        );
      return h("ol", { class: "seat-list", tabindex: 0 }, [...queue(table, moment), ...out].map(row));
    },
  };
}

/** @param {Table} table */
const orderOf = ({ crowd }) => crowd?.order ?? [];

/**
 * Those still in, from the seat that is to roll.
 * @param {Table} table
 * @param {Moment} moment
 */
function queue(table, { turn, out }) {
  const order = orderOf(table);
  // Between two duels, the next begins after whoever has just gone out.
  const [latest] = [...out].toSorted((one, other) => one[1] - other[1])[0] ?? [order[0]];
  const at = order.indexOf(turn ?? latest);
  return [...order.slice(at), ...order.slice(0, at)].filter((seat) => !out.has(seat));
}

/** @type {(table: Table, moment: Moment, seat: number) => string} */
function standing(table, moment, seat) {
  const place = moment.out.get(seat);
  if (place)
    return `${(!table.seats[seat].removed && departure(table, table.seats[seat])) || "Out"}, ${ordinal(place)}`;
  return ["To roll", "Next"][queue(table, moment).indexOf(seat)] ?? "In";
}

/**
 * Spaces the seats evenly along the largest ellipse that fits, clockwise from the top.
 * @param {HTMLElement} ring
 */
function arrange(ring) {
  const seats = [...ring.querySelectorAll("li")];
  const [width, height] = [ring.clientWidth, ring.clientHeight];
  if (!width || !seats.length) return;
  const largestType = Number.parseFloat(getComputedStyle(ring).fontSize);
  const share = (Math.PI * (width + height - 7 * largestType)) / 2 / seats.length;
  const em = Math.max(Math.min(largestType, share / ROOM_FOR_A_NAME), SMALLEST_TYPE);
  const named = share / ROOM_FOR_A_NAME >= SMALLEST_TYPE;
  const size = Math.min(named ? share - 2 * em : share * 1.05, 4.6 * em, height / 5.5);
  const label = Math.min(share, 9 * em, width / 4);
  const [across, down] = [(width - (named ? label : size)) / 2, (height - size - (named ? 1.3 * em : 0)) / 2];
  const rim = Array.from({ length: STEPS + 1 }, (_, step) => {
    const angle = (2 * Math.PI * step) / STEPS;
    return { x: across * Math.sin(angle), y: -down * Math.cos(angle), gone: 0 };
  });
  for (const [step, point] of rim.slice(1).entries())
    point.gone = rim[step].gone + Math.hypot(point.x - rim[step].x, point.y - rim[step].y);
  ring.toggleAttribute("data-named", named);
  ring.style.setProperty("--type", `${em}px`);
  ring.style.setProperty("--size", `${size}px`);
  ring.style.setProperty("--label", `${label}px`);
  for (const [at, seat] of seats.entries()) {
    const { x, y } = rim.find(({ gone }) => gone >= (rim[STEPS].gone * at) / seats.length) ?? rim[0];
    seat.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
  }
}
