/** The Settings dialog, with its list of keys. */

import { canNotify } from "./attention.js";
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { changeSetting, settings } from "./settings.js";
import { sounds } from "./sound.js";

/** @typedef {keyof typeof settings} Name */

/** @type {[keys: string, does: string][]} */
const KEYS = [
  ["Space R", "Stake, roll, or skip a tumble"],
  ["1–6", "Chips: the first sets the stake, more add to it"],
  ["S ↑", "Type a stake"],
  ["0 Backspace", "Clear the stake"],
  ["C", "Cash out"],
  ["L L", "Roll the loaded die"],
  ["Esc", "Close a dialog, or undo a typed stake"],
];

export function openSettings(keys = KEYS) {
  openDialog(
    "Settings",
    choice("pace", "Pace of the rolls", { slow: "Slow", normal: "Normal", fast: "Fast", instant: "Instant" }),
    choice("motion", "Motion", { device: "As device", full: "Full", reduced: "Reduced" }),
    toggle("sound", "Sound"),
    "vibrate" in navigator && toggle("vibration", "Vibration"),
    toggle("odds", "Show the exact odds"),
    toggle("letterKeys", "Letter and number keys"),
    ...notifications(),
    h("details", {}, h("summary", {}, "Keys"), keyReference(keys)),
  );
}

/** The switch, or why there is none. */
function notifications() {
  const note = h("p", { class: "faded", role: "status" });
  if (!isSecureContext || !canNotify()) {
    const words = isSecureContext
      ? "This browser has no notifications. On an iPhone, add the game to the Home Screen first."
      : "This address is not HTTPS, so the browser will neither notify you of your turn nor keep the screen awake.";
    fill(note, words, " A hidden tab still calls you by sound and title.");
    return [note];
  }
  const checked = settings.notifications && Notification.permission === "granted";
  const box = h("input", { type: "checkbox", role: "switch", checked });
  box.addEventListener("change", async () => {
    const blocked = box.checked && (await Notification.requestPermission()) !== "granted";
    box.checked &&= !blocked;
    changeSetting("notifications", box.checked);
    fill(note, blocked && "The browser blocks this site's notifications. Allow them in its settings for the site.");
  });
  return [h("label", { class: "toggle" }, "Notify me of my turn", box), note];
}

export function keyReference(keys = KEYS) {
  const caps = (/** @type {string} */ names) => names.split(" ").flatMap((name) => [h("kbd", {}, name), " "]);
  return h(
    "dl",
    { class: "key-reference" },
    keys.flatMap(([names, does]) => [h("dt", {}, caps(names)), h("dd", {}, does)]),
  );
}

/**
 * @param {Name} name
 * @param {string} legend
 * @param {Record<string, string>} labels
 */
function choice(name, legend, labels) {
  const options = Object.entries(labels).map(([value, label]) => {
    const onchange = () => changeSetting(name, value);
    return h("label", {}, h("input", { type: "radio", name, checked: settings[name] === value, onchange }), label);
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "segments" }, options));
}

/**
 * @param {Name} name
 * @param {string} label
 */
function toggle(name, label) {
  const box = h("input", { type: "checkbox", role: "switch", checked: settings[name] });
  box.addEventListener("change", () => {
    changeSetting(name, box.checked);
    sounds.chip();
  });
  return h("label", { class: "toggle" }, label, box);
}
