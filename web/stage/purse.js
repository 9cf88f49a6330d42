/** The purse, which counts up and down, and the red die beside it. */

import { fill, h, spoken } from "../shell/dom.js";
import { figure } from "../shell/format.js";
import { paced } from "../shell/pace.js";
import { motionIsReduced } from "../shell/settings.js";

const DIE_LABELS = { kept: "Loaded die: in the purse", ready: "Loaded die: may come out", spent: "Loaded die: spent" };

export function createPurse() {
  const die = h("span", { class: "red-die", role: "img" });
  const amount = h("span", { class: "amount" });
  let shown = 0;
  let frame = 0;

  /** @param {number} gold */
  function write(gold) {
    shown = gold;
    fill(amount, figure(gold));
  }

  return {
    element: h("p", { class: "purse" }, die, h("span", { class: "bag" }), spoken("Purse: "), amount, spoken(" gold")),

    /**
     * @param {number} gold
     * @param {boolean} [counting]
     */
    show(gold, counting = false) {
      cancelAnimationFrame(frame);
      const [from, start, length] = [shown, performance.now(), counting && !motionIsReduced() ? paced(600) : 0];
      const step = () => {
        const left = length ? Math.max(0, 1 - (performance.now() - start) / length) : 0;
        write(Math.round(gold - (gold - from) * left ** 2));
        if (left) frame = requestAnimationFrame(step);
      };
      step();
    },

    /** @param {keyof typeof DIE_LABELS} state */
    showDie(state) {
      die.dataset.state = state;
      die.setAttribute("aria-label", DIE_LABELS[state]);
    },
  };
}
