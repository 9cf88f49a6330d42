/** The bar that says what an action did. Unlike a notice it stays, so that its Undo can be reached in any time. */

import { fill, h } from "../../shell/dom.js";
import { iconButton } from "../../shell/icons.js";
import { announce, notify } from "../../shell/notices.js";

/** @import { Book } from "./book.js" */

export const outcomeBar = () => h("div", { class: "ledger-outcome", hidden: true });

/**
 * The bar takes the focus if the control that had it is gone.
 * @param {Book} book
 * @param {string} words
 * @param {() => Promise<unknown>} [undo]
 */
export function say(book, words, undo) {
  const bar = document.querySelector(".ledger-outcome");
  if (book.signal.aborted || !(bar instanceof HTMLElement)) return notify(words);
  const text = h("p", { id: "ledger-outcome", tabindex: -1 }, words);
  const dismiss = () => {
    bar.hidden = true;
    document.querySelector("h1")?.focus({ preventScroll: true });
  };
  fill(
    bar,
    text,
    undo && h("button", { class: "button", "aria-describedby": text.id, onclick: undo }, "Undo"),
    iconButton("close", "Dismiss", dismiss),
  );
  bar.hidden = false;
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.offsetParent) announce(words);
  else text.focus({ preventScroll: true });
  return text;
}
