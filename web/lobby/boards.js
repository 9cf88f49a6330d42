/** `#/boards/<board>`: any day, any week, or all time. */

import { get, openSession } from "../shell/api.js";
import { enable, fill, h } from "../shell/dom.js";
import { dayName } from "../shell/format.js";
import { iconButton, message, page } from "../shell/frame.js";
import { announce, notifyFailure } from "../shell/notices.js";
import { go, showAgain } from "../shell/router.js";
import { onWake } from "../shell/time.js";
import { addDays, boardAddress, boardQuery, firstDayOf, weekOf } from "./periods.js";
import { boardRows } from "./rows.js";
import { signInButton } from "./sign-in.js";
import { dailyButton, endlessButton } from "./sitting-down.js";

/** @typedef {import("../shell/types.js").Me} Me */

export const styles = [new URL("./rows.css", import.meta.url), new URL("./boards.css", import.meta.url)];

/** @type {Record<string, string>} */
const BOARDS = { daily: "Daily", weekly: "Endless week", "all-time": "All time" };

/** @param {import("../shell/router.js").Visit} visit */
export async function show({ params: { board = "daily" }, query, signal }) {
  if (!Object.hasOwn(BOARDS, board))
    return message("No such board", "There is a daily, a weekly and an all-time board.");
  const me = await openSession();
  const current = { daily: me.daily.day, weekly: me.week }[board] ?? null;
  const asked = boardQuery(board, current && (query.get(board === "daily" ? "day" : "week") ?? current));
  const [first, mine] = await Promise.all([
    get(`/boards/${board}?${asked}`, { signal }),
    get(`/boards/${board}/me?${asked}`, { signal }),
  ]);
  let { entries, next } = first;
  const period = current && first.period;

  const list = h("div");
  const more = h("button", { class: "button", onclick: showMore }, "Show more");
  function draw() {
    fill(list, entries.length || mine ? boardRows(entries, mine, me) : empty(board, period === current, me, signal));
    more.hidden = !next;
  }

  async function showMore() {
    if (more.getAttribute("aria-disabled") === "true") return;
    enable(more, false);
    const further = await get(`/boards/${board}?${asked}&cursor=${encodeURIComponent(next)}`, { signal }).catch(
      notifyFailure,
    );
    enable(more, true);
    if (!further) return;
    [entries, next] = [[...entries, ...further.entries], further.next];
    draw();
    announce(`Showing ${entries.length} players.`);
    if (next) return;
    list.tabIndex = -1;
    list.focus({ preventScroll: true });
  }

  draw();
  onWake(signal, () => entries === first.entries && showAgain());
  const tabs = Object.entries(BOARDS).map(([name, label]) =>
    h("a", { href: boardAddress(name, null), "aria-current": name === board && "page" }, label),
  );
  return page(
    "The boards",
    h("nav", { class: "segments", "aria-label": "Boards" }, tabs),
    h("section", { class: "panel board" }, periodPicker(board, period, me), list, more),
    !me.player.signed_in && signInButton(me, "to put your name on the boards"),
  );
}

/**
 * @param {string} board
 * @param {string | null} period
 * @param {Me} me
 */
function periodPicker(board, period, me) {
  if (!period) return h("header", { class: "period" }, h("h2", {}, "The best Endless runs ever"));
  const [today, daily] = [me.daily.day, board === "daily"];
  const opening = addDays(today, 1 - me.daily.number);
  const periodOf = (/** @type {string} */ day) => (daily ? day : weekOf(day));
  const day = daily ? period : firstDayOf(period);
  const step = (/** @type {number} */ by) => boardAddress(board, periodOf(addDays(day, daily ? by : by * 7)));
  const unit = daily ? "day" : "week";

  const calendar = h("input", { class: "field", type: "date", value: day, min: opening, max: today });
  calendar.setAttribute("aria-label", `Go to another ${unit}`);
  const jump = () => calendar.value && calendar.reportValidity() && go(boardAddress(board, periodOf(calendar.value)));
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
    period > periodOf(opening) && iconButton("back", `The ${unit} before`, step(-1)),
    h("h2", {}, present ? (daily ? "Today" : "This week") : title),
    calendar,
    period < periodOf(today) && iconButton("next", `The ${unit} after`, step(1)),
  );
}

/**
 * @param {string} board
 * @param {boolean} present
 * @param {Me} me
 * @param {AbortSignal} signal
 */
function empty(board, present, me, signal) {
  const way =
    board === "daily" ? !me.daily.played && dailyButton(me, signal) : endlessButton(me, signal, "Play Endless");
  return h(
    "div",
    { class: "empty-board" },
    h("div", { class: "snuffed" }),
    h("p", {}, present ? "No names on the slate yet. The top spot is going cheap." : "Nobody's name is on this slate."),
    present && way,
  );
}
