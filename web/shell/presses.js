/**
 * A press that was aimed at one step never carries out the next, whether by key, mouse or touch.
 *
 * Presses on the same control, key or spot, with no pause between them, are one series, and only the first makes a
 * decision. The rest work only a control with `data-repeat`: "free" takes them all (chips, arrows, Skip), and "paced"
 * all but the second half of a double press (Roll).
 */

import { notify } from "./notices.js";
import { motionIsReduced } from "./settings.js";

/** The pause that ends a series. In a game it grows with the player's beat, and `data-once` asks for the longest. */
export const QUICK_MS = 450;
const [STEADY_MS, ONCE_MS] = [1200, 2000];
const DOUBLE_MS = 350;
const [SAME_SPOT_PX, MOVED_PX] = [60, 12];
const CONTROL = "a, button, input, textarea, label, summary, dialog, .notice";

/** @typedef {{ key?: string, spot?: PointerEvent }} Way */
/** @typedef {{ control: Element | null, controls: ReturnType<typeof onScreen> }} Aim of the last press that counted */

/** @type {(Way & Aim & { at: number, gap: number, beat: number, drops: number, inGame: boolean }) | undefined} */
let series;
/** @type {HTMLElement | undefined} */
let notice;
/** @type {Animation | undefined} */
let veil;
/** @type {{ stray: boolean, spot: PointerEvent, controls: Aim["controls"] } | undefined} until its click */
let down;

const repeatOf = (/** @type {Element | null} */ control) =>
  control?.getAttribute("data-repeat") || (control?.matches("input, textarea, label, summary") ? "free" : "");

export const isUsable = (/** @type {Element} */ control) =>
  control.getAttribute("aria-disabled") !== "true" || repeatOf(control) === "free";

/** @type {(beat: number, inGame: boolean) => number} */
const pause = (beat, inGame) =>
  inGame ? (document.querySelector("[data-once]") ? ONCE_MS : Math.min(300 + 1.5 * beat, STEADY_MS)) : QUICK_MS;

export function endSeries() {
  notice?.remove();
  veil?.cancel();
  series = undefined;
}

/**
 * Notes a press, and says whether it must be dropped.
 * @type {(at: number, control: Element | null, way: Way) => boolean}
 */
export function isStray(at, control, way) {
  const inGame = control?.matches(":has(> [data-plays]) > *") ?? !!document.querySelector("[data-plays]");
  const same = !!control && (control === series?.control || isSameArrow(control, series?.control));
  const gap = at - (series?.at ?? 0);
  let stray = false;
  if (series && gap < pause(series.beat, inGame || series.inGame) && (same || isSameWay(series, way, control))) {
    const repeat = way.key && !control?.matches("a, button") ? "" : repeatOf(control);
    const goesOn = repeat && (same || control?.matches("[data-plays]"));
    stray = !goesOn || (gap < Math.min(DOUBLE_MS, series.gap / 2) && !(same && repeat === "free"));
    Object.assign(series, way, { at, gap, beat: Math.max(gap, series.beat * 0.75), inGame: inGame || series.inGame });
    if (!goesOn && control && ++series.drops === 2) notice = notify("Pause a moment, then press again.");
  } else {
    endSeries();
    series = { ...way, at, gap: Infinity, beat: STEADY_MS / 2, drops: 0, inGame, control, controls: new Map() };
  }
  if (!stray) Object.assign(series, { control, controls: onScreen() });

  veil?.cancel();
  const [duration, easing] = [pause(series.beat, series.inGame), motionIsReduced() ? "step-end" : "linear"];
  if (control?.matches(stray ? ".button" : "[data-plays]"))
    veil = control.animate({ scale: ["1", "0 1"] }, { duration, easing, pseudoElement: "::after" });
  return stray && (!!control || series.inGame);
}

/** @type {(control: Element, other?: Element | null) => boolean} A paging arrow is drawn anew with each page. */
const isSameArrow = (control, other) =>
  control.matches("a[data-repeat]") && control.getAttribute("title") === other?.getAttribute("title");

/**
 * A neighbour that stood ready all along is another spot, however near.
 * @type {(last: Way & Aim, way: Way, control: Element | null) => boolean}
 */
function isSameWay(last, { key, spot }, control) {
  if (!spot) return key === last.key;
  const before = control && last.control?.isConnected !== false ? last.controls.get(control) : null;
  const stayed = control && before?.ready && distance(before.box, control.getBoundingClientRect()) < MOVED_PX;
  return !!last.spot && distance(last.spot, spot) < SAME_SPOT_PX && !stayed;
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
  down = { stray: isStray(spot.timeStamp, controlAt(spot), { spot }), spot, controls: onScreen() };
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

addEventListener("pointerdown", begin, true);
// A finger that scrolled pressed nothing.
addEventListener("pointercancel", () => series?.inGame || endSeries());
// A stray mousedown would move the focus.
addEventListener("mousedown", finish, true);
addEventListener("click", finish, true);
