/** The chips on the table: they stack up with the stake, and slide to whoever wins them. */

import { fill, h } from "../shell/dom.js";

/** For the picture only: what a chip of each colour stands for, before scaling up to a large stake. */
const WORTHS = [10, 25, 50, 100, 250];

export function createPot() {
  const element = h("div", { class: "pot", "aria-hidden": "true" });
  let drawn = "";

  /**
   * @param {number} stake
   * @param {string} side
   */
  function pile(stake, side) {
    let left = stake / 10 ** Math.max(0, Math.floor(Math.log10(stake / 2.5)) - 2);
    const colours = [];
    // Small chips go first, so that even a modest stake makes a stack.
    for (const [colour, worth] of WORTHS.entries()) {
      for (let count = 0; left > 0 && count < (colour < 4 ? 3 : 6); count++, left -= worth) colours.push(colour);
    }
    const chips = colours.map((colour, height) => {
      const chip = h("i", { "data-colour": colour });
      chip.style.setProperty("--height", String(height));
      return chip;
    });
    return h("div", { class: `pile of-${side}` }, chips);
  }

  return {
    element,

    /**
     * @param {number} stake
     * @param {boolean} matched whether the other side's gold is down too
     */
    show(stake, matched) {
      if (drawn === `${stake} ${matched}`) return;
      drawn = `${stake} ${matched}`;
      delete element.dataset.winner;
      fill(element, stake > 0 && [matched && pile(stake, "grix"), pile(stake, "player")].filter((each) => !!each));
    },

    /** @param {string} winner */
    slideTo(winner) {
      drawn = "";
      element.dataset.winner = winner;
    },
  };
}
