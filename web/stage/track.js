/** A run's duels in a row: a coin for a win, a skull for a loss, a ring for the one being played. */

import { fill, h } from "../shell/dom.js";

export function createTrack() {
  const element = h("div", { class: "track", role: "img", hidden: true });
  /** @type {(string | null)[]} */
  let winners = [];

  /** @param {number} current */
  function draw(current) {
    const marks = winners.map((winner, place) => h("i", { "data-mark": winner ?? (place + 1 === current && "now") }));
    const tally = (/** @type {string} */ side) => winners.filter((winner) => winner === side).length;
    element.setAttribute("aria-label", `${winners.length} duels: ${tally("player")} won, ${tally("grix")} lost`);
    element.hidden = winners.length === 0;
    fill(element, marks);
  }

  return {
    element,

    /** @param {{ max_duels: number, duels: { winner: string | null }[], status: string }} run */
    show({ max_duels, duels, status }) {
      winners = Array.from({ length: max_duels }, (_, place) => duels[place]?.winner ?? null);
      draw(status === "open" ? winners.indexOf(null) + 1 : 0);
    },

    /** @param {{ number: number, winner: string | null }} duel */
    mark({ number, winner }) {
      if (number > winners.length) return;
      winners[number - 1] = winner;
      draw(number);
    },
  };
}
