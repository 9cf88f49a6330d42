/** The strip above any game's view: the code, who waits for a seat, and what somebody without one can do. */

import { get } from "../shell/api.js";
import { fill, h, playerName } from "../shell/dom.js";
import { followMembership } from "./for-guild.js";
import { isSeated, isWaiting } from "./seat-actions.js";
import { isEmpty, ordinal, wasAway } from "./seats.js";
import { createRequest, keepPlaceOnList, withdraw } from "./waiting.js";

/** @import { Table } from "api" */

const NAMED = 3;

/**
 * @param {import("./feed.js").Feed} feed
 * @param {AbortSignal} signal
 */
export function createStrip(feed, signal) {
  let { table } = feed;
  const { onlyWatches } = feed;
  const membership = followMembership(table, signal, () => draw(table));
  const request = createRequest(feed, membership);
  keepPlaceOnList(feed, signal);
  const digits = h("b", { translate: "no" });
  const site = h("b", {}, location.host);
  const code = h(
    "span",
    { class: "strip-code" },
    onlyWatches && h("span", {}, "Join at ", site, " · "),
    "Code ",
    digits,
  );
  const waiting = h("span", { class: "strip-waiting" });
  const state = h("p", { role: "status" });
  const action = h("button", { class: "button", onclick: act });
  const otherView = onlyWatches
    ? h("a", { class: "link", href: `#/t/${table.id}` }, "Leave TV view")
    : h("a", { class: "link to-tv", href: `#/t/${table.id}?tv` }, "TV view");
  const element = h("div", { class: "strip" }, h("div", {}, h("p", {}, code, waiting), state), otherView, action);
  let [withdrawing, lapsed, listed] = [false, false, ""];
  if (onlyWatches)
    get(`/tables/${table.id}/invitation`, { signal }).then(
      ({ url }) => fill(site, new URL(url).host),
      () => {},
    );

  async function act() {
    if (!isWaiting(table)) return request.open();
    withdrawing = true;
    await withdraw(feed);
    withdrawing = false;
  }

  /** @param {Table} next */
  function draw(next) {
    const [seated, waits] = [isSeated(next), isWaiting(next)];
    lapsed = !seated && !waits && (lapsed || (isWaiting(table) && !withdrawing));
    table = next;
    const inLobby = table.status === "waiting";
    const full = table.seats.filter((seat) => !seat.former).length >= table.max_seats;
    // Somebody outside the guild is offered the way in.
    const shutOut = table.members_only && membership.isOutsider() && !onlyWatches && !seated && !isEmpty(table);
    const mayAsk = table.may_wait || (shutOut && (full || !inLobby));
    request.draw(table, mayAsk || (!seated && table.allowed.includes("join")));

    // The lobby has the code and the list itself.
    element.hidden = !onlyWatches && (isEmpty(table) || (inLobby && !mayAsk && !waits));
    element.toggleAttribute("data-seated", seated);
    code.hidden = inLobby || isEmpty(table) || !table.code;
    const shown = code.hidden ? "" : table.code;
    if (digits.textContent !== shown) fill(digits, shown);
    if (listed !== JSON.stringify(table.waiting)) fill(waiting, whoWaits(table));
    listed = JSON.stringify(table.waiting);
    const words = seated || onlyWatches ? "" : stateOf(table, mayAsk, lapsed);
    if (state.textContent !== words) fill(state, words);
    const label = waits ? "Withdraw" : "Ask for a seat";
    if (action.textContent !== label) fill(action, label);
    action.classList.toggle("gold", !waits);
    action.hidden = seated || !(waits || mayAsk);
    otherView.hidden = seated || waits;
  }

  draw(table);
  return { element, draw, ask: () => !element.hidden && !action.hidden && !isWaiting(table) && request.open() };
}

/** @param {Table} table */
function whoWaits({ waiting }) {
  const names = waiting.slice(0, NAMED).flatMap(({ name }, at) => [at > 0 && ", ", playerName(name)]);
  return waiting.length ? ["Waiting: ", ...names, waiting.length > NAMED && ` +${waiting.length - NAMED}`] : [];
}

/** @type {(table: Table, mayAsk: boolean, lapsed: boolean) => string} */
function stateOf(table, mayAsk, lapsed) {
  const { seats, waiting, removed, max_seats } = table;
  const ahead = waiting.findIndex(({ you }) => you);
  const room = max_seats - seats.filter((seat) => !seat.left).length;
  if (ahead >= room) return `You are ${ordinal(ahead - room + 1)} in line for a free seat.`;
  if (ahead >= 0) return "You are on the list for the next game.";
  if (removed.some(({ you }) => you)) return "You may only watch.";
  if (!mayAsk) return "The list for a seat is full.";
  if (lapsed) return "Your request lapsed while you were away.";
  if (seats.some((seat) => seat.you && wasAway(table, seat)))
    return "Put out for being away. Ask, and play the next game.";
  if (room <= 0) return "Every seat is taken for now.";
  return table.status === "playing" ? "Watch this game, and play the next." : "You can play the next game.";
}
