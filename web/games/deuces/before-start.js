/** What DEUCE$ adds to the form for a new table, and to the lobby. */

import { h } from "../../shell/dom.js";
import { notify } from "../../shell/notices.js";
import { openCards } from "./cards.js";
import { createHouseRules } from "./house-rules.js";
import { openHowToPlay } from "./how-to-play.js";

/** @param {import("../../tables/feed.js").Feed} [feed] */
const howToPlay = (feed) => h("button", { class: "link", onclick: () => openHowToPlay(feed) }, "How to play");

export const setupLinks = () => [
  h("a", { class: "link", href: "#/deuces/bots" }, "Play bots now"),
  howToPlay(),
  h("button", { class: "link", onclick: () => openCards() }, "Slang Cards"),
];

/** @type {NonNullable<import("../contract.js").Play["lobby"]>} */
export function lobbyParts(feed, start) {
  const rules = createHouseRules((changes) => feed.request("rules", changes));
  const advice = h("button", { class: "link advice", onclick: pickParty }, "A crowd! Switch to Party rules");

  async function pickParty() {
    await feed.request("rules", { preset: "party" });
    if (feed.table.rules?.preset !== "party") return;
    notify("Party rules: short duels, Soft Deuces and a rising wager.");
    start.focus();
  }

  return {
    advice,
    panel: rules.element,
    link: howToPlay(feed),
    draw(table) {
      advice.hidden = !table.hosting || table.rules?.suggested_preset !== "party" || table.rules.preset !== "classic";
      rules.show(table);
    },
  };
}
