/** Tells the player of changes at the table that no throw shows: removals, lapsed offers, a new host, their turn. */

import { callPlayer, endCall } from "../shell/attention.js";
import { announce, notify } from "../shell/notices.js";
import { isSeated, isWaiting } from "./seat-actions.js";
import { wasAway } from "./seats.js";

/** @import { Table } from "api" */

/**
 * @param {Table} before
 * @param {Table} after
 */
export function tellChanges(before, after) {
  const news = [restored, removal, lostSeat, putOut, dealtIn, lapsedOffer, newHost, guests]
    .map((tell) => tell(before, after))
    .filter(Boolean);
  if (news.length) notify(news.join(" "));
  for (const { name, you } of after.waiting)
    if (!you && !before.waiting.some((known) => known.name === name)) announce(`${name} waits for a seat.`);
}

/**
 * Calls a hidden tab to its seat, to the start, to its turn and to a rematch. Nobody waits for a player who is alone with bots.
 * @param {import("../games/contract.js").Game} game
 * @param {Table} before
 * @param {Table} after
 */
export function callIfHidden(game, before, after) {
  const { clock, games, status } = after;
  if (!isSeated(after)) return endCall();
  const asked = status === "ended" ? clock && after.allowed.includes("rematch") : after.allowed.includes("join");
  if (clock && game.awaitsYou(after)) {
    // A turn that follows one which the table rolled is called afresh.
    if (before.clock?.ends_at !== clock.ends_at) endCall();
    callPlayer("Your turn");
  } else if (asked) callPlayer(status === "playing" ? "The table is rolling for you" : "Rematch?");
  else if (clock && games > before.games) callPlayer("The game has started");
  else if (dealtIn(before, after)) callPlayer("You have a seat");
  else if (status === "waiting" && before.status === "waiting" && !before.allowed.includes("join")) return;
  else if (status !== "playing" || game.awaitsYou(before)) endCall();
}

/** @typedef {(before: Table, after: Table) => string | false | undefined} Teller */

/** @type {Teller} */
function restored(before, after) {
  if (before.restored_at === after.restored_at) return false;
  const calledOff = before.status === "playing" ? " The game that was on does not count." : "";
  return `The site was restored from a backup, and this table has new dice.${calledOff}`;
}

/** @type {Teller} */
function removal(before, after) {
  const fresh = after.removed.filter(({ id }) => !before.removed.some((known) => known.id === id));
  const rolls = after.status === "playing" ? " The table rolls for that seat until the game ends." : "";
  const own = fresh.find(({ you }) => you);
  if (own && isSeated(after)) return `The host removed a seat on this device.${rolls}`;
  if (own) return `The host removed your seat.${rolls} You can still watch.`;
  // The isolate keeps a name from turning the words after it round.
  if (fresh.length) return `The host removed ${fresh.map(({ name }) => `\u2068${name}\u2069`).join(" and ")}.${rolls}`;
  if (!before.removed.some(({ you }) => you) || after.removed.some(({ you }) => you)) return false;
  return `The host has let you back.${after.may_wait ? " Ask for a seat to play again." : ""}`;
}

/** @type {Teller} */
function lostSeat(before, after) {
  if (!isSeated(before) || isSeated(after) || after.removed.some(({ you }) => you)) return false;
  const undecided = before.seats.some((seat) => seat.you && seat.undecided);
  return undecided && after.games > before.games && "The game started without you, since you had not joined in.";
}

/** @type {Teller} */
function putOut(before, after) {
  const out = after.seats.some((seat) => seat.you && wasAway(after, seat));
  const words = "You were away too long, and are out of this game. Press Ask for a seat to be dealt into the next.";
  return out && isSeated(before) && after.may_wait && words;
}

/** @type {Teller} */
const dealtIn = (before, after) =>
  isWaiting(before) && !isSeated(before) && isSeated(after) && "You have been dealt in.";

/** @type {Teller} */
function lapsedOffer(before, after) {
  const wanted = (/** @type {Table} */ table) => table.seats.some((seat) => seat.wants_rematch);
  if (after.status !== "ended" || after.games !== before.games || !isSeated(after)) return false;
  if (!wanted(before) || wanted(after)) return false;
  const gone = (/** @type {Table} */ table) => table.seats.filter((seat) => seat.left).length;
  return gone(after) > gone(before) ? "The rematch is off." : "The rematch offer has lapsed. Ask again to play on.";
}

/** @type {Teller} */
const newHost = (before, after) =>
  after.status === "waiting" && isSeated(before) && !before.hosting && after.hosting && "You are the host now.";

/** @type {Teller} */
function guests(before, after) {
  if (!before.members_only || after.members_only) return false;
  return `The table is now open to guests${before.counted ? ", so its games stay out of the guild's ledger" : ""}.`;
}
