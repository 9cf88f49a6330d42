/**
 * A press that was aimed at one step never carries out the next, whether by key, mouse or touch.
 *
 * Presses on the same control, key or spot, with no pause between them, are one series, and only the first makes a
 * decision. The rest work only a control with `data-repeat`: "free" takes them all (chips, arrows, Skip), and "paced"
 * all but the second half of a double press (Roll).
 */

import { notify } from "./notices.js";
import { motionIsReduced } from "./settings.js";

/** The pause that ends a series. */
export const QUICK_MS = 450;
/** In a game it is two of the player's beats, within these bounds. With `data-once` on screen it is longer. */
const [HICCUP_MS, STEADY_MS, ONCE_MS] = [800, 1200, 2000];
/** How much of a slow beat is left after each quicker press. */
const BEAT_KEPT = 0.75;
const DOUBLE_MS = 350;
/** A press this soon after Skip turns into Stake was aimed at Skip. */
const REACTION_MS = 250;
const [SAME_SPOT_PX, MOVED_PX] = [60, 12];
const DROPS_BEFORE_NOTICE = 2;
const CONTROL = "a, button, input, textarea, label, summary, dialog, .notice";
const BESIDE_MAIN = ":has(> [data-plays]) > *";
const UNCOVERED_MAIN = "body:not(:has(dialog[open])) [data-plays]";

/** @typedef {{ at: number, control: Element | null, key?: string, spot?: PointerEvent }} Press */
/** @typedef {ReturnType<typeof onScreen>} Controls */
/**
 * `control` and `controls` are from the last press that counted.
 * @typedef {Press & { controls: Controls, gap: number, beat: number, drops: number, inGame: boolean }} Series
 */

/** @type {Series | undefined} */
let series;
/** @type {HTMLElement | undefined} */
let notice;
/** @type {Animation | undefined} */
let veil;
/** @type {{ stray: boolean, spot: PointerEvent, controls: Controls } | undefined} until its click */
let down;
let turnedAt = -Infinity;

/** @param {Element | null} control */
function repeatOf(control) {
  if (control?.matches("input, textarea, label, summary")) return "free";
  return control?.getAttribute("data-repeat");
}

export const isUsable = (/** @type {Element} */ control) =>
  control.getAttribute("aria-disabled") !== "true" || repeatOf(control) === "free";

export function endSeries() {
  notice?.remove();
  veil?.cancel();
  series = undefined;
}

/**
 * Notes a press, and says whether it must be dropped.
 * @param {Press} press
 */
export function isStray(press) {
  const { control } = press;
  const inGame = control ? control.matches(BESIDE_MAIN) : !!document.querySelector(UNCOVERED_MAIN);
  if (series) series.inGame ||= inGame;
  let stray = false;
  if (series && isPartOf(series, press)) {
    const repeats = mayRepeat(series, press);
    stray = !repeats || isDouble(series, press);
    if (!repeats && control && ++series.drops === DROPS_BEFORE_NOTICE)
      notice = notify("Pause a moment, then press again.");
    extend(series, press, stray);
  } else {
    endSeries();
    series = { ...press, controls: onScreen(), gap: Infinity, beat: STEADY_MS / 2, drops: 0, inGame };
  }
  veil?.cancel();
  if (control?.matches(stray ? ".button" : "[data-plays]")) drawVeil(control, pauseOf(series));
  return stray && (!!control || series.inGame);
}

/** @param {Series} series */
function pauseOf({ inGame, beat }) {
  if (!inGame) return QUICK_MS;
  if (document.querySelector("[data-once]")) return ONCE_MS;
  return Math.min(Math.max(HICCUP_MS, 2 * beat), STEADY_MS);
}

/** @type {(series: Series, press: Press) => boolean} */
function isPartOf(series, press) {
  const soon = press.at - series.at < pauseOf(series);
  if (isSameControl(series, press)) return soon || press.at - turnedAt < REACTION_MS;
  return soon && isSameWay(series, press);
}

/** @type {(series: Series, press: Press) => boolean} */
function mayRepeat(series, press) {
  const { key, control } = press;
  // A key in a field submits its form.
  if (!control || !repeatOf(control) || (key && !control.matches("a, button"))) return false;
  return isSameControl(series, press) || control.matches("[data-plays]");
}

/** @type {(series: Series, press: Press) => boolean} Much quicker than the press before. */
function isDouble(series, press) {
  if (isSameControl(series, press) && repeatOf(press.control) === "free") return false;
  return press.at - series.at < Math.min(DOUBLE_MS, series.gap / 2);
}

/** @type {(series: Series, press: Press, stray: boolean) => void} */
function extend(series, { control, ...way }, stray) {
  series.gap = way.at - series.at;
  series.beat = Math.max(series.gap, series.beat * BEAT_KEPT);
  Object.assign(series, way, !stray && { control, controls: onScreen() });
}

/** @type {(control: Element, duration: number) => void} */
function drawVeil(control, duration) {
  const easing = motionIsReduced() ? "step-end" : "linear";
  veil = control.animate({ scale: ["1", "0 1"] }, { duration, easing, pseudoElement: "::after" });
}

/** @type {(series: Series, press: Press) => boolean} A paging arrow is drawn anew with each page. */
function isSameControl(series, { control }) {
  if (!control?.matches("a[data-repeat]")) return !!control && control === series.control;
  return control.getAttribute("title") === series.control?.getAttribute("title");
}

/** @type {(series: Series, press: Press) => boolean} A neighbour that stood ready all along is another spot. */
function isSameWay(series, { control, key, spot }) {
  if (!spot) return key === series.key;
  if (!series.spot || distance(series.spot, spot) >= SAME_SPOT_PX) return false;
  if (!control || series.control?.isConnected === false) return true;
  const before = series.controls.get(control);
  return !before?.ready || distance(before.box, control.getBoundingClientRect()) >= MOVED_PX;
}

/** @type {(...points: { x: number, y: number }[]) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

function onScreen() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const all = [...document.querySelectorAll(CONTROL)].map((each) => {
    const box = each.getBoundingClientRect();
    const ready = box.width > 0 && top.contains(each) && isUsable(each);
    return /** @type {const} */ ([each, { box, ready, repeat: repeatOf(each) }]);
  });
  return new Map(all);
}

const controlAt = (/** @type {Event} */ { target }) => (target instanceof Element ? target.closest(CONTROL) : null);

/** @param {PointerEvent} spot */
function begin(spot) {
  down = { stray: isStray({ at: spot.timeStamp, control: controlAt(spot), spot }), spot, controls: onScreen() };
}

/** @param {MouseEvent} event */
function finish(event) {
  // A click with no count came from a key or a script.
  if (!down || !event.detail) return;
  const control = controlAt(event);
  const [before, repeat] = [control && down.controls.get(control), repeatOf(control)];
  const changedUnderFinger = !before || (before.repeat && !repeat);
  const doubleClick = down.spot.pointerType === "mouse" && event.detail === 2 && repeat !== "free";
  if (control && (down.stray || changedUnderFinger || doubleClick)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (event.type === "click") down = undefined;
}

new MutationObserver((changes) => {
  const main = document.querySelector("[data-plays]");
  if (!repeatOf(main) && changes.some(({ target, oldValue }) => target === main && oldValue))
    turnedAt = performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-repeat"], attributeOldValue: true });

addEventListener("pointerdown", begin, true);
// A finger that scrolled pressed nothing.
addEventListener("pointercancel", () => series?.inGame || endSeries());
// A stray mousedown would move the focus.
addEventListener("mousedown", finish, true);
addEventListener("click", finish, true);
