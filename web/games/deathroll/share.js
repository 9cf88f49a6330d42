/** A finished game as text for Discord: the places, the totals, and the payments or the way to the ledger. */

import { sendText } from "../../components/share.js";
import { figure, signed } from "../../shell/format.js";
import { ledgerAddress } from "../../tables/for-guild.js";
import { ordinal } from "../../tables/seats.js";

/** @import { Table } from "api" */
/** @import { Game } from "../contract.js" */

const LONGEST_MESSAGE = 2000;
const MEDALS = ["🏆", "🥈", "🥉"];
const ZERO_WIDTH_SPACE = "\u200b";

export const AT_THE_TABLE = "💰 The payments are at the table";

/**
 * The lines of a result, from the fullest telling to one that is sure to fit.
 * @callback Tellings
 * @param {Table} table
 * @param {{ title: string, names: string[], owed: string[] }} parts `names` are by seat, and safe to send. `owed` is
 *   the settling up, or nothing where the ledger has it
 * @returns {string[][]}
 */

/** @type {(game: Game, table: Table, tellings?: Tellings) => unknown} */
export const shareResult = (game, table, tellings) =>
  sendText(resultText(game, table, `${location.origin}/#/t/${table.id}`, tellings));

/**
 * The fullest telling that fits one message. No line starts with a name, or with anything that is Markdown.
 * @param {Game} format
 * @param {Table} table
 * @param {string} link
 * @param {Tellings} [tellings]
 */
export function resultText(format, table, link, tellings = byPlaces) {
  const { wager, seats, max_seats, debts, guild, counted } = table;
  const names = seats.map(({ name }) => asText(name));
  const payments = [...new Set(debts.map(({ to }) => to))].map((payee) => {
    const payers = debts
      .filter(({ to }) => to === payee)
      .map(({ from, gold }) => `${figure(gold)} from ${names[from]}`);
    return `💰 ${names[payee]} gets ${payers.join(", ")}`;
  });
  const players = seats.filter(({ former }) => !former).length;
  const game = max_seats > 2 ? `${format.title} of ${players}` : format.title;
  const title = `🎲 Deathroll · ${game} for ${figure(wager)} gold`;
  const ledger = counted
    ? `📒 In the guild's ledger: ${location.origin}/${ledgerAddress(table)}`
    : "📒 Not in the guild's ledger";
  const owed = counted ? [] : payments.length ? payments : ["💰 Everybody is even"];
  const texts = tellings(table, { title, names, owed }).map((lines) =>
    [...lines, ...(guild ? [ledger] : []), link].join("\n"),
  );
  return texts.find((text) => text.length <= LONGEST_MESSAGE) ?? texts[texts.length - 1];
}

/** @type {Tellings} */
export function byPlaces({ seats, stack, counted, games }, { title, names, owed }) {
  const placed = [...new Set(seats.flatMap(({ place }) => place ?? []))].toSorted((one, other) => one - other);
  const places = placed.map((place) => {
    const sharing = seats.flatMap((seat, at) =>
      seat.place === place ? [`${names[at]} (${signed(seat.chips - stack)})`] : [],
    );
    return `${MEDALS[place - 1] ?? ordinal(place)} ${sharing.join(", ")}`;
  });
  const heading = games > 1 ? `${title} · running totals` : title;
  const podium = [heading, ...places.slice(0, MEDALS.length)];
  return [[heading, ...places, ...owed], [...podium, ...owed], counted ? podium : [...podium, AT_THE_TABLE]];
}

/**
 * A name that Discord shows as typed: no mention, link, emoji code or Markdown, and no say in the text around it.
 * @param {string} name
 */
function asText(name) {
  const plain = name
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/[\\*_~`|<>[\]]/g, "\\$&")
    .replace(/[@#:<]|\.(?=\w)/g, `$&${ZERO_WIDTH_SPACE}`);
  return /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/.test(plain) ? `\u2068${plain}\u2069` : plain;
}
