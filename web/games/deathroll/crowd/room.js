/** The tavern as a crowd sees it: Grix, a title and a caption, around whatever a format puts on the table. */

import { fill, h } from "../../../shell/dom.js";
import { announce } from "../../../shell/notices.js";
import { createScene } from "../../../stage/scene.js";

/** @import { Child } from "../../../shell/dom.js" */
/** @typedef {{ bar: (title: HTMLElement) => HTMLElement, element: HTMLElement }} Controls */

/**
 * @param {import("api").Table} table
 * @param {Controls} controls
 * @param {{ side: HTMLElement[], main: HTMLElement }} parts
 */
export function createRoom({ format }, controls, { side, main }) {
  const scene = createScene();
  const title = h("span");
  const caption = h("p", { class: "caption" });
  const element = h(
    "div",
    { class: "tavern tense crowd", "data-format": format },
    h("div", { class: "scene-header" }, controls.bar(title)),
    scene.element,
    h("div", { class: "tabletop" }),
    h("div", { class: "crowd-side" }, caption, side),
    h("div", { class: "crowd-main" }, main),
    controls.element,
  );

  return {
    element,
    tell: (/** @type {Child[]} */ ...words) => fill(caption, h("span", {}, words)),
    announceCaption: () => announce(`${caption.textContent}.`),
    setTension: (/** @type {number} */ tension) => element.style.setProperty("--tension", String(tension)),

    /** @param {string} words */
    entitle(words) {
      if (title.textContent !== words) fill(title, words);
    },

    /** @param {import("./calls.js").Call} [call] without one, Grix only drops the face that he was making */
    say(call) {
      scene.react([call?.mood ?? "smug"]);
      if (call) scene.say(...call.words);
    },
  };
}
