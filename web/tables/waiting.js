/** Asking for a seat in the next game, staying on the list, and withdrawing. */

import { get, post } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { every, onWake } from "../shell/time.js";
import { createOwnName, form, labelled } from "./fields.js";
import { createGuildParts } from "./for-guild.js";
import { isWaiting } from "./seat-actions.js";
import { takingUp } from "./seats.js";

/** @import { Table } from "api" */
/** @import { Feed } from "./feed.js" */

/** Well inside the ten minutes after which a request lapses. */
const RENEW_EVERY_MS = 180_000;

/**
 * @param {Feed} feed
 * @param {import("./for-guild.js").Membership} membership
 */
export function createRequest(feed, membership) {
  const guild = createGuildParts(feed, membership);
  const name = createOwnName();
  const [terms, leaver] = [h("p"), h("p", { class: "faded" })];
  const fault = h("p", { class: "error", role: "alert" });
  const ask = h("button", { class: "button gold" }, "Put me on the list");
  const fields = form(send, labelled("Your name", name.field), leaver, fault, ask);
  /** @type {HTMLDialogElement | undefined} */
  let dialog;

  async function send() {
    let reason = "";
    await feed.request("wait", { name: name.take() }, (refusal) => {
      reason = refusal;
    });
    fill(fault, reason);
    if (reason) membership.refresh();
  }

  return {
    open() {
      if (dialog?.open) return;
      fill(fault);
      dialog = openDialog("A seat in the next game", terms, guild.note, guild.wayIn, fields);
      // The game may end, or the next begin, while a name is being typed.
      dialog.dataset.stays = "";
      name.field.focus();
    },

    /**
     * @param {Table} table
     * @param {boolean} offered whether there is still anything to ask for
     */
    draw(table, offered) {
      fields.hidden = table.members_only && membership.isOutsider();
      guild.draw({ ...table, status: "waiting" }, fields.hidden);
      name.suggest(table.guild !== null && !membership.isOutsider());
      fill(terms, feed.game.words.terms(table));
      fill(leaver, takingUp(feed.game, table));
      if (!offered) dialog?.close();
    },
  };
}

/** @param {Feed} feed */
export const withdraw = (feed) =>
  feed.move("leave", {}, { holds: isWaiting, tooLate: "You were no longer on the list, so nothing was done." });

/**
 * While the page is in sight.
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function keepPlaceOnList(feed, signal) {
  async function renew() {
    const { id } = feed.table;
    if (!isWaiting(feed.table)) return;
    // A tab that has slept may be wrong, and must not ask anew for somebody whose request has lapsed.
    if (isWaiting(await get(`/tables/${id}`, { signal }))) await post(`/tables/${id}/wait`, {}, { signal });
  }
  const quietly = () => void renew().catch(() => {});
  every(signal, RENEW_EVERY_MS, quietly);
  onWake(signal, quietly);
  quietly();
}
