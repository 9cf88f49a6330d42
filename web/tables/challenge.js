/** A lobby whose free seat is kept for somebody who was challenged in Discord, as anybody else sees it. */

import { signInButton } from "../components/sign-in.js";
import { openSession } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";

export function createKeptSeat() {
  const element = h("div", { class: "table-form", hidden: true });
  let kept = false;

  async function offerSignIn() {
    const me = await openSession();
    if (me.player.signed_in || me.sign_in === "off") return;
    fill(element, signInButton(me, "Is it for you? You come straight back"));
  }

  /**
   * A challenge shows only as a free seat that is not on offer. A push cannot tell, so what was once seen holds.
   * @param {import("api").Table} table
   * @param {boolean} eligible whether nothing else keeps this player from a seat
   * @returns {boolean} whether the seat is kept
   */
  function draw({ games, seats, removed, allowed, members_only }, eligible) {
    const open = eligible && !games && seats.length === 1 && !removed.some(({ you }) => you);
    // At a members' table, the refusal may be from just before the player joined the guild.
    const now = open && (!allowed.includes("join") || (kept && !members_only));
    if (now && !kept) offerSignIn().catch(() => {});
    kept = now;
    element.hidden = !kept;
    return kept;
  }

  return { element, draw };
}
