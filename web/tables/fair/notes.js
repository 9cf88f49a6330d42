/** What this browser saw of each game with sealed dice, kept for checking it afterwards. */

import { randomId, shownPlayer } from "../../shell/api.js";
import { readLocal, writeLocal } from "../../shell/storage.js";

/** @import { Table } from "api" */

/**
 * @typedef {object} Notes
 * @property {string} [commitment] the first that was seen
 * @property {boolean} [beforehand] whether that was before the game began
 * @property {string} [seed] this browser's
 * @property {boolean} [sent] whether the table took the seed. Until the start, another device can replace it
 * @property {string} [sender] the id of the player who sent it
 * @property {boolean} [swapped] whether the very reply to it showed another
 * @property {string} [gameSeed] the game's, as first seen
 * @property {number[]} [order] the draw, as first seen
 * @property {string[]} [rolls] each is "duel index seat from value", so two tellings of one roll are both kept
 * @property {Table} [ended] the table as the game ended
 */

const STORED = "table-games";
const KEPT_GAMES = 8;
const SEEDED_MOVES = ["join", "wait", "start", "rematch", "reopen"];

/**
 * A restore gives the same game another key, so what was noted before it is no evidence.
 * @type {(table: Table, game: number) => string}
 */
const nameOf = ({ id, restored_at }, game) => `${id}:${game}${restored_at ? `:${restored_at}` : ""}`;

/** @type {(table: Table, game: number) => Notes} */
export const notesOn = (table, game) => readLocal(STORED)[nameOf(table, game)] ?? {};

/** @type {(table: Table, game: number, notes: Notes) => void} */
function keep(table, game, notes) {
  const name = nameOf(table, game);
  const others = Object.entries(readLocal(STORED)).filter(([key]) => key !== name);
  writeLocal(STORED, Object.fromEntries([...others, [name, notes]].slice(-KEPT_GAMES)));
}

/**
 * Nothing that was noted earlier is replaced.
 * @param {import("../../games/contract.js").LoadedGame} game
 * @param {Table} table
 */
export function takeNotes({ proof, stateOf }, table) {
  const { games, fair, next_commitment } = table;
  if (!proof || !next_commitment) return;
  // The table holds a latecomer's seed for whichever game first has room.
  const seed = table.waiting.some(({ you }) => you) ? notesOn(table, games).seed : undefined;
  keep(table, games + 1, { commitment: next_commitment, beforehand: true, seed, ...notesOn(table, games + 1) });
  if (!fair || !stateOf(table)) return;
  const rolls = proof
    .rolls(table)
    .flatMap(({ duel, index, roll }) => (roll ? [[duel, index, roll.seat, roll.from, roll.value].join(" ")] : []));
  const notes = notesOn(table, games);
  const ended = fair.key ? { ...table, live: null, events: [] } : undefined;
  const all = [...new Set([...(notes.rolls ?? []), ...rolls])];
  const first = { commitment: fair.commitment, gameSeed: fair.seed, order: proof.draw(table), ended };
  keep(table, games, { ...first, ...notes, rolls: all });
}

/**
 * Sends a move, with this browser's seed for the next game if the move takes one.
 * @param {Table} table as it was last seen
 * @param {string} move
 * @param {(fields: { seed?: string }) => Promise<Table>} send
 */
export async function withSeed(table, move, send) {
  const { games, next_commitment } = table;
  if (!next_commitment || !SEEDED_MOVES.includes(move)) return send({});
  const { seed = randomId(), ...notes } = notesOn(table, games + 1);
  keep(table, games + 1, { ...notes, seed });
  const after = await send({ seed });
  // If a game has started meanwhile, only these two moves can have been what started it.
  const started = after.games === games + 1 && after.status === "playing" && ["start", "rematch"].includes(move);
  if (!started && after.games !== games) return after;
  const showsSeeds = started || (move === "join" && after.status === "waiting");
  const swapped = showsSeeds && !after.seats.some((seat) => seat.seed === seed);
  const sender = (await shownPlayer()).id;
  keep(table, games + 1, { ...notesOn(table, games + 1), seed, sent: true, sender, swapped });
  return after;
}

/**
 * A visitor has no other device, and tabs share a seed unless storage is blocked.
 * @param {Notes} notes
 */
export async function hadNoOtherSeed({ seed = "", sender }) {
  const { id, signed_in } = await shownPlayer();
  try {
    return id === sender && !signed_in && localStorage[`deathroll.${STORED}`].includes(seed);
  } catch {
    return false;
  }
}

/**
 * The rolls that were noted, in the order of play.
 * @param {Notes} notes
 */
export const rollsIn = ({ rolls = [] }) =>
  rolls
    .map((text) => text.split(" ").map(Number))
    .map(([duel, index, seat, from, value]) => ({ duel, index, roll: { seat, from, value } }))
    .toSorted((one, other) => one.duel - other.duel || one.index - other.index);
