/** The duel so far: the stake and each roll, shrinking as they age. */

import { fill, h, spoken } from "../shell/dom.js";
import { figure } from "../shell/format.js";

/** @param {Record<string, string>} names of the two sides */
export function createChain(names) {
  const element = h("ol", { class: "chain", "aria-label": "This duel's rolls" });
  return {
    element,

    /**
     * @param {number | null} stake null clears it
     * @param {import("api").Roll[]} [rolls]
     * @param {string} [called] what a screen reader calls the first number
     */
    show(stake, rolls = [], called = "Stake") {
      const links = rolls.map(({ by, value, loaded }) =>
        h(
          "li",
          { class: loaded ? "loaded" : `by-${by}` },
          h("span", { class: "spoken name" }, `${names[by]}${loaded ? " (loaded)" : ""} `),
          figure(value),
        ),
      );
      if (stake) links.unshift(h("li", { class: "staked" }, spoken(`${called} `), figure(stake)));
      for (const [place, link] of links.entries()) link.style.setProperty("--age", String(links.length - 1 - place));
      element.style.setProperty("--characters", String(figure(stake ?? 0).length));
      fill(element, links);
    },
  };
}
