/** Compares what this browser saw of a game with what its key gives. */

import { count, figure } from "../../shell/format.js";
import { fromHex, sha256, toHex } from "../../shell/hash.js";
import { hadNoOtherSeed, rollsIn } from "./notes.js";

/** @import { Table } from "api" */
/** @import { Proof } from "../../games/contract.js" */
/** @import { Notes } from "./notes.js" */
/** @typedef {[state: "passed" | "failed" | "unchecked" | "doubted", words: string]} Finding only the player can settle a doubt */

/**
 * @param {Proof} proof
 * @param {Table} table one whose key is out
 * @param {Notes} notes
 * @param {string} [linked] the seal that the page's link carried
 * @returns {Promise<Finding[]>}
 */
export async function findingsOn(proof, table, notes, linked) {
  const key = await keyFinding(table, notes, linked);
  if (key[0] === "failed") return [key];
  const game = await proof.replay(table);
  const draw = proof.draw(table);
  const draws = draw ? [draw, notes.order ?? draw] : [];
  const sameDraw = draws.every((order) => String(order) === String(game.order));
  const samePlaces = table.seats.every((seat, at) => seat.place === (game.places.get(at) ?? null));
  const sameGold = [...(game.won ?? [])].every(([seat, gold]) => table.seats[seat].won === gold);
  const what = proof.outcome;
  return [
    key,
    await seedFinding(table, notes),
    rollsFinding(proof, game.rolls, notes),
    sameDraw && samePlaces && sameGold
      ? ["passed", `${what} what the key gives.`]
      : ["failed", `${what} not what the key gives.`],
  ];
}

/** @type {(table: Table, notes: Notes, linked?: string) => Promise<Finding>} */
async function keyFinding({ fair }, { commitment, beforehand }, linked) {
  const digest = toHex(await sha256(fromHex(fair?.key ?? "")));
  if (digest !== fair?.commitment) return ["failed", "The key does not fit the table's seal."];
  if (commitment && digest !== commitment) return ["failed", "The seal is not the one that this browser was shown."];
  if (linked && digest !== linked) return ["failed", "The seal is not the one in the link that you opened."];
  if (linked && !beforehand)
    return ["unchecked", "The key fits the seal in your link. That is proof if you had the link before the start."];
  return beforehand
    ? ["passed", "The key fits the seal that this browser saw before the start."]
    : ["unchecked", "The key fits the seal, but this browser did not see the seal before the start."];
}

/** @type {(table: Table, notes: Notes) => Promise<Finding>} */
async function seedFinding({ fair, seats }, notes) {
  const { seed, sent, swapped, gameSeed } = notes;
  const playing = seats.filter((seat) => !seat.former);
  const joined = new TextEncoder().encode(playing.map((seat) => seat.seed).join(":"));
  if (toHex(await sha256(joined)) !== fair?.seed)
    return ["failed", "The game's seed is not made of the players' seeds."];
  if (gameSeed && gameSeed !== fair?.seed) return ["failed", "The seed is not the one that the game began with."];
  if (playing.some((seat) => seat.seed === seed)) return ["passed", "This browser's seed went into the dice."];
  const missing = "This browser sent a seed, and the table has another in its place.";
  if (swapped) return ["failed", missing];
  if (!sent || !playing.some((seat) => seat.you))
    return ["unchecked", "The dice have every player's seed, but this browser has no note that one was its own."];
  if (await hadNoOtherSeed(notes)) return ["failed", missing];
  return [
    "doubted",
    "This browser's seed was replaced before the start. That is in order if you also joined or asked for this game from somewhere else, such as another device. If you did not, the server changed it.",
  ];
}

/** @type {(proof: Proof, rolls: Map<string, import("api").FriendlyRoll>, notes: Notes) => Finding} */
function rollsFinding({ nameOfRoll }, rolls, notes) {
  const shown = rollsIn(notes);
  for (const { duel, index, roll } of shown) {
    const [given, place] = [rolls.get(`${duel} ${index}`), nameOfRoll(duel, index)];
    if (!given) return ["failed", `${place}: the key gives no such roll.`];
    if (given.value !== roll.value)
      return ["failed", `${place}: the table showed ${figure(roll.value)}, but the key gives ${figure(given.value)}.`];
    if (given.seat !== roll.seat || given.from !== roll.from)
      return ["failed", `${place}: by the key it was somebody else's, or from another number.`];
  }
  const share = shown.length === rolls.size ? "That is the whole game." : `The game had ${figure(rolls.size)}.`;
  return shown.length
    ? ["passed", `This browser saw ${count(shown.length, "roll")}, each as the key gives it. ${share}`]
    : ["unchecked", "This browser saw no rolls."];
}
