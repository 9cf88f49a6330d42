/** The room, with Grix behind the table and whatever he is saying. */

import { fill, h } from "../shell/dom.js";
import { lineFor } from "./lines.js";

export const sceneStyles = [new URL("./scene.css", import.meta.url), new URL("./grix.css", import.meta.url)];

/** Inline, because style sheets cannot reach into an image. If it fails to load, the game goes on without a face. */
const drawing = fetch(new URL("../art/grix.svg", import.meta.url))
  .then((reply) => reply.text())
  .then((text) => new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg"))
  .catch(() => null);

/** @param {{ withGrix?: boolean }} [options] without him, the table has only its candle and tankard */
export function createScene({ withGrix = true } = {}) {
  const grix = h("div", { class: "grix", "data-mood": withGrix ? "smug" : "away", "aria-hidden": "true" });
  const speech = h("div", { class: "speech" });
  drawing.then((art) => fill(grix, art?.cloneNode(true)));

  return {
    element: h("div", { class: "room" }, grix, speech),

    /** @param {import("./reactions.js").Reaction} reaction */
    react([mood, occasion]) {
      if (!withGrix) return;
      grix.dataset.mood = mood;
      if (occasion) fill(speech, h("p", {}, h("span", { class: "spoken" }, "Grix says: "), lineFor(occasion)));
    },

    /** @param {boolean} rolling */
    shakeCup(rolling) {
      grix.classList.toggle("rolling", rolling);
    },
  };
}
