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
