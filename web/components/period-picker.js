/** The heading of a board, with the ways to another day or week. */

import { h } from "../shell/dom.js";
import { dayName } from "../shell/format.js";
import { pagingArrow } from "../shell/icons.js";
import { addDays, boardQuery, firstDayOf, weekOf } from "../shell/periods.js";
import { go } from "../shell/router.js";

/**
 * The day or week that an address asks for, and the present one. All time has neither.
 * @param {string} board
 * @param {URLSearchParams} query
 * @param {import("api").Me} me
 */
export function askedFor(board, query, me) {
  const current = { daily: me.daily.day, weekly: me.week }[board] ?? null;
  return { current, asked: boardQuery(board, current && (query.get(board === "daily" ? "day" : "week") ?? current)) };
}

/**
 * @param {string} board
 * @param {string | null} period
 * @param {import("api").Me} me
 * @param {(period: string) => string} addressOf
 */
export function periodPicker(board, period, me, addressOf) {
  if (!period) return h("header", { class: "period" }, h("h2", {}, "The best Endless runs ever"));
  const [today, daily] = [me.daily.day, board === "daily"];
  const opening = addDays(today, 1 - me.daily.number);
  const periodOf = (/** @type {string} */ day) => (daily ? day : weekOf(day));
  const day = daily ? period : firstDayOf(period);
  const step = (/** @type {number} */ by) => addressOf(periodOf(addDays(day, daily ? by : by * 7)));
  const unit = daily ? "day" : "week";

  const calendar = h("input", { class: "field", type: "date", value: day, min: opening, max: today });
  calendar.setAttribute("aria-label", `Go to another ${unit}`);
  const jump = () => calendar.value && calendar.reportValidity() && go(addressOf(periodOf(calendar.value)));
  // A date being typed changes at every digit, so typing waits for Enter and only the picker goes at once.
  let typing = false;
  calendar.addEventListener("keydown", (event) => {
    typing = true;
    if (event.key === "Enter") jump();
  });
  calendar.addEventListener("keyup", () => {
    typing = false;
  });
  calendar.addEventListener("change", () => typing || jump());

  const present = period === periodOf(today);
  const title = daily ? dayName(day) : `Week of ${dayName(day).slice(4)}`;
  return h(
    "header",
    { class: "period" },
    period > periodOf(opening) && pagingArrow("back", `The ${unit} before`, step(-1)),
    h("h2", {}, present ? (daily ? "Today" : "This week") : title),
    calendar,
    period < periodOf(today) && pagingArrow("next", `The ${unit} after`, step(1)),
  );
}
