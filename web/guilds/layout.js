/** What a guild's screens share: the frame with its tabs, and the way in which people and months are written. */

import { avatar } from "../components/board-rows.js";
import { signInAddress } from "../components/sign-in.js";
import { openSession } from "../shell/api.js";
import { h, playerName } from "../shell/dom.js";
import { message, topBar } from "../shell/layout.js";
import { readLocal, writeLocal } from "../shell/storage.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { Me, Person } from "api" */
/** @import { ScreenContext } from "../shell/router.js" */
/** @typedef {{ name: string | null, tag?: string }} Named */

export const guildStyles = [
  new URL("../components/board-rows.css", import.meta.url),
  new URL("./guilds.css", import.meta.url),
];

const TABS = { "": "Today", "/boards": "Boards", "/ledger": "Ledger", "/members": "Members" };

/**
 * Makes a screen's `show` for one of a guild's tabs. It is drawn only for a member.
 * @param {keyof typeof TABS} tab
 * @param {(context: ScreenContext, me: Me) => Promise<(Child | Child[])[]>} parts
 * @returns {(context: ScreenContext) => Promise<HTMLElement>}
 */
export const guildTab = (tab, parts) => async (context) => {
  const me = await openSession();
  const guild = me.guilds.find(({ id }) => id === context.params.id);
  if (!guild) return outside(me);
  writeLocal("guild", { ...readLocal("guild"), id: guild.id });
  const tabs = Object.entries(TABS).map(([path, label]) =>
    h("a", { href: `#/guilds/${guild.id}${path}`, "aria-current": path === tab && "page" }, label),
  );
  return h(
    "div",
    { class: "page guild" },
    topBar(playerName(guild.name)),
    h(
      "div",
      { class: "column" },
      h("nav", { class: "segments", "aria-label": "Guild" }, tabs),
      ...(await parts(context, me)),
    ),
  );
};

/** @param {Me} me */
function outside({ player, sign_in }) {
  const words = "A guild is only for its members. To join one, ask a member for its invitation link.";
  const signIn =
    !player.signed_in && sign_in !== "off" && h("a", { class: "button", href: signInAddress() }, "Sign in");
  return message("No such guild", words, signIn);
}

/** The start of the tag tells two hidden names apart. */
export const plainName = (/** @type {Named} */ { name, tag = "" }) => name ?? `Name hidden (${tag.slice(0, 6)})`;

export const nameOf = (/** @type {Named} */ person) =>
  person.name === null ? h("i", {}, plainName(person)) : playerName(person.name);

/** A name inside a sentence that is only text, kept from reordering it. */
export const nameInText = (/** @type {Named} */ named) => `\u2068${plainName(named)}\u2069`;

/**
 * @param {Person} person
 * @param {(string | false)[]} notes
 * @param {...Child} after
 */
export function personRow(person, notes, ...after) {
  const note = notes.filter(Boolean).join(" · ");
  return h(
    "li",
    {},
    avatar(person),
    h("span", { class: "who" }, nameOf(person), note !== "" && h("small", {}, note)),
    after,
  );
}
