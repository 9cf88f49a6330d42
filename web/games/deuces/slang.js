/** The street's words: each one's name, what it means, and its picture as strokes on a 48 by 48 grid. */

const DIE = (/** @type {number} */ x) =>
  `M${x + 4} 14h12a4 4 0 0 1 4 4v12a4 4 0 0 1-4 4h-12a4 4 0 0 1-4-4V18a4 4 0 0 1 4-4z`;
const SIX = (/** @type {number} */ x) => [19, 24, 29].map((y) => `M${x + 6} ${y}h.01m8 0h.01`).join("");
const PILE = "M12 14c0-7 24-7 24 0s-24 7-24 0v20c0 7 24 7 24 0V14M12 21c0 7 24 7 24 0M12 28c0 6 24 6 24 0";

export const SLANG = {
  duel: [
    "Duel",
    "Two players throw against each other, round after round.",
    "M8 8l28 28m-6 2l8-8m-2 6l5 5M40 8L12 36m6 2l-8-8m2 6l-5 5",
  ],
  stack_the_bank: [
    "Stack the Bank",
    "Lose a round, and one wager of yours goes in.",
    "M24 4v16m-6-6l6 6 6-6M11 30c0-7 26-7 26 0s-26 7-26 0v8c0 7 26 7 26 0v-8",
  ],
  bank: ["Bank", "The pile of lost wagers. The duel's winner takes it.", PILE],
  roll_deuces: [
    "Roll Deuces",
    "Six and six. You win the duel, take the bank and bust your opponent.",
    DIE(2) + DIE(26) + SIX(2) + SIX(26),
  ],
  snake_eyes: [
    "Snake Eyes",
    "One and one. You pay two wagers and lose the duel.",
    `${DIE(2)}${DIE(26)}M12 21v6M36 21v6M24 38v4l-3 3m3-3l3 3`,
  ],
  bust: ["Bust", "You cannot pay what is asked, so you are out.", "M8 16h32v22H8zM8 16l24-7v7M18 23l12 9m0-9l-12 9"],
  busted: [
    "Busted",
    "Knocked out of the duel, and most often the game.",
    "M24 6a18 18 0 1 0 .01 0M14 17l6 6m0-6l-6 6m14-6l6 6m0-6l-6 6M17 33c4-4 10-4 14 0",
  ],
  queue: [
    "Queue",
    "Where everybody waits for a duel.",
    "M10 14a4 4 0 1 0 .01 0M24 14a4 4 0 1 0 .01 0M38 14a4 4 0 1 0 .01 0M5 36c0-12 10-12 10 0m4 0c0-12 10-12 10 0m4 0c0-12 10-12 10 0",
  ],
  rotation: [
    "Rotation",
    "The winner stays on. The loser goes to the back.",
    "M9 22a15 15 0 0 1 28-5m1-8v9h-9M39 26a15 15 0 0 1-28 5m-1 8v-9h9",
  ],
  heat_roll: [
    "Heat Roll",
    "A throw with a lot riding on it: a big bank, or somebody's last chips.",
    "M24 4c2 10 13 14 13 26a13 13 0 0 1-26 0c0-5 2-8 5-11 0 4 2 6 4 6-1-8 0-14 4-21zM24 43c-8-3-4-10 0-13 4 3 8 10 0 13",
  ],
  clapped: [
    "Clapped",
    "Beaten flat: by Roll Deuces, or without a win in three rounds or more.",
    "M24 4l4 12 12-7-5 13 10 4-11 4 4 12-11-7-5 10-3-11-12 5 6-11-10-6 12-2-3-11 9 5z",
  ],
  stacked: [
    "Stacked",
    "Richest at the table, with a stack and a half or more.",
    "M8 36L5 14l11 10 8-15 8 15 11-10-3 22zM9 42h30",
  ],
  busted_token: [
    "Busted Token",
    "It marks a player who is out. Second wind spends it.",
    "M24 5a19 19 0 1 0 .01 0M24 11a13 13 0 1 0 .01 0M19 19l10 10m0-10L19 29",
  ],
  slang_card: [
    "Slang Card",
    "One of these. You get each when it first happens to you.",
    "M18 6h18a3 3 0 0 1 3 3v26a3 3 0 0 1-3 3H18a3 3 0 0 1-3-3V9a3 3 0 0 1 3-3zM9 14v26a4 4 0 0 0 4 4h18M27 14l5 8-5 8-5-8z",
  ],
};

/** The house rules, which are picked as cards. */
export const HOUSE_RULES = {
  rounds: [
    "Preset rounds",
    "A duel ends after a set number of rounds, and pays the leader.",
    "M12 12v24m8-24v24m8-24v24m8-24v24M6 32l36-16",
  ],
  deadly_snake_eyes: [
    "Deadly Snake Eyes",
    "Snake Eyes also busts its roller.",
    "M16 42v-7C2 28 8 6 24 6s22 22 8 29v7zM18 21v5m12-5v5M22 37v5m4-5v5",
  ],
  soft_deuces: [
    "Soft Deuces",
    "Roll Deuces only sends you to the back. The wager rises.",
    "M14 36a8 8 0 0 1-1-16 11 11 0 0 1 21-2 9 9 0 0 1 0 18z",
  ],
  rising_wager: [
    "Rising wager",
    "The wager doubles every six duels. Always on with Soft Deuces.",
    "M5 40h10V30h10V20h8L42 9m-9 0h9v9",
  ],
  second_wind: [
    "Second wind",
    "Once, trade your Busted Token for the back of the queue.",
    "M5 19h22a6 6 0 1 0-6-7M5 26h32a6 6 0 1 0-5-9M5 33h22a5 5 0 1 1-5 6",
  ],
};
