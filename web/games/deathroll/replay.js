/** Each format's proof, which plays a game again from its key. It has its own copy of the rules, to check the server's. */

import { drawBelow, fromHex } from "../../shell/hash.js";

/** @import { Table } from "api" */
/** @import { Proof } from "../contract.js" */

const FIRST_COIN = 32;

/** @type {Proof["nameOfRoll"]} */
const nameOfRoll = (duel, index) => `Duel ${duel}, roll ${index + 1}`;

/** @type {Proof} */
export const duelProof = {
  async replay(table) {
    const game = replayer(table);
    return game.finish(await game.tossUp(), game.playCircle);
  },
  rolls: rollsShown,
  draw: () => undefined,
  nameOfRoll,
  outcome: "The winner is",
};

export const circleProof = crowdProof("playCircle");
export const bracketProof = crowdProof("playBracket");

/** @type {(play: "playCircle" | "playBracket") => Proof} */
function crowdProof(play) {
  return {
    async replay(table) {
      const game = replayer(table);
      return game.finish(await game.shuffle(), game[play]);
    },
    rolls: rollsShown,
    draw: ({ crowd }) => crowd?.order,
    nameOfRoll,
    outcome: "The draw and the places are",
  };
}

/** @param {Table} table */
function rollsShown({ deathroll, events }) {
  if (!deathroll) return [];
  const first = deathroll.rolls_made - deathroll.rolls.length;
  return [...events, ...deathroll.rolls.map((roll, at) => ({ duel: deathroll.duel, index: first + at, roll }))];
}

/**
 * Only who left, and when, is taken from the table.
 * @param {Table} table one whose key is out
 */
function replayer(table) {
  const { start, fair, deathroll, crowd } = table;
  if (!fair?.key || !deathroll || !start) throw new Error("The game has not ended.");
  const key = fromHex(fair.key);
  const leftTheDuel = { seat: deathroll.loser ?? 0, duel: 1, rolls: deathroll.rolls_made, left: deathroll.showing > 1 };
  const leaving = (crowd?.losses ?? [leftTheDuel]).filter(({ left }) => left);
  /** @type {Map<string, import("api").FriendlyRoll>} by "duel index" */
  const rolls = new Map();
  /** @type {Map<number, number>} by seat */
  const places = new Map();
  /** @type {number[]} */
  const lost = [];
  let [duel, index, showing] = [0, 0, start];

  /** @type {(duel: number, index: number, from: number) => Promise<number>} */
  const die = async (duel, index, from) => 1 + (await drawBelow(key, `${fair.seed}:${duel}:${index}`, from));
  const coin = async (/** @type {number} */ duel) => (await die(0, FIRST_COIN + duel, 2)) - 1;
  const open = () => {
    [duel, index, showing] = [duel + 1, 0, start];
  };

  /**
   * Rolls round the ring from its head, which it keeps at the seat to roll, until somebody leaves or rolls a 1.
   * @param {number[]} ring
   */
  async function nextLoser(ring) {
    while (leaving[0]?.duel !== duel || leaving[0].rolls !== index) {
      const value = await die(duel, index, showing);
      rolls.set(`${duel} ${index++}`, { seat: ring[0], from: showing, value });
      showing = value;
      if (value === 1) return ring[0];
      ring.push(...ring.splice(0, 1));
    }
    return leaving.splice(0, 1)[0].seat;
  }

  /** @param {number[]} ring */
  async function playCircle(ring) {
    open();
    while (ring.length > 1) {
      const loser = await nextLoser(ring);
      if (!ring.includes(loser)) continue;
      places.set(loser, ring.length);
      if (loser === ring[0] && index) open();
      ring.splice(ring.indexOf(loser), 1);
    }
    return ring[0];
  }

  /** @param {number[]} draw */
  async function playBracket(draw) {
    const size = draw.length;
    const count = 2 ** Math.ceil(Math.log2(draw.length)) / 2;
    const byesAbove = (/** @type {number} */ at) => Math.floor((at * (2 * count - size)) / count);
    let pairs = Array.from({ length: count }, (_, at) => draw.splice(0, 2 - (byesAbove(at + 1) - byesAbove(at))));
    for (;;) {
      /** @type {number[]} */
      const winners = [];
      for (const pair of pairs) winners.push(pair.length === 1 ? pair[0] : await winnerOf(pair, pairs.length + 1));
      if (winners.length === 1) return winners[0];
      pairs = pairs.slice(pairs.length / 2).map(() => winners.splice(0, 2));
    }
  }

  /** @type {(pair: number[], losersPlace: number) => Promise<number>} */
  async function winnerOf(pair, losersPlace) {
    const loser = () => lost.find((seat) => pair.includes(seat));
    if (loser() === undefined) {
      open();
      const ring = (await coin(duel)) ? pair.toReversed() : [...pair];
      while (loser() === undefined) lost.push(await nextLoser(ring));
    }
    const [winner, beaten] = loser() === pair[0] ? pair.toReversed() : pair;
    places.set(beaten, losersPlace);
    return winner;
  }

  return {
    playCircle,
    playBracket,

    async tossUp() {
      // After a tally's first duel the opener alternates, which one game cannot show.
      const opener = deathroll.wins[0] + deathroll.wins[1] === 1 ? await coin(1) : (deathroll.opener ?? 0);
      return [opener, 1 - opener];
    },

    async shuffle() {
      const waiting = table.seats.flatMap((seat, place) => (seat.former ? [] : [place]));
      /** @type {number[]} */
      const order = [];
      while (waiting.length) order.push(...waiting.splice((await die(0, order.length, waiting.length)) - 1, 1));
      return order;
    },

    /** @type {(order: number[], play: (order: number[]) => Promise<number>) => ReturnType<Proof["replay"]>} */
    async finish(order, play) {
      places.set(await play([...order]), 1);
      return { order, rolls, places };
    },
  };
}
