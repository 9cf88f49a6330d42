/** A player's two dice: real cubes, which tumble until the throw is known and the pace's time has passed. */

import { fill, h } from "../../shell/dom.js";
import { motionIsReduced } from "../../shell/settings.js";

/** The turns about x and y that bring each face up. Opposite faces add up to seven. */
const TURNS = [
  [0, 0],
  [-90, 0],
  [0, -90],
  [0, 90],
  [90, 0],
  [0, 180],
];

export const LANDING_MS = 260;

/**
 * `11`, `double 4`, or a throw's own name.
 * @param {number[]} dice
 */
export function worth([one, other]) {
  if (one !== other) return `${one + other}`;
  return { 1: "Snake Eyes", 6: "Roll Deuces" }[one] ?? `double ${one}`;
}

export function createDice() {
  const cubes = [0, 1].map(() =>
    h(
      "div",
      { class: "cube" },
      TURNS.map((_, place) => h("u", { "data-pips": place + 1 })),
      TURNS.map((_, place) => h("i", { class: "pips", "data-pips": place + 1 })),
    ),
  );
  const element = h(
    "div",
    { class: "dice", role: "img" },
    cubes.map((cube) => h("div", { class: "bone" }, cube)),
  );
  const total = h("b", { "aria-hidden": "true" });
  let since = 0;
  element.append(total);

  /**
   * @param {"held" | "tumbling" | "down"} state
   * @param {string} label
   */
  function set(state, label) {
    element.dataset.state = state;
    element.setAttribute("aria-label", label);
    fill(total);
  }

  /** @param {number[] | null} dice one die for an opening roll, or null for dice in hand */
  function show(dice) {
    set(dice ? "down" : "held", dice ? dice.join(" and ") : "Not thrown yet");
    element.classList.toggle("lone", dice?.length === 1);
    if (dice?.length === 2) fill(total, worth(dice));
    for (const [place, pips] of (dice ?? []).entries()) {
      const [x, y] = TURNS[pips - 1];
      for (const side of cubes[place].querySelectorAll("i"))
        side.classList.toggle("top", side.dataset.pips === `${pips}`);
      cubes[place].style.setProperty("--x", `${x}deg`);
      cubes[place].style.setProperty("--y", `${y}deg`);
    }
  }

  show(null);
  return {
    element,
    show,

    /** @returns {number} how many ms they have been tumbling already */
    tumble() {
      if (element.dataset.state !== "tumbling") since = performance.now();
      set("tumbling", "Tumbling");
      return performance.now() - since;
    },

    /**
     * The last roll onto the faces.
     * @param {number[]} dice
     * @param {number} ms
     */
    land(dice, ms) {
      show(dice);
      for (const [place, cube] of cubes.entries()) {
        cube.parentElement?.style.setProperty("--lie", `${Math.round(Math.random() * 16 - 8)}deg`);
        if (motionIsReduced() || ms <= 0) continue;
        const rotate = [`1 ${place ? -1 : 1} 0.4 -200deg`, `1 ${place ? -1 : 1} 0.4 0deg`];
        cube.animate({ rotate }, { duration: ms, easing: "cubic-bezier(0.2, 0.9, 0.4, 1.15)" });
      }
    },
  };
}
