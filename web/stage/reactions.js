/** How Grix takes things. Every reaction is to what has already been shown, so his face can give nothing away. */

/** @typedef {"smug" | "hungry" | "gloating" | "uneasy" | "sweating" | "robbed" | "suspicious" | "sulking"} Mood */
/** @typedef {[mood: Mood, occasion?: import("./lines.js").Occasion]} Reaction */

/**
 * How near the end a number feels: 0 from about 60 up, 1 at 2.
 * @param {number} number
 */
export const tensionAt = (number) => Math.max(0, 1 - Math.log(Math.max(number - 1, 1)) / Math.log(60));

/**
 * @param {number} stake
 * @param {number} left in the purse, with the stake down
 * @returns {Reaction}
 */
export function toStake(stake, left) {
  if (left === 0) return ["hungry", "allIn"];
  return ["smug", stake * 4 < left ? "smallStake" : "stake"];
}

/**
 * @param {import("api").Roll} roll one that did not end the duel
 * @returns {Reaction}
 */
export function toRoll({ by, from, value, loaded }) {
  if (loaded) return ["suspicious", "loaded"];
  if (by === "player" && value <= 3) return ["sweating", "sweating"];
  if (by === "player" && value <= 9) return ["uneasy", "uneasy"];
  if (by === "grix" && from <= 3) return ["hungry", "survived"];
  if (by === "grix" && value <= 9) return ["hungry", value <= 3 ? "cornered" : "closing"];
  if (value * 8 < from) return ["smug", "plunge"];
  return value > from * 0.95 ? ["smug", "crawl"] : ["smug"];
}

/**
 * @param {import("./stage.js").Duel} duel a finished one
 * @returns {Reaction}
 */
export function toVerdict({ winner, stake, gold_after }) {
  const gold = gold_after ?? 0;
  if (winner === "grix") return ["gloating", stake >= gold ? "feasting" : "gloating"];
  return stake * 6 >= gold ? ["robbed", "robbed"] : ["sulking", "sulking"];
}

/**
 * @param {import("api").Run} run an ended one
 * @param {number} gain over the purse that the player sat down with
 * @returns {Reaction}
 */
export function toEnding({ ending, gold }, gain) {
  if (ending === "abandoned") return ["smug", "walkedOff"];
  if (ending === "bust") return ["gloating", "leftBust"];
  if (gain > 0) return [gain * 3 >= gold ? "robbed" : "sulking", "leftRich"];
  return gain === 0 ? ["suspicious", "leftEven"] : ["smug", "leftPoor"];
}
