/** However fast the server, the second half of a double click makes no second move. Quick taps are meant. */

// Noted as the pointer goes down, because not every browser's click says what made it.
let touched = false;
addEventListener(
  "pointerdown",
  (event) => {
    touched = event.pointerType === "touch";
  },
  { capture: true },
);

/**
 * Gives a maker of click handlers. A handler's `act` says whether it sent a move.
 * @param {() => boolean} isBusy whether a move is still being shown, so that a click would only skip it
 */
export function guardClicks(isBusy) {
  let moved = false;
  return (/** @type {() => boolean} */ act) => (/** @type {MouseEvent} */ event) => {
    const echo = event.detail === 2 && !touched && moved && !isBusy();
    moved = !echo && act();
  };
}
