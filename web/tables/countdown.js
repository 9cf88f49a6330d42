/** The seconds that the table will wait. */

import { fill, h } from "../shell/dom.js";
import { announce } from "../shell/notices.js";
import { every, timeUntil } from "../shell/time.js";

/** @import { Table } from "api" */

const WARNING_SECONDS = 10;

/**
 * It is empty while there is no clock.
 * @param {AbortSignal} signal
 */
export function createCountdown(signal) {
  const element = h("span", { class: "countdown", role: "timer" });
  /** @type {Table["clock"]} */
  let clock = null;
  let warning = "";

  function tick() {
    const whole = clock ? Date.parse(clock.ends_at) - Date.parse(clock.starts_at) : 1;
    const left = clock ? Math.min(timeUntil(clock.ends_at), whole) : 0;
    const seconds = Math.ceil(left / 1000);
    const text = clock ? `${seconds} s` : "";
    if (element.textContent !== text) fill(element, text);
    element.style.setProperty("--left", String(left / whole));
    element.classList.toggle("urgent", seconds <= WARNING_SECONDS);
    if (!warning || left === whole || seconds > WARNING_SECONDS) return;
    announce(`${seconds} seconds ${warning}.`);
    warning = "";
  }

  every(signal, 250, tick);
  return {
    element,

    /**
     * @param {Table["clock"]} next
     * @param {string} [words] ends the one spoken warning: "10 seconds ..."
     */
    show(next, words = "") {
      if (next?.ends_at !== clock?.ends_at) warning = next ? words : "";
      clock = next;
      tick();
    },
  };
}
