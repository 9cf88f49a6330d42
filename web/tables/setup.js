/** #/friends/:game: choose a game and its stakes, and open a table. */

import { forAPlayer, withoutSeparators } from "../components/typed.js";
import { GAMES, gameName } from "../games/registry.js";
import { Problem, post, randomId } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { notifyFailure } from "../shell/notices.js";
import { choice, createOwnName, form, labelled } from "./fields.js";
import { guildChoice } from "./for-guild.js";
import { tablePage, unknownGame } from "./layout.js";
import { goToTable, isSolo, openTables } from "./saved.js";
import { tableStyles } from "./styles.js";

/** @import { Game } from "../games/contract.js" */

export const styles = tableStyles;

const WAYS_BACK = 3;
const NEXT = "Next: send the link, share this device, or add bots. Nobody needs an account.";
const NEXT_FOR_MEMBERS = "Next: send the link, or let members join from the guild's page.";

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params, query, signal }) {
  const asked = params.game ?? GAMES[0].game;
  const formats = GAMES.filter(({ game }) => game === asked);
  if (!formats.length) return unknownGame();
  const [guild, links] = await Promise.all([guildChoice(formats[0], query.get("guild")), formats[0].links()]);
  const forGuild = guild.id() ? `?guild=${guild.id()}` : "";
  const tabs = [...new Set(GAMES.map(({ game }) => game))].map((game) =>
    h("a", { href: `#/friends/${game}${forGuild}`, "aria-current": game === asked && "page" }, gameName({ game })),
  );
  const waysBack = (await openTables(signal))
    .slice(0, WAYS_BACK)
    .map((kept) =>
      h(
        "a",
        { class: "button", href: `#/t/${kept.id}` },
        isSolo(kept) ? "Back to your game with bots" : `Back to your ${gameName(kept)} table`,
      ),
    );
  return tablePage(
    formats[0],
    "New table",
    h("nav", { class: "segments", "aria-label": "Game" }, tabs),
    waysBack,
    h(
      "section",
      { class: "panel" },
      formats.length === 1 && h("p", {}, formats[0].pitch),
      terms(formats, guild, signal),
    ),
    links.length > 0 && h("div", { class: "table-links" }, links),
  );
}

/**
 * @param {Game[]} formats those of one game
 * @param {Awaited<ReturnType<typeof guildChoice>>} guild
 * @param {AbortSignal} signal
 */
function terms(formats, guild, signal) {
  let [picked] = formats;
  const name = createOwnName();
  /** @type {Record<string, HTMLInputElement>} by name, so that what was typed outlasts a change of format */
  const inputs = {};
  const stakes = h("div", { class: "side-by-side" });
  const pitch = h("p", { class: "faded", role: "status" });
  const format = choice("Format", Object.fromEntries(formats.map(({ format, title }) => [format, title])), pick);
  format.value = picked.format ?? "";
  pick(picked.format);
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

  /** @param {string | null} value */
  function pick(value) {
    picked = formats.find(({ format }) => format === value) ?? picked;
    fill(pitch, picked.pitch);
    for (const field of picked.fields) inputs[field.name] ??= numberField(field);
    fill(
      stakes,
      picked.fields.map(({ name, label }) => labelled(label, inputs[name])),
    );
  }

  async function open() {
    if (sending) return;
    sending = true;
    const numbers = Object.fromEntries(picked.fields.map(({ name }) => [name, typed(inputs[name])]));
    const game = { game: picked.game, format: picked.format ?? undefined };
    const body = { ...game, name: name.take(), ...numbers, turn_seconds: seconds.value, request_id: randomId() };
    try {
      goToTable(await post("/tables", { ...body, guild: guild.id(), guests: guild.guests() }, { signal }));
    } catch (error) {
      sending = false;
      if (!(error instanceof Problem)) return notifyFailure(error);
      fill(fault, forAPlayer(picked.words.refused(error.message)));
    }
  }

  return form(
    open,
    labelled("Your name", name.field),
    formats.length > 1 && [format.element, pitch],
    stakes,
    seconds.element,
    guild.element,
    fault,
    h("button", { class: "button gold" }, "Open the table"),
    next,
  );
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
