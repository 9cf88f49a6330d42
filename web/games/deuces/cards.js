/** The Slang Cards: how one looks, and the collection. */

import { addCards, heldCards, syncCards } from "../../components/card-collection.js";
import { openDialog } from "../../shell/dialog.js";
import { h, spoken, svg } from "../../shell/dom.js";
import { SLANG } from "./slang.js";

/** @import { Term } from "api" */

const TERMS = /** @type {Term[]} */ (Object.keys(SLANG));

/** @param {string} d */
export const picture = (d) =>
  svg("svg", { class: "slang-picture", viewBox: "0 0 48 48", "aria-hidden": "true" }, svg("path", { d }));

/** @param {string[]} card its name, meaning and picture */
export const cardFace = ([name, meaning, strokes]) => [picture(strokes), h("b", {}, name), h("small", {}, meaning)];

/**
 * @param {Term[]} terms
 * @returns {Term[]} those that are new
 */
export function collect(terms) {
  const held = heldCards();
  const fresh = terms.filter((term) => !held[term]);
  if (fresh.length) addCards(fresh);
  return fresh;
}

/** `5 of 14` */
export function collected() {
  const held = heldCards();
  return `${TERMS.filter((term) => held[term]).length} of ${TERMS.length}`;
}

export async function openCards() {
  await syncCards();
  const held = heldCards();
  const cards = TERMS.map((term) =>
    h(
      "li",
      { class: `slang-card ${held[term] ? "held" : ""}`, "data-term": term },
      cardFace(SLANG[term]),
      held[term] ? spoken("Collected.") : h("em", {}, "Not yet"),
    ),
  );
  openDialog(
    "Slang Cards",
    h("p", {}, `You hold ${collected()}. A card is yours when it first happens to you.`),
    h("ul", { class: "slang-cards" }, cards),
  ).classList.add("roomy");
}
