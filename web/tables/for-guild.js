/** Opening a table for a guild, and telling its members that a table is one of theirs. */

import { openSession } from "../shell/api.js";
import { fill, h, playerName } from "../shell/dom.js";
import { labelled } from "./fields.js";

/**
 * The form's choice of guild. Somebody who is in none is not asked.
 * @param {string | null} asked the id of the guild that the player came from
 */
export async function guildChoice(asked) {
  const { guilds } = await openSession();
  const select = h(
    "select",
    { class: "field" },
    h("option", { value: "" }, "No guild"),
    guilds.map(({ id, name }) => h("option", { value: id, selected: id === asked }, name)),
  );
  return { element: guilds.length > 0 && labelled("For a guild", select), id: () => select.value || undefined };
}

/**
 * A link for members. Others are not told whose table it is.
 * @param {import("../games/contract.js").Game} game
 * @param {import("api").Table} table
 */
export function guildNote({ inLedger }, { guild: id }) {
  const note = h("p", { class: "faded", hidden: true });
  if (id)
    openSession().then(
      ({ guilds }) => {
        const guild = guilds.find((each) => each.id === id);
        if (!guild) return;
        const ledger = inLedger && " Games between members go in its ledger.";
        fill(note, "A table of ", h("a", { href: `#/guilds/${id}` }, playerName(guild.name)), ".", ledger);
        note.hidden = false;
      },
      () => {},
    );
  return note;
}
