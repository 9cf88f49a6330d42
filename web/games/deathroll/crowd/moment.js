/** A circle or a bracket at one moment of the show. The table has the present, and its events lead up to that. */

/** @import { Table } from "api" */

/**
 * @typedef {object} Moment
 * @property {number} duel its number, or 0 before the first
 * @property {number | null} turn
 * @property {number[]} values the duel's rolls that have been seen
 * @property {Map<number, number>} out each place by its seat
 */

/**
 * @param {Table} table
 * @returns {Moment}
 */
export function present({ deathroll, turn, seats }) {
  const out = new Map(seats.flatMap(({ place }, seat) => (place && place > 1 ? [[seat, place]] : [])));
  return { duel: deathroll?.duel ?? 0, turn, values: deathroll?.rolls.map(({ value }) => value) ?? [], out };
}

/**
 * Just before the table's events.
 * @param {Table} table
 * @param {Moment} [shown] what is on screen
 * @returns {Moment}
 */
export function beforeEvents(table, shown) {
  const [{ duel = 0, roll }] = table.events;
  const out = new Map([...(shown?.out ?? []), ...outUntold(table, duel)]);
  const same = shown?.duel === duel;
  return { duel, turn: roll?.seat ?? (same ? shown.turn : null), values: same ? shown.values : [], out };
}

/**
 * @param {Table} table
 * @param {Moment} moment
 * @param {import("api").Event} event
 * @returns {Moment}
 */
export function afterEvent(table, moment, { kind, seat = 0, duel = 0, turn, roll, place = 0 }) {
  const values = duel === moment.duel ? moment.values : [];
  const out = new Map([...moment.out, ...(duel === moment.duel ? [] : outUntold(table, duel))]);
  if (kind === "busted") out.set(seat, place);
  return {
    duel,
    turn: turn ?? null,
    values: roll ? [...values, roll.value] : values,
    out,
  };
}

/**
 * Those who went out before that duel with no event to say so: earlier, or in a part of a long show that was cut.
 * @param {Table} table
 * @param {number} duel
 */
function outUntold(table, duel) {
  const told = table.events.flatMap(({ kind, seat }) => (kind === "busted" ? [seat] : []));
  const early = (table.crowd?.losses ?? []).flatMap((loss) => (loss.duel < duel ? [loss.seat] : []));
  return [...present(table).out].filter(([seat]) => early.includes(seat) && !told.includes(seat));
}
