/** Keeps the keyboard's place. A control that is drawn anew keeps its `data-spot`, by which it is found again. */

import { openDialog } from "../../shell/dialog.js";

/** Returns the function that gives the focus back. */
export function keepFocus() {
  const spot = document.activeElement?.getAttribute("data-spot");
  return () => {
    const again = spot && document.querySelector(`[data-spot="${spot}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  };
}

/** @type {typeof openDialog} The ledger may be drawn anew behind it. */
export function ledgerDialog(title, ...children) {
  const giveBack = keepFocus();
  const dialog = openDialog(title, ...children);
  dialog.classList.add("ledger-dialog");
  dialog.addEventListener("close", giveBack);
  return dialog;
}
