/** Turns key presses into intents, whatever the keyboard's layout. */

import { settings } from "./settings.js";

const CHIPS = { 1: "chip-1", 2: "chip-2", 3: "chip-3", 4: "chip-4", 5: "chip-5", 6: "chip-6" };

/** Keys are lower-case letters, digits, " " and "Backspace". Another game may bring its own map. */
const TABLE_KEYS = { " ": "go", r: "go", ...CHIPS, 0: "clear", Backspace: "clear", c: "cash-out", l: "loaded" };

const FIELD = "input:not([readonly]), textarea, select, [contenteditable]";

/** Whether the focus got where it is by Tab. If it did not, the player is not aiming Space at that button. */
let tabbed = false;
addEventListener("pointerdown", () => {
  tabbed = false;
});
addEventListener("keydown", (event) => {
  tabbed ||= event.key === "Tab";
  // A held key would otherwise press the focused button again and again.
  const presses = event.key === "Enter" || (event.key === " " && targetOf(event).matches("button"));
  if (event.repeat && presses) event.preventDefault();
});

/**
 * Calls `act` once for each press that means something, but never in a field, behind a dialog or for a held key.
 * Space presses a button that the player has tabbed to, unless it is marked `data-plays`. With single-letter
 * keys off, a letter still works on a focused element that names it in `data-key`.
 * @param {AbortSignal} signal
 * @param {(intent: string) => void} act
 * @param {Record<string, string>} [intents]
 */
export function onKeys(signal, act, intents = TABLE_KEYS) {
  let tookSpace = false;

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const target = targetOf(event);
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
    if (target.closest(FIELD) || document.querySelector("dialog[open]")) return;
    const key = keyOf(event);
    if (!Object.hasOwn(intents, key)) return;
    if (key === " " && tabbed && target.matches("button, summary") && !target.matches("[data-plays]")) return;
    if (/^\w$/.test(key) && !settings.letterKeys && target.getAttribute("data-key") !== key) return;
    event.preventDefault();
    tookSpace ||= key === " ";
    if (event.repeat) return;
    tabbed = false;
    act(intents[key]);
  }

  /** @param {KeyboardEvent} event */
  function released(event) {
    if (event.key !== " ") return;
    // Firefox clicks the focused button as Space comes up.
    if (tookSpace) event.preventDefault();
    tookSpace = false;
  }

  addEventListener("keydown", pressed, { signal });
  addEventListener("keyup", released, { signal });
}

/**
 * Digits go by their place, which covers AZERTY and the number pad. Letters go by what they type,
 * which covers Dvorak, and by their place where that is not Latin.
 * @param {KeyboardEvent} event
 */
function keyOf({ key = "", code = "" }) {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code);
  if (digit) return digit[1];
  const letter = /^Key([A-Z])$/.exec(code);
  return letter && /^[\p{L}\p{M}]+$/u.test(key) && key !== "Dead" ? letter[1].toLowerCase() : key;
}

/** @param {Event} event */
const targetOf = (event) => (event.target instanceof Element ? event.target : document.body);
