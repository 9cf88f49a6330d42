/** Puts text on the clipboard, or failing that in front of the player, ready to select. */

import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { notify } from "../shell/notices.js";

/**
 * @param {string} text
 * @param {string} done what to say once it is on the clipboard
 */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    const rows = Math.min(text.split("\n").length + 2, 10);
    const field = h("textarea", { class: "field", rows, readonly: true, "aria-label": "Text to copy" }, text);
    field.addEventListener("focus", () => field.setSelectionRange(0, text.length));
    openDialog("Copy this", h("p", {}, "It is selected, ready to copy."), field);
    field.focus();
  }
}

/**
 * @param {string} text
 * @param {string} name to finish "Copy ..."
 */
export function codeBlock(text, name) {
  const onclick = () => copy(text, "Copied.");
  return h(
    "div",
    { class: "code-block" },
    h("pre", { tabindex: 0, role: "group", "aria-label": name }, h("code", {}, text)),
    h("button", { class: "link", "aria-label": `Copy ${name}`, onclick }, "Copy"),
  );
}
