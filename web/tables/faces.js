/** A sticker of a face for every seat, put together from its name, so that it is the same on every screen. */

import { svg } from "../shell/dom.js";

const COLOURS = ["#ff6bb5", "#52e5f5", "#c9f55b", "#ffb347", "#b79bff", "#ff8a70", "#6ff0b8", "#ffe45e", "#86b6ff"];

const TOPS = {
  cap: "M10 21C10 5 38 5 38 19h8c1 4-3 4-6 4H10z",
  beanie: "M9 21C9 3 39 3 39 21zM24 1a4 4 0 1 0 .01 0",
  curls: "M9 27C0 24 2 14 8 13 7 5 16 1 20 4c3-4 11-3 13 2 7-1 11 6 8 10 6 4 3 11-2 11 0-14-30-14-30 0z",
  spikes: "M10 22L7 8l8 5 2-11 7 9 6-9 3 11 8-5-3 14c-8-7-20-7-28 0z",
  bucket: "M4 23l8-7 3-10h18l3 10 8 7c-12-4-28-4-40 0z",
  bun: "M9 26C7 6 41 6 39 26c-5-2-12-6-15-10-3 4-10 8-15 10zM24 0a6 6 0 1 0 .01 0",
  flat: "M10 23V6h28v17l-4-6H14z",
};
const EYES = {
  dots: "M18 26a2 2.4 0 1 0 .01 0M30 26a2 2.4 0 1 0 .01 0",
  shades: "M10 25h28v2l-2 1c0 6-10 6-11 0h-2c-1 6-11 6-11 0l-2-1z",
  sleepy: "M14 27h8c0 5-8 5-8 0M26 27h8c0 5-8 5-8 0",
  wide: "M18 24a4 4 0 1 0 .01 0m0 2a2 2 0 1 1-.01 0M30 24a4 4 0 1 0 .01 0m0 2a2 2 0 1 1-.01 0",
};
const MOUTHS = { calm: "M20 37q5 2 9-1", glad: "M17 35q7 9 14 0z", glum: "M19 39q5-5 10 0" };

/** @type {Record<string, [number, keyof typeof TOPS, keyof typeof EYES]>} */
const REGULARS = {
  "Auntie Vee": [4, "bun", "sleepy"],
  "Big Mo": [3, "flat", "shades"],
  Blaze: [5, "spikes", "shades"],
  Chalky: [1, "beanie", "sleepy"],
  Deacon: [8, "bucket", "dots"],
  Goldie: [7, "curls", "shades"],
  Jinx: [0, "spikes", "dots"],
  Marbles: [6, "curls", "dots"],
  Pigeon: [8, "cap", "wide"],
  Skitter: [2, "beanie", "wide"],
  Sunday: [3, "bucket", "sleepy"],
  Grix: [2, "spikes", "sleepy"],
};

/** @param {string} name */
function looksOf(name) {
  let hash = 7;
  for (const letter of name) hash = (hash * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003;
  const pick = (/** @type {object} */ from) => Object.values(from)[hash % Object.keys(from).length];
  return [pick(COLOURS), pick(TOPS), pick(EYES)];
}

/**
 * Its mouth follows the `data-mood` of whatever it is in.
 * @param {{ name: string, bot: string | null }} seat
 */
export function face({ name, bot }) {
  const regular = bot && REGULARS[name];
  const [colour, top, eyes] = regular ? [COLOURS[regular[0]], TOPS[regular[1]], EYES[regular[2]]] : looksOf(name);
  return svg(
    "svg",
    { class: "mug", viewBox: "-1 -2 50 50", "aria-hidden": "true" },
    svg("path", { class: "mug-head", fill: colour, d: "M9 25a15 15 0 0 1 30 0v5a15 15 0 0 1-30 0z" }),
    svg("path", { class: "mug-top", stroke: colour, d: top }),
    svg("path", { d: eyes }),
    Object.entries(MOUTHS).map(([mood, d]) => svg("path", { class: `mug-mouth ${mood}`, d })),
  );
}
