import { figure } from "../../../shell/format.js";
import { deathroll, rolling, words } from "../common.js";

/** @type {import("../../contract.js").Game} */
export const duel = {
  ...deathroll,
  format: "duel",
  title: "Duel",
  pitch: "The classic, for two. Roll from 1 to the last roll, in turn. Whoever rolls a 1 pays.",
  words: {
    ...words,
    terms: (table) => `Roll in turn, ${rolling(table)}. Whoever rolls a 1 pays ${figure(table.wager)} gold.`,
    tally,
    out: "Busted.",
    leaving: "Leaving loses the duel.",
  },
  load: async () => (await import("./play.js")).play,
};

/**
 * Empty until a duel has been won.
 * @param {import("api").Table} table
 */
function tally({ seats, debts, deathroll: game }) {
  // The isolate keeps a name from turning the words after it round.
  const name = (/** @type {number} */ seat) => `\u2068${seats[seat].name}\u2069`;
  const [one = 0, other = 0] = game?.wins ?? [];
  const lead = `${name(one > other ? 0 : 1)} leads ${Math.max(one, other)} to ${Math.min(one, other)}`;
  const score = one + other ? [one === other ? `it stands at ${one} all` : lead] : [];
  const owed = debts.map(({ from, to, gold }) => `${name(from)} owes ${name(to)} ${figure(gold)} gold`);
  return [...score, ...owed].join(", and ");
}
