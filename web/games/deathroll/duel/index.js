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
    out: "Busted.",
    leaving: "Leaving loses the duel.",
  },
  load: async () => (await import("./play.js")).play,
};
