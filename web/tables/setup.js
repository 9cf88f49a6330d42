/** #/friends and #/deuces: choose a game and its stakes, and open a table. */

import { Problem, post, randomId } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { GAME_NAMES } from "../shell/format.js";
import { notifyFailure } from "../shell/notices.js";
import { openCards } from "./deuces/cards.js";
import { openHowToPlay } from "./deuces/how-to-play.js";
import { choice, form, labelled, nameField } from "./fields.js";
import { room } from "./furniture.js";
import { goToTable, keepName, lastName, openTables } from "./memory.js";
import { tableStyles } from "./styles.js";

/** @typedef {import("./types.js").Table["game"]} Game */

export const styles = tableStyles;

const PITCHES = {
  deuces: "Street dice for 2 to 12. Two duel, the rest queue, and lost wagers pile up in the bank. Last one in wins.",
  deathroll: "The classic duel, for two. Roll down from the stake in turn. Whoever rolls a 1 pays it.",
};

/** @param {import("../shell/router.js").Visit} visit */
export function show({ params, signal }) {
  /** @type {Game} */
  const game = params.game === "deathroll" ? "deathroll" : "deuces";
  const tab = (/** @type {Game} */ each) =>
    h("a", { href: `#/friends/${each}`, "aria-current": each === game && "page" }, GAME_NAMES[each]);
  const waysBack = openTables().map((kept) =>
    h(
      "a",
      { class: "button", href: `#/t/${kept.id}` },
      kept.solo ? "Back to your game with bots" : `Back to your ${GAME_NAMES[kept.game]} table`,
    ),
  );
  return room(
    game,
    "New table",
    h("nav", { class: "segments", "aria-label": "Game" }, tab("deuces"), tab("deathroll")),
    waysBack,
    h("section", { class: "panel" }, h("p", {}, PITCHES[game]), terms(game, signal)),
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
 * @param {AbortSignal} signal
 */
function terms(game, signal) {
  const name = nameField(lastName());
  const [wager, stack] = [game === "deuces" ? 5 : 100, 100].map((value) =>
    h("input", { class: "field", inputmode: "numeric", autocomplete: "off", required: true, value }),
  );
  const seconds = choice("Time for a turn", { 15: "15 s", 30: "30 s", 60: "1 min", 180: "3 min" });
  seconds.value = "30";
  const fault = h("p", { class: "error", role: "alert" });
  let sending = false;

  async function open() {
    if (sending) return;
    sending = true;
    keepName(name.value);
    const stakes = game === "deuces" ? { wager: typed(wager), stack: typed(stack) } : { wager: typed(wager) };
    const body = { game, name: name.value, ...stakes, turn_seconds: seconds.value, request_id: randomId() };
    try {
      goToTable(await post("/tables", body, { signal }));
    } catch (error) {
      sending = false;
      if (!(error instanceof Problem)) return notifyFailure(error);
      const words = error.message.replace(/^`(\w+)`/, "The $1");
      fill(fault, game === "deuces" ? words : words.replace("wager", "stake"));
    }
  }

  const stakes =
    game === "deuces" ? [labelled("Wager", wager), labelled("Chips each", stack)] : [labelled("Stake", wager)];
  return form(
    open,
    labelled("Your name", name),
    h("div", { class: "side-by-side" }, stakes),
    seconds.element,
    fault,
    h("button", { class: "button gold" }, "Open the table"),
    h("p", { class: "faded" }, "Next: send the link, share this device, or add bots. Nobody needs an account."),
  );
}

/**
 * `1,000` and `1 000` are a thousand. Whether it is a number at all is for the server to say.
 * @param {HTMLInputElement} field
 */
const typed = (field) => field.value.normalize("NFKC").replace(/(\d)[,.' ](?=\d{3}\b)/g, "$1");
