/** The replies that only these screens read. Only the type checker loads this file. */

/** @typedef {import("../shell/types.js").Roll} Roll */

/** @typedef {Roll & { duel: number, index: number, stake: number, before: number, after: number, swing: number }} Step */

/**
 * @typedef {object} Moment
 * @property {number} duel
 * @property {number} index
 * @property {number} stake
 * @property {number} from
 * @property {boolean} in_hand
 * @property {boolean} used
 * @property {number} worth
 * @property {number} worth_kept
 * @property {"use" | "keep"} advice
 */

/**
 * @typedef {object} Review
 * @property {Step[]} rolls
 * @property {Step | null} luckiest
 * @property {Step | null} cruellest
 * @property {number} luck
 * @property {{ used: Moment | null, best: Moment | null, moments: Moment[] }} die
 * @property {import("../shell/types.js").Duel[] | null} unplayed
 */

/** @typedef {{ min: number, max: number, count: number }} Band */
/** @typedef {{ day: string, number: number, closes_at: string, commitment: string, key: string | null }} Day */

/**
 * @typedef {object} PlayerRecord
 * @property {number} streak
 * @property {number} best_streak
 * @property {{ duels_won: number, duels_lost: number, gold_won: number, gold_lost: number }} grix
 * @property {{ runs: number, bands: Band[] }} daily
 * @property {{ runs: number, bands: Band[] }} endless
 */

/**
 * @typedef {object} PastRun
 * @property {string} id
 * @property {number | null} day_number
 * @property {string | null} day
 * @property {string} ended_at
 * @property {NonNullable<import("../shell/types.js").Run["ending"]>} ending
 * @property {number} score
 * @property {number} duels_won
 * @property {number} duels_lost
 * @property {boolean} kept
 */

export {};
