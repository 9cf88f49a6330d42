/** A heading with a list of points, for the screens that are only text. */

import { h } from "../shell/dom.js";

/**
 * A heading and its points.
 * @param {string} heading
 * @param {...(string | Node)} points
 */
export const topic = (heading, ...points) => [
  h("h2", {}, heading),
  h(
    "ul",
    {},
    points.map((point) => h("li", {}, point)),
  ),
];

export const HOW_PAR_PLAYS =
  "The bot stakes a quarter of its purse, at least 10, and leaves after the duel in which it rolls the loaded die. It does that from 2, or from 4 or less in the last duel, and sees no roll in advance.";
