/** `#/boards/<board>`: any day, any week, or all time. */

import { noNamesYet } from "../components/board-rows.js";
import { pagedBoard } from "../components/paged-board.js";
import { askedFor, periodPicker } from "../components/period-picker.js";
import { dailyButton, endlessButton } from "../components/play-buttons.js";
import { signInButton } from "../components/sign-in.js";
import { openSession } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { message, page } from "../shell/layout.js";
import { boardAddress } from "../shell/periods.js";

/** @import { Me } from "api" */

export const styles = [
  new URL("../components/board-rows.css", import.meta.url),
  new URL("../components/paged-board.css", import.meta.url),
];

/** @type {Record<string, string>} */
const BOARDS = { daily: "Daily", weekly: "Endless week", "all-time": "All time" };

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show(context) {
  const { params, query, signal } = context;
  const { board = "daily" } = params;
  if (!Object.hasOwn(BOARDS, board))
    return message("No such board", "There is a daily, a weekly and an all-time board.");
  const me = await openSession();
  const { current, asked } = askedFor(board, query, me);
  const { period, rows } = await pagedBoard(context, me, {
    path: `/boards/${board}`,
    asked,
    empty: (shown) => empty(board, shown === current, me, signal),
  });
  const picker = periodPicker(board, period, me, (other) => boardAddress(board, other));
  const tabs = Object.entries(BOARDS).map(([name, label]) =>
    h("a", { href: boardAddress(name, null), "aria-current": name === board && "page" }, label),
  );
  return page(
    "The boards",
    h("nav", { class: "segments", "aria-label": "Boards" }, tabs),
    h("section", { class: "panel board" }, picker, rows),
    board === "daily" && me.scout && h("p", { class: "panel" }, me.scout),
    me.player.signed_in &&
      h("a", { class: "button", href: "#/guilds" }, me.guilds.length ? "Your guilds" : "A board for your friends"),
    !me.player.signed_in && me.sign_in !== "off" && signInButton(me, "to put your name on the boards"),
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
    h("p", {}, present ? noNamesYet(me) : "Nobody's name is on this slate."),
    present && way,
  );
}
