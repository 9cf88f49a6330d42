/** `#/guilds`: the player's guilds, and the ways into another. */

import { panel } from "../components/report.js";
import { signInButton } from "../components/sign-in.js";
import { openSession, post, randomId } from "../shell/api.js";
import { h, playerName } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { page } from "../shell/layout.js";
import { destination, linkIn } from "../shell/links.js";
import { go } from "../shell/router.js";
import { oneFieldForm } from "./forms.js";
import { guildStyles } from "./layout.js";

export const styles = guildStyles;

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ signal }) {
  const me = await openSession();
  const request_id = randomId();

  /** @param {string} name */
  async function found(name) {
    const { id } = await post("/guilds", { name, request_id }, { signal });
    go(`#/guilds/${id}`);
  }

  /** @param {string} typed */
  async function follow(typed) {
    const link = linkIn(typed);
    if (!link) return "That is no invitation. Paste the whole link that a member sent you.";
    go(await destination(link, signal));
  }

  const own = me.guilds.map(({ id, name }) =>
    h("a", { class: "button guild-door", href: `#/guilds/${id}` }, playerName(name), icon("next")),
  );
  return page(
    "Guilds",
    own.length > 0 ? panel("Your guilds", own) : pitch(),
    me.player.signed_in
      ? panel("Found a guild", oneFieldForm({ label: "Its name", button: "Found the guild" }, found))
      : signInButton(me, "to found a guild or join one"),
    me.sign_in !== "off" &&
      panel("Invited?", oneFieldForm({ label: "The invitation link", button: "Open it", look: "" }, follow)),
  );
}

export function pitch() {
  /** @type {[Parameters<typeof icon>[0], string][]} */
  const lines = [
    ["friends", "The same Daily, on a private board of your friends, your office or your raid team."],
    ["trophy", "A point for playing and one for each member you beat. Every month has a champion."],
    ["die", "Tables for the guild, and a ledger of who owes whom. It is all play gold."],
  ];
  return h(
    "section",
    { class: "parchment guild-pitch" },
    h("h2", {}, "A board of your own"),
    lines.map(([picture, words]) => h("p", {}, icon(picture), words)),
  );
}
