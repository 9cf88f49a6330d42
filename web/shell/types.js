/** The API's replies, as far as the page reads them. Only the type checker loads this file. */

/**
 * @typedef {object} Me
 * @property {{ id: string, name: string | null, avatar_url: string | null, signed_in: boolean }} player
 * @property {string | null} open_run
 * @property {Daily} daily
 * @property {{ week: number | null, all_time: number | null }} best
 * @property {"discord" | "stand_in" | "off"} sign_in
 * @property {string | null} discord_install_url
 * @property {string} week
 * @property {number} runs_left
 * @property {{ id: string, name: string }[]} guilds
 * @property {string | null} scout
 */

/**
 * @typedef {object} Daily
 * @property {string} day
 * @property {number} number
 * @property {boolean} played
 * @property {string | null} run_id
 * @property {number | null} score
 * @property {string} next_at
 * @property {number} streak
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
 * @property {number | null} par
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
 * @property {string | null} share_text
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

/** @typedef {{ rank: number, exact: boolean, score: number, runs: number | null, listed: boolean, tag: string, run_id: string | null }} Standing */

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
 * @property {number} worth_saved
 * @property {number} later_stake
 * @property {"use" | "keep"} run_advice
 */

/**
 * @typedef {object} Review
 * @property {string | null} played_by
 * @property {Step[]} rolls
 * @property {Step | null} luckiest
 * @property {Step | null} cruellest
 * @property {number} luck
 * @property {number | null} choices
 * @property {{ used: Moment | null, best: Moment | null, moments: Moment[] }} die
 * @property {Duel[] | null} unplayed
 */

/** @typedef {{ min: number, max: number, count: number }} Band */
/** @typedef {{ since: string, runs: number, choices: number, luck: number, dailies: number, at_par: number }} Form */

/**
 * @typedef {object} Day
 * @property {string} day
 * @property {number} number
 * @property {string} closes_at
 * @property {string} commitment
 * @property {string | null} key
 * @property {number | null} par
 * @property {string | null} par_run_id
 */

/**
 * @typedef {object} PlayerRecord
 * @property {number} streak
 * @property {string | null} streak_from
 * @property {number} best_streak
 * @property {{ duels_won: number, duels_lost: number, gold_won: number, gold_lost: number }} grix
 * @property {{ runs: number, bands: Band[] }} daily
 * @property {{ runs: number, bands: Band[] }} endless
 * @property {number | null} mean_score
 * @property {Form | null} form
 */

/**
 * @typedef {object} PastRun
 * @property {string} id
 * @property {number | null} day_number
 * @property {string | null} day
 * @property {string} ended_at
 * @property {NonNullable<Run["ending"]>} ending
 * @property {number} score
 * @property {number} duels_won
 * @property {number} duels_lost
 * @property {boolean} kept
 * @property {boolean} second_try
 */

export {};
