/** A guild's invitation link, to copy or share. */

import { copyLink, shareLink } from "../components/clipboard.js";
import { note, panel } from "../components/report.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

/**
 * @param {import("api").Guild} guild
 * @param {...import("../shell/dom.js").Child} more
 */
export function invitePanel({ invite, invite_url }, ...more) {
  const url = invite_url ?? `${location.origin}/#/invite/${invite}`;
  const link = h("input", { class: "field", readonly: true, value: url, "aria-label": "The invitation link" });
  link.addEventListener("focus", () => link.select());
  const [copy, share] = [() => copyLink(url), () => shareLink(url)];
  return panel(
    "Invite friends",
    note("Anybody who has this link can sign in and join."),
    link,
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "button gold", onclick: copy }, "Copy link"),
      "share" in navigator && h("button", { class: "button", onclick: share }, icon("share"), "Share"),
    ),
    ...more,
  );
}
