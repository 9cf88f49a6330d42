/** Opening a table for a guild, and telling everybody at one who may sit and whether its games count. */

import { signInButton } from "../components/sign-in.js";
import { openSession } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { fill, h, playerName } from "../shell/dom.js";
import { onWake } from "../shell/time.js";
import { labelled } from "./fields.js";

/** @import { Me, Table } from "api" */
/** @import { Game } from "../games/contract.js" */
/** @import { Feed } from "./feed.js" */

/** @param {Table} table */
export const ledgerAddress = ({ guild }) => `#/guilds/${guild}/ledger`;

/**
 * The form's choice of guild, and of guests. Somebody who is in no guild is not asked.
 * @param {unknown[]} likely ids of guilds, the likeliest first. Failing those it starts on the player's first.
 */
export async function guildChoice(likely) {
  const { guilds } = await openSession();
  const asked = likely.find((wanted) => guilds.some(({ id }) => id === wanted)) ?? guilds[0]?.id;
  const select = h(
    "select",
    { class: "field" },
    h("option", { value: "" }, "No guild"),
    guilds.map(({ id, name }) => h("option", { value: id, selected: id === asked }, name)),
  );
  const guests = h("input", { type: "checkbox", role: "switch" });
  const toggle = h("label", { class: "toggle" }, "Open to guests", guests);
  const follows = h("p", { class: "faded", role: "status" });
  const element = h("div", { class: "guild-choice", hidden: !guilds.length, onchange: () => draw() });
  /** @type {Game | undefined} */
  let game;
  fill(element, labelled("For a guild", select), toggle, follows);

  /** @param {Game} [next] the one that the form is now on */
  function draw(next) {
    game = next ?? game;
    const { inLedger, name } = game ?? {};
    const who = guests.checked
      ? "Anybody with the link may sit."
      : `Only members sit, one seat each, so there is no shared device${inLedger ? " and no bot" : ""}.`;
    const games = guests.checked ? "No game goes in the ledger." : "Every game goes in the ledger.";
    toggle.hidden = !select.value;
    if (select.value) fill(follows, who, " ", inLedger ? games : `${name} is not in the ledger.`);
    else fill(follows, inLedger && "Without a guild, no game goes in a ledger.");
  }

  return { element, draw, id: () => select.value || undefined, guests: () => guests.checked };
}

/**
 * Follows whether the player is in the table's guild, which a push cannot say. They may join it in another tab.
 * @param {Table} table
 * @param {AbortSignal} signal
 * @param {() => void} changed
 */
export function followMembership({ guild: id }, signal, changed) {
  /** @type {Me | undefined} */
  let me;

  async function refresh() {
    if (!id) return;
    me = await openSession().catch(() => me);
    if (!signal.aborted) changed();
  }

  refresh();
  onWake(signal, refresh);
  const guild = () => me?.guilds.find((each) => each.id === id);
  return { refresh, me: () => me, guild, isOutsider: () => Boolean(me && !guild()) };
}

/** @typedef {ReturnType<typeof followMembership>} Membership */

/**
 * Whether the game counts. Only a member is given the link, and not beside Roll, where a slip would leave the game.
 * @param {Game} game
 * @param {Table} table
 * @param {Membership} membership
 */
function ledgerWords({ inLedger, name }, table, membership) {
  if (!inLedger) return [`${name} is not in the guild's ledger.`];
  if (!table.counted) return ["Open to guests, so not in the guild's ledger."];
  if (table.status === "ended" && table.seats.every(({ won }) => !won)) return ["Nothing goes in the guild's ledger."];
  const words = "the guild's ledger";
  const ledger =
    membership.guild() && table.status !== "playing" ? h("a", { href: ledgerAddress(table) }, words) : words;
  return [table.status === "ended" ? "This game is in " : "This game goes in ", ledger, "."];
}

/**
 * Redraws only what has changed, so that a link keeps the focus.
 * @param {HTMLElement} element
 * @param {(import("../shell/dom.js").Child | import("../shell/dom.js").Child[])[]} parts
 */
function update(element, ...parts) {
  const next = h("div", {}, ...parts);
  if (next.innerHTML !== element.innerHTML) fill(element, [...next.childNodes]);
  element.hidden = !element.hasChildNodes();
}

/**
 * For a game or its result. `pointer` takes the place of a list of payments, which could contradict the ledger.
 * @param {Game} game
 * @param {Table} first
 * @param {AbortSignal} signal
 */
export function createLedgerNote(game, first, signal) {
  const element = h("p", { class: "faded ledger-note" });
  const pointer = h("div", { class: "table-form" });
  let table = first;
  const membership = followMembership(first, signal, () => draw(table));

  /** @param {Table} next */
  function draw(next) {
    table = next;
    update(element, table.guild !== null && ledgerWords(game, table, membership));
    update(
      pointer,
      table.counted && [
        h("p", {}, "The guild's ledger says who owes whom, with its other games and payments."),
        membership.guild() && h("a", { class: "button", href: ledgerAddress(table) }, "Open the ledger"),
      ],
    );
  }

  draw(first);
  return { element, pointer, draw };
}

/**
 * For the lobby: whose table it is, the way in for somebody who is shut out, and the host's way to let guests in.
 * Those outside the guild are not told its name.
 * @param {Feed} feed
 * @param {Membership} membership
 */
export function createGuildParts(feed, membership) {
  const note = h("p", { class: "faded" });
  const wayIn = h("div", { class: "table-form way-in" });
  const guests = h("button", { class: "button", onclick: openToGuests }, "Open to guests");

  async function openToGuests() {
    const cost = feed.game.inLedger ? ", and no game at this table will go in the guild's ledger" : "";
    const words = `Anybody with the link may then sit${cost}. This cannot be undone.`;
    if (await ask({ title: "Open the table to guests?", words, yes: "Open it" })) await feed.request("open-to-guests");
  }

  /**
   * @param {Table} table
   * @param {boolean} offer whether there is a seat that only membership keeps from the player
   */
  function draw(table, offer) {
    const [me, guild] = [membership.me(), membership.guild()];
    const link = guild && h("a", { href: `#/guilds/${guild.id}` }, playerName(guild.name));
    const whose = link ? ["A table of ", link] : ["A guild's table"];
    const who = table.members_only ? ", for members only. " : ". ";
    update(note, table.guild !== null && [...whose, who, ...ledgerWords(feed.game, table, membership)]);
    update(
      wayIn,
      offer &&
        me &&
        (me.player.signed_in || me.sign_in === "off"
          ? h("p", {}, "To take a seat, ask a member for the guild's invitation link.")
          : signInButton(me, "A member? You come straight back")),
    );
    guests.hidden = !(table.hosting && table.members_only && table.games === 0);
  }

  return { note, wayIn, guests, draw };
}
