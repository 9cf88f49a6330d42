/** A table as the API gives it. /api/openapi.json describes each field. */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} chips
 * @property {boolean} you
 * @property {"careful" | "greedy" | "reckless" | "easy" | "jumpy" | null} bot
 * @property {boolean} host
 * @property {boolean} left
 * @property {number} missed
 * @property {boolean} away
 * @property {boolean} wants_rematch
 * @property {boolean} removed
 * @property {boolean} undecided
 * @property {number | null} person
 * @property {boolean} connected
 * @property {boolean} former
 * @property {string | null} seed
 * @property {number | null} won
 * @property {boolean} busted
 * @property {number | null} place
 * @property {Term[]} cards
 */

/** @typedef {keyof typeof import("../games/deuces/slang.js").SLANG} Term */
/** @typedef {[number, number]} Pair */

/**
 * @typedef {object} Duel
 * @property {number} number
 * @property {Pair} seats
 * @property {number} first
 * @property {number} thrower
 * @property {Pair} wins
 * @property {number | null} leader
 * @property {(Pair | null)[]} throws
 * @property {string | null} verdict
 * @property {number | null} round_winner
 * @property {number | null} offer
 * @property {number | null} next_offer
 */

/**
 * A game of DEUCE$ at one moment.
 * @typedef {object} Scene
 * @property {number[]} chips
 * @property {number} bank
 * @property {number} wager
 * @property {Duel | null} duel
 * @property {number[]} queue
 * @property {number[]} busted
 * @property {number | null} winded
 * @property {number | null} stacked
 * @property {boolean} heat
 */

/** @typedef {{ seat: number, from: number, value: number }} TableRoll */
/** @typedef {{ seats: (number | null)[], winner: number | null, duel: number | null, bye: boolean }} Pairing */

/**
 * A circle or a bracket.
 * @typedef {object} Crowd
 * @property {number[]} order
 * @property {{ seat: number, duel: number, rolls: number, left: boolean }[]} losses
 * @property {Pairing[][] | null} rounds
 * @property {number | null} champion
 */

/**
 * @typedef {object} Friendly
 * @property {number} opener
 * @property {number} showing
 * @property {number} duel
 * @property {TableRoll[]} rolls
 * @property {number} rolls_made
 * @property {number[]} wins
 * @property {number | null} loser
 */

/**
 * @typedef {object} TableEvent
 * @property {number} [version] which the events of one move share
 * @property {string} kind
 * @property {number} [seat]
 * @property {Pair} [dice]
 * @property {number} [amount]
 * @property {string} [reason]
 * @property {Term[]} [terms]
 * @property {"clock" | "host"} [forced]
 * @property {Scene} [deuces]
 * @property {Friendly} [deathroll]
 * @property {number} [duel]
 * @property {number} [index]
 * @property {TableRoll} [roll]
 * @property {number} [turn]
 * @property {number} [place]
 */

/**
 * @typedef {object} Rules
 * @property {"classic" | "party" | null} preset
 * @property {"classic" | "party"} suggested_preset
 * @property {"dice" | "coin" | "previous_winner"} first_roller
 * @property {number} rounds
 * @property {boolean} deadly_snake_eyes
 * @property {boolean} soft_deuces
 * @property {boolean} rising_wager
 * @property {boolean} second_wind
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {"deuces" | "deathroll"} game
 * @property {number} version
 * @property {"waiting" | "playing" | "ended"} status
 * @property {string[]} allowed
 * @property {Seat[]} seats
 * @property {number | null} turn
 * @property {{ starts_at: string, ends_at: string } | null} clock
 * @property {boolean} hosting
 * @property {number} games
 * @property {number} wager
 * @property {number} stack
 * @property {number} max_seats
 * @property {number} free_seats
 * @property {{ id: number, name: string, you: boolean }[]} removed
 * @property {string | null} code
 * @property {string | null} guild
 * @property {string | null} live
 * @property {string | null} host_until
 * @property {number} max_missed
 * @property {string | null} restored_at
 * @property {number} turn_seconds
 * @property {string} expires_at
 * @property {Rules | null} rules
 * @property {Scene | null} deuces
 * @property {Friendly | null} deathroll
 * @property {Crowd | null} crowd
 * @property {"duel" | "circle" | "bracket" | null} format
 * @property {number | null} start
 * @property {{ from: number, to: number, gold: number }[]} debts
 * @property {{ commitment: string, seed: string, key: string | null } | null} fair
 * @property {string | null} next_commitment
 * @property {TableEvent[]} events
 */

export {};
