/** #/friends/:game: choose a game and its stakes, and open a table. */

import { forAPlayer, withoutSeparators } from "../components/typed.js";
import { GAMES, gameName, gameOf } from "../games/registry.js";
import { Problem, post, randomId } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { notifyFailure } from "../shell/notices.js";
import { go } from "../shell/router.js";
import { readLocal } from "../shell/storage.js";
import { choice, createOwnName, form, labelled } from "./fields.js";
import { guildChoice } from "./for-guild.js";
import { tablePage, unknownGame } from "./layout.js";
import { isSolo, lastPlayed, openTables } from "./saved.js";
import { tableStyles } from "./styles.js";

/** @import { Game } from "../games/contract.js" */

export const styles = tableStyles;

const WAYS_BACK = 3;
const NEXT = "Next: send the link, share this device, or add bots. Nobody needs an account.";
const NEXT_FOR_MEMBERS = "Next: send the link, or let members join from the guild's page.";

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params, query, signal }) {
  const kinds = GAMES.filter((each, at) => GAMES.findIndex(({ game }) => game === each.game) === at);
  if (params.game && !kinds.some(({ game }) => game === params.game)) return unknownGame();
  const likelyGuilds = [query.get("guild"), lastPlayed().guild, readLocal("guild").id];
  const [guild, open, links] = await Promise.all([
    guildChoice(likelyGuilds),
    openTables(signal),
    Promise.all(kinds.map((kind) => kind.links())),
  ]);
  // A seat that was taken on another device says what was played, if this browser cannot.
  const last = gameOf({ game: "", format: null, ...lastPlayed() }) ?? open.map(gameOf).find(Boolean) ?? GAMES[0];
  const formAround = createShared(guild, signal);
  const tabs = kinds.map((kind, at) => ({
    game: kind.game,
    links: links[at],
    terms: createTerms(last.game === kind.game ? last : kind),
  }));
  const waysBack = open
    .slice(0, WAYS_BACK)
    .map((kept) =>
      h(
        "a",
        { class: "button", href: `#/t/${kept.id}` },
        isSolo(kept) ? "Back to your game with bots" : `Back to your ${gameName(kept)} table`,
      ),
    );
  const element = h("div");

  /**
   * The tabs change in place, around the same fields, so that nothing typed or chosen is lost.
   * @param {string} asked
   */
  function draw(asked) {
    const { terms, links } = tabs.find(({ game }) => game === asked) ?? tabs[0];
    const ways = kinds.map(({ game, name }) =>
      h("a", { href: `#/friends/${game}`, "aria-current": game === asked && "page", onclick: turnTo(game) }, name),
    );
    fill(
      element,
      tablePage(
        terms.picked(),
        "New table",
        h("nav", { class: "segments", "aria-label": "Game" }, ways),
        waysBack,
        h("section", { class: "panel" }, terms.lead, formAround(terms)),
        links.length > 0 && h("div", { class: "table-links" }, links),
      ),
    );
    return ways.find((way) => way.hasAttribute("aria-current"));
  }

  const turnTo = (/** @type {string} */ game) => (/** @type {Event} */ event) => {
    event.preventDefault();
    history.replaceState(null, "", `#/friends/${game}${guild.id() ? `?guild=${guild.id()}` : ""}`);
    draw(game)?.focus();
  };

  draw(params.game ?? last.game);
  return element;
}

/**
 * One game's part of the form: its formats and their numbers.
 * @param {Game} picked the format to start on
 */
function createTerms(picked) {
  const formats = GAMES.filter(({ game }) => game === picked.game);
  /** @type {Record<string, HTMLInputElement>} by name, so that what was typed outlasts a change of format */
  const inputs = {};
  const stakes = h("div", { class: "side-by-side" });
  const pitch = h("p", { class: "faded", role: "status" });
  const format = choice("Format", Object.fromEntries(formats.map(({ format, title }) => [format, title])), (value) => {
    picked = formats.find((each) => each.format === value) ?? picked;
    draw();
  });
  format.value = picked.format ?? "";

  function draw() {
    fill(pitch, picked.pitch);
    for (const field of picked.fields) inputs[field.name] ??= numberField(field);
    fill(
      stakes,
      picked.fields.map(({ name, label }) => labelled(label, inputs[name])),
    );
  }

  draw();
  return {
    lead: formats.length === 1 && h("p", {}, picked.pitch),
    fields: formats.length > 1 ? [format.element, pitch, stakes] : [stakes],
    picked: () => picked,
    numbers: () => Object.fromEntries(picked.fields.map(({ name }) => [name, typed(inputs[name])])),
  };
}

/**
 * The part of the form that every game has, and its sending. Gives a function that puts it around a game's own.
 * @param {Awaited<ReturnType<typeof guildChoice>>} guild
 * @param {AbortSignal} signal
 */
function createShared(guild, signal) {
  const name = createOwnName();
  const seconds = choice("Time for a turn", { 15: "15 s", 30: "30 s", 60: "1 min", 180: "3 min" });
  seconds.value = "30";
  const fault = h("p", { class: "error", role: "alert" });
  const next = h("p", { class: "faded" });
  let sending = false;
  guild.element.addEventListener("change", followGuild);
  followGuild();

  function followGuild() {
    name.suggest(Boolean(guild.id()));
    fill(next, guild.id() && !guild.guests() ? NEXT_FOR_MEMBERS : NEXT);
  }

  /** @param {ReturnType<typeof createTerms>} terms */
  async function open(terms) {
    if (sending) return;
    sending = true;
    const picked = terms.picked();
    const game = { game: picked.game, format: picked.format ?? undefined, ...terms.numbers() };
    const body = { ...game, name: name.take(), turn_seconds: seconds.value, request_id: randomId() };
    try {
      const table = await post("/tables", { ...body, guild: guild.id(), guests: guild.guests() }, { signal });
      go(`#/t/${table.id}`, { fetched: table });
    } catch (error) {
      sending = false;
      if (!(error instanceof Problem)) return notifyFailure(error);
      fill(fault, forAPlayer(picked.words.refused(error.message)));
    }
  }

  return (/** @type {ReturnType<typeof createTerms>} */ terms) => {
    fill(fault);
    guild.draw(terms.picked());
    return form(
      () => open(terms),
      labelled("Your name", name.field),
      terms.fields,
      seconds.element,
      guild.element,
      fault,
      h("button", { class: "button gold" }, "Open the table"),
      next,
    );
  };
}

/** @param {import("../games/contract.js").Field} field */
const numberField = ({ value, placeholder }) =>
  h("input", {
    class: "field",
    inputmode: "numeric",
    autocomplete: "off",
    required: value !== undefined,
    value,
    placeholder,
  });

/** @param {HTMLInputElement} field */
const typed = ({ value, required }) => (required ? withoutSeparators(value) : withoutSeparators(value).trim() || null);
