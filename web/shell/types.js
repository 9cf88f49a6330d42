/** The API's replies, as far as the page reads them. Only the type checker loads this file. */

/**
 * @typedef {object} Me
 * @property {{ id: string, name: string | null, avatar_url: string | null, signed_in: boolean }} player
 * @property {string | null} open_run
 * @property {Daily} daily
 * @property {{ week: number | null, all_time: number | null }} best
 * @property {"discord" | "stand_in" | "off"} sign_in
 * @property {string} week
 * @property {number} runs_left
 */

/**
 * @typedef {object} Daily
 * @property {string} day
 * @property {number} number
 * @property {boolean} played
 * @property {string | null} run_id
 * @property {number | null} score
 * @property {string} next_at
 */

/** @typedef {"player" | "grix"} Side */
/** @typedef {"stake" | "roll" | "roll-loaded" | "cash-out"} Move */
/** @typedef {{ by: Side, from: number, value: number, loaded: boolean }} Roll */
/** @typedef {{ number: number, stake: number, winner: Side | null, rolls: Roll[], gold_after: number | null }} Duel */
/** @typedef {{ min: number, max: number, proposed: number | null }} Stakes */

/**
 * @typedef {object} Run
 * @property {string} id
 * @property {"daily" | "endless"} mode
 * @property {string | null} day
 * @property {number | null} day_number
 * @property {number} version
 * @property {"open" | "ended"} status
 * @property {"cashed_out" | "completed" | "bust" | "abandoned" | null} ending
 * @property {number | null} score
 * @property {string} started_at
 * @property {string} closes_at
 * @property {string | null} ended_at
 * @property {boolean} yours
 * @property {boolean} ranked
 * @property {number} gold
 * @property {boolean} loaded_die
 * @property {number} max_duels
 * @property {Move[]} allowed
 * @property {Stakes | null} stakes
 * @property {number[]} chips
 * @property {{ roll: number | null, roll_loaded: number | null }} odds
 * @property {Duel[]} duels
 * @property {{ commitment: string, seed: string, key: string | null }} fair
 */

/**
 * @typedef {object} Entry
 * @property {number} rank
 * @property {string | null} name
 * @property {string | null} avatar_url
 * @property {number} score
 * @property {number | null} runs
 * @property {string | null} run_id
 * @property {string} tag
 */

/** @typedef {{ rank: number, exact: boolean, score: number, runs: number | null, listed: boolean, tag: string }} Standing */

export {};
