/** High-low's proof, which plays a game again from its key. It has its own copy of the rules, to check the server's. */

import { drawBelow, fromHex } from "../../../shell/hash.js";

/** @type {import("../../contract.js").Proof} */
export const proof = {
  replay,
  rolls: ({ deathroll, high_low, events }) => [
    ...events,
    ...[deathroll?.rolls ?? [], ...(high_low?.roll_offs ?? [])].flatMap((round, at) =>
      round.map((roll) => ({ duel: at + 1, index: roll.seat, roll })),
    ),
  ],
  draw: () => undefined,
  nameOfRoll: (round, seat) => `Round ${round}, seat ${seat}`,
  outcome: "The places and the gold are",
};

/** @type {import("../../contract.js").Proof["replay"]} */
async function replay({ fair, wager, seats }) {
  if (!fair?.key) throw new Error("The game has not ended.");
  const [key, seed] = [fromHex(fair.key), fair.seed];
  const order = seats.flatMap(({ former }, seat) => (former ? [] : [seat]));
  /** @type {Map<string, import("api").FriendlyRoll>} */
  const rolls = new Map();

  /** @type {(round: number, group: number[]) => Promise<number[]>} */
  const rollAll = (round, group) =>
    Promise.all(
      group.map(async (seat) => {
        const value = 1 + (await drawBelow(key, `${seed}:${round}:${seat}`, wager));
        rolls.set(`${round} ${seat}`, { seat, from: wager, value });
        return value;
      }),
    );

  /** @param {(...values: number[]) => number} best */
  async function lastLeft(best) {
    let group = order;
    for (let round = 1; group.length > 1; round++) {
      const values = await rollAll(round, group);
      group = group.filter((_, at) => values[at] === best(...values));
    }
    return group[0];
  }

  const first = await rollAll(1, order);
  const gold = Math.max(...first) - Math.min(...first);
  const [winner, payer] = gold ? [await lastLeft(Math.max), await lastLeft(Math.min)] : [];
  const merits = order.map((seat, at) => (seat === winner ? Infinity : seat === payer ? 0 : first[at]));
  return {
    order,
    rolls,
    places: new Map(order.map((seat, at) => [seat, 1 + merits.filter((other) => other > merits[at]).length])),
    won: new Map(order.map((seat) => [seat, seat === winner ? gold : seat === payer ? -gold : 0])),
  };
}
