/** Turns key presses into intents, whatever the keyboard's layout, and drops those that are held or stray. */

import { endSeries, isStray, isUsable } from "./presses.js";
import { settings } from "./settings.js";

const FIELD = "input:not([type=range], [type=checkbox], [type=radio]), textarea, select";
const TAKES_SPACE = "button:not([data-plays]), summary, [type=checkbox], [type=radio]";
const TYPING_MS = 1200;

/** @type {WeakSet<Element>} Controls that were last reached by pointer and not by Tab. Space is not aimed at them. */
const clicked = new WeakSet();
/** @type {KeyboardEvent | undefined} */
let space;
/** @type {{ at: number, inWord?: boolean } | undefined} the last key since Space made a move from a field */
let typing;

/**
 * Calls `act` once for each press that means something, but never in a field, behind a dialog or for a held key.
 * Space is left to a button that was tabbed to. The key that the focused element names in `data-key` works even in a
 * field, or with single-letter keys off. The screen's main button is marked `data-plays`.
 * @param {AbortSignal} signal
 * @param {(intent: string) => void} act
 * @param {Record<string, string>} intents by key: a lower-case letter, a digit, or a name such as " " or "ArrowUp"
 */
export function onKeys(signal, act, intents) {
  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const [key, target] = [keyOf(event), targetOf(event)];
    if (!Object.hasOwn(intents, key) || !isForGame(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (clicked.has(target) && target.dataset.key !== key) mainButton()?.focus({ preventScroll: true });
    act(intents[key]);
    clicked.delete(document.activeElement ?? target);
  }
  addEventListener("keydown", pressed, { signal });
}

/** @param {KeyboardEvent} event */
function isForGame(event) {
  const [key, target] = [keyOf(event), targetOf(event)];
  if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing || key === "Enter") return false;
  if (document.querySelector("dialog[open]")) return false;
  if (target.dataset.key === key) return true;
  if (target.matches(FIELD) && (!target.matches("[readonly]") || /^\d$/.test(key))) return false;
  if (key === " ") return clicked.has(target) || !target.matches(TAKES_SPACE);
  return !/^\w$/.test(key) || settings.letterKeys;
}

/**
 * What the key would press, if anything.
 * @param {KeyboardEvent} event
 */
function controlFor(event) {
  const [key, target] = [keyOf(event), targetOf(event)];
  if (mainButton() && isForGame(event)) {
    if (key === " " || key === "r") return mainButton();
    const named = /^\w$/.test(key) && document.querySelector(`button[aria-keyshortcuts~="${key}" i]`);
    return named && isUsable(named) ? named : null;
  }
  if (key === "Enter") return target.closest("a, button, input, summary");
  return key === " " && !clicked.has(target) ? target.closest("button") : null;
}

/** @param {KeyboardEvent} event */
function dropStrayKey(event) {
  const [key, target, control] = [keyOf(event), targetOf(event), controlFor(event)];
  if (key === " ") space = event;
  if (isStillTyping(event, control)) {
    if (control) event.preventDefault();
    return event.stopImmediatePropagation();
  }
  // Space then scrolls the page.
  if (key === " " && !control && clicked.has(target) && target.matches("button")) target.blur();
  if (!control && (target.matches(FIELD) || /^(Tab|Escape|Arrow)/.test(key))) return endSeries();
  if (!control && key !== " ") return;
  if (event.repeat ? control : isStray({ at: event.timeStamp, control, key: key === "r" ? " " : key })) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/**
 * The Space in `40 gold` puts the stake down, and the keys that follow it are no moves.
 * @type {(event: KeyboardEvent, control: Element | null) => boolean}
 */
function isStillTyping(event, control) {
  const [at, plays] = [event.timeStamp, !!control?.matches("[data-plays]")];
  const inWord = !!typing && at - typing.at < TYPING_MS && (typing.inWord || !plays);
  typing = inWord || (plays && targetOf(event).matches(FIELD)) ? { at, inWord } : undefined;
  return inWord;
}

const mainButton = () => /** @type {HTMLElement | null} */ (document.querySelector("[data-plays]"));

addEventListener("keydown", dropStrayKey, true);
addEventListener("keyup", (event) => {
  if (event.key === "Tab") clicked.delete(targetOf(event));
  // Firefox clicks the focused button as Space comes up.
  if (event.key === " " && space?.defaultPrevented) event.preventDefault();
});
addEventListener("pointerdown", ({ target }) => {
  const control = target instanceof Element && target.closest(TAKES_SPACE);
  if (control) clicked.add(control);
});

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
const targetOf = (event) => (event.target instanceof HTMLElement ? event.target : document.body);
