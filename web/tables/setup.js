/** #/friends and #/deuces: choose a game and its stakes, and open a table. */

import { forAPlayer, withoutSeparators } from "../components/typed.js";
import { openCards } from "../games/deuces/cards.js";
import { openHowToPlay } from "../games/deuces/how-to-play.js";
import { Problem, post, randomId } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { FORMAT_NAMES, GAME_NAMES } from "../shell/format.js";
import { notifyFailure } from "../shell/notices.js";
import { choice, form, labelled, ownNameField } from "./fields.js";
import { guildChoice } from "./for-guild.js";
import { tablePage } from "./layout.js";
import { goToTable, isSolo, keepName, openTables } from "./saved.js";
import { tableStyles } from "./styles.js";

/** @typedef {import("./types.js").Table["game"]} Game */

export const styles = tableStyles;

const WAYS_BACK = 3;
/** @type {Record<string, string>} */
const PITCHES = {
  deuces: "Street dice for 2 to 12. Two duel, the rest queue, and lost wagers pile up in the bank. Last one in wins.",
  duel: "The classic, for two. Roll from 1 to the last roll, in turn. Whoever rolls a 1 pays.",
  circle: "For 2 to 32. All roll in turn, a 1 puts you out, and the last one in takes every stake.",
  bracket: "A knockout for 2 to 32, one duel at a time. The champion takes every stake.",
};

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params, query, signal }) {
  /** @type {Game} */
  const game = params.game === "deathroll" ? "deathroll" : "deuces";
  const guild = await guildChoice(query.get("guild"));
  const forGuild = guild.id() ? `?guild=${guild.id()}` : "";
  const tab = (/** @type {Game} */ each) =>
    h("a", { href: `#/friends/${each}${forGuild}`, "aria-current": each === game && "page" }, GAME_NAMES[each]);
  const waysBack = (await openTables(signal))
    .slice(0, WAYS_BACK)
    .map((kept) =>
      h(
        "a",
        { class: "button", href: `#/t/${kept.id}` },
        isSolo(kept) ? "Back to your game with bots" : `Back to your ${GAME_NAMES[kept.game]} table`,
      ),
    );
  return tablePage(
    game,
    "New table",
    h("nav", { class: "segments", "aria-label": "Game" }, tab("deuces"), tab("deathroll")),
    waysBack,
    h("section", { class: "panel" }, game === "deuces" && h("p", {}, PITCHES.deuces), terms(game, guild, signal)),
    game === "deuces" &&
      h(
        "div",
        { class: "table-links" },
        h("a", { class: "link", href: "#/deuces/bots" }, "Play bots now"),
        h("button", { class: "link", onclick: () => openHowToPlay() }, "How to play"),
        h("button", { class: "link", onclick: () => openCards() }, "Slang Cards"),
      ),
  );
}

/**
 * @param {Game} game
 * @param {Awaited<ReturnType<typeof guildChoice>>} guild
 * @param {AbortSignal} signal
 */
function terms(game, guild, signal) {
  const name = ownNameField();
  const [wager, stack] = [game === "deuces" ? 5 : 100, 100].map((value) =>
    h("input", { class: "field", inputmode: "numeric", autocomplete: "off", required: true, value }),
  );
  const start = h("input", { class: "field", inputmode: "numeric", autocomplete: "off", placeholder: "The stake" });
  const pitch = h("p", { class: "faded", role: "status" }, PITCHES.duel);
  const format = choice("Format", FORMAT_NAMES, (picked) => fill(pitch, PITCHES[picked]));
  format.value = "duel";
  const seconds = choice("Time for a turn", { 15: "15 s", 30: "30 s", 60: "1 min", 180: "3 min" });
  seconds.value = "30";
  const fault = h("p", { class: "error", role: "alert" });
  let sending = false;

  async function open() {
    if (sending) return;
    sending = true;
    keepName(name.value);
    const own =
      game === "deuces" ? { stack: typed(stack) } : { format: format.value, start: typed(start).trim() || null };
    const stakes = { wager: typed(wager), ...own };
    const body = { game, name: name.value, ...stakes, turn_seconds: seconds.value, request_id: randomId() };
    try {
      goToTable(await post("/tables", { ...body, guild: guild.id() }, { signal }));
    } catch (error) {
      sending = false;
      if (!(error instanceof Problem)) return notifyFailure(error);
      const words = forAPlayer(error.message.replace(/^`start`/, "The starting number").replace(", `start`,", ""));
      fill(fault, game === "deuces" ? words : words.replace("wager", "stake"));
    }
  }

  const stakes =
    game === "deuces"
      ? [labelled("Wager", wager), labelled("Chips each", stack)]
      : [labelled("Stake", wager), labelled("Start from", start)];
  return form(
    open,
    labelled("Your name", name),
    game === "deathroll" && [format.element, pitch],
    h("div", { class: "side-by-side" }, stakes),
    seconds.element,
    guild.element,
    fault,
    h("button", { class: "button gold" }, "Open the table"),
    h("p", { class: "faded" }, "Next: send the link, share this device, or add bots. Nobody needs an account."),
  );
}

/** @param {HTMLInputElement} field */
const typed = (field) => withoutSeparators(field.value);
