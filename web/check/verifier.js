/** Recomputes a run from its key. It has its own copy of the rules, to check the server's. */

import { figure } from "../shell/format.js";
import { drawBelow, fromHex, sha256, toHex } from "../shell/hash.js";

/** @import { Duel, Run, Side } from "api" */
/** @typedef {(duel: number, index: number, from: number, loaded: boolean) => Promise<number>} Dice */

const [FIRST_PURSE, LEAST_STAKE, LAST_DUEL, LOADED_FROM] = [100, 10, 15, 10];
const who = (/** @type {Side | null} */ side) => (side ? { player: "the player", grix: "Grix" }[side] : "nobody");

/** The first place at which a run is not what its key and the rules give. */
export class Difference extends Error {
  /**
   * @param {"key" | "rolls" | "purse"} part
   * @param {string} words
   * @param {number} [duel]
   * @param {number} [index] of the roll
   */
  constructor(part, words, duel, index) {
    super(duel ? `Duel ${duel}${index === undefined ? "" : `, roll ${index + 1}`}: ${words}` : words);
    this.part = part;
    this.duel = duel;
    this.index = index;
  }
}

/**
 * @param {Run} run one whose key is out
 * @returns {Promise<Difference | null>}
 */
export async function firstDifference(run) {
  try {
    await checkDuels(run, await diceOf(run));
    return null;
  } catch (error) {
    if (error instanceof Difference) return error;
    throw error;
  }
}

/**
 * @param {Run} run
 * @returns {Promise<Dice>}
 */
async function diceOf({ day, fair: { key, commitment, seed } }) {
  if (!key || !/^[\da-f]{64}$/.test(key)) throw new Difference("key", "The key is not 32 bytes of hex.");
  const bytes = fromHex(key);
  const digest = toHex(await sha256(bytes));
  if (digest !== commitment)
    throw new Difference("key", `The key's SHA-256 is ${digest}, which is not the commitment.`);
  if (day && seed) throw new Difference("rolls", "A daily has no seed, but this one has.");
  return async (duel, index, from, loaded) => {
    const lowest = loaded ? 2 : 1;
    return lowest + (await drawBelow(bytes, `${seed}:${duel}:${index}`, from - lowest + 1));
  };
}

/**
 * @param {Run} run
 * @param {Dice} dice
 */
async function checkDuels(run, dice) {
  let [purse, die] = [FIRST_PURSE, true];
  for (const [place, duel] of run.duels.entries()) {
    const { stake } = duel;
    const number = place + 1;
    const differs = (/** @type {string} */ words) => new Difference("purse", words, number);
    if (duel.number !== number) throw differs(`the run has duel ${duel.number} in its place.`);
    if (number > LAST_DUEL) throw differs(`a run has at most ${LAST_DUEL} duels.`);
    if (!Number.isInteger(stake) || stake < LEAST_STAKE || stake > purse)
      throw differs(`a purse of ${figure(purse)} cannot stake ${figure(stake)}.`);
    const mayWait = number === run.duels.length && run.ending === "abandoned" && !duel.winner;
    const winner = await checkRolls(duel, dice, die, mayWait);
    if (duel.winner !== winner) throw differs(`the run says ${who(duel.winner)} won, but ${who(winner)} did.`);
    purse += winner === "player" ? stake : -stake;
    if ((duel.gold_after ?? purse) !== purse) throw differs(`the purse should hold ${figure(purse)} after it.`);
    die &&= !duel.rolls.some((roll) => roll.loaded);
  }
  checkEnd(run, purse, die);
}

/**
 * @param {Duel} duel
 * @param {Dice} dice
 * @param {boolean} die whether the loaded die is still in the purse
 * @param {boolean} mayWait whether the duel may have been left at the player's roll
 * @returns {Promise<Side | null>} the winner
 */
async function checkRolls({ number, stake, rolls }, dice, die, mayWait) {
  let showing = stake;
  /** @type {Side} */
  let turn = number % 2 ? "player" : "grix";
  for (const [index, { by, from, value, loaded }] of rolls.entries()) {
    const differs = (/** @type {string} */ words) => new Difference("rolls", words, number, index);
    if (showing === 1) throw differs("the duel was already over.");
    if (by !== turn) throw differs(`it was the turn of ${who(turn)}, not of ${who(by)}.`);
    if (from !== showing) throw differs(`the run rolls from ${figure(from)}, but ${figure(showing)} was showing.`);
    if (loaded && !(die && by === "player" && from <= LOADED_FROM))
      throw differs("the loaded die could not come out here.");
    showing = await dice(number, index, from, loaded);
    if (value !== showing) throw differs(`the run shows ${figure(value)}, but the key gives ${figure(showing)}.`);
    turn = by === "player" ? "grix" : "player";
    die &&= !loaded;
  }
  if (showing === 1) return turn;
  if (mayWait && turn === "player") return null;
  throw new Difference("rolls", `it is missing, with ${figure(showing)} still showing.`, number, rolls.length);
}

/**
 * @param {Run} run
 * @param {number} purse
 * @param {boolean} die
 */
function checkEnd({ duels, gold, score, ending, loaded_die, version }, purse, die) {
  const differs = (/** @type {string} */ words) => new Difference("purse", words);
  if (gold !== purse) throw differs(`The duels leave ${figure(purse)} gold, but the run says ${figure(gold)}.`);
  if (score !== purse) throw differs(`The score is not the ${figure(purse)} gold that is left.`);
  const forced = duels.at(-1)?.winner && (purse < LEAST_STAKE ? "bust" : duels.length === LAST_DUEL && "completed");
  if (forced ? ending !== forced : ending !== "cashed_out" && ending !== "abandoned")
    throw differs("The ending does not follow from the duels.");
  if (loaded_die !== die) throw differs(`The rolls leave the loaded die ${die ? "in the purse" : "spent"}.`);
  const ownRolls = duels.flatMap((duel) => duel.rolls).filter((roll) => roll.by === "player");
  const moves = duels.length + ownRolls.length + Number(ending === "cashed_out");
  if (version !== moves) throw differs(`The run counts ${version} moves, but shows ${moves}.`);
}
