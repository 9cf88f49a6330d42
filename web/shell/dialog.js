/** Modal dialogs. The browser makes the page behind inert, closes them on Esc and gives the focus back. */

import { h, keyCap } from "./dom.js";
import { iconButton } from "./icons.js";

/** @import { Child } from "./dom.js" */

/**
 * Opens a dialog, which leaves the document when it closes.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function openDialog(title, ...children) {
  const close = iconButton("close", "Close", () => dialog.close());
  const body = h("div", { class: "dialog-body" }, h("header", {}, h("h2", {}, title), close), ...children);
  const dialog = h("dialog", { "aria-label": title, onkeydown: keepFocusIn }, body);
  dialog.addEventListener("close", () => dialog.remove());
  // On the click and not before, so that the rest of the press cannot reach the page behind.
  let outside = false;
  dialog.addEventListener("mousedown", (event) => {
    outside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => outside && event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone. Neither Space nor a double click can say yes,
 * so nobody agrees by tapping through a game. A `wary` question starts on no, so that Enter twice cannot either.
 * @param {{ title: string, words: Child | Child[], yes: string, no?: string, danger?: boolean, wary?: boolean }} question
 * @returns {Promise<boolean>}
 */
export function ask({ title, words, yes, no = "Cancel", danger = false, wary = false }) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agreed) => () => {
      dialog.close();
      resolve(agreed);
    };
    const notSpace = (/** @type {KeyboardEvent} */ event) => event.key === " " && event.preventDefault();
    const agree = h(
      "button",
      { class: `button ${danger ? "red" : "gold"}`, onclick: answer(true), onkeydown: notSpace, onkeyup: notSpace },
      yes,
      !wary && keyCap("Enter"),
    );
    const refuse = h("button", { class: "button", onclick: answer(false) }, no, keyCap("Esc"));
    const dialog = openDialog(title, h("p", { id: "question" }, words), h("div", { class: "buttons" }, refuse, agree));
    dialog.setAttribute("aria-describedby", "question");
    dialog.addEventListener("close", () => resolve(false));
    (wary ? refuse : agree).focus();
  });
}

/**
 * Left alone, Tab would go on from the last control into the browser's own toolbar.
 * @param {KeyboardEvent & { currentTarget: HTMLElement }} event
 */
function keepFocusIn(event) {
  if (event.key !== "Tab") return;
  const all = event.currentTarget.querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex='0']");
  const stops = /** @type {HTMLElement[]} */ ([...all]).filter(
    (stop) => stop.offsetParent && !stop.matches(":disabled, [type=radio]:not(:checked)"),
  );
  if (event.shiftKey) stops.reverse();
  if (document.activeElement !== stops.at(-1)) return;
  event.preventDefault();
  stops[0].focus();
}
