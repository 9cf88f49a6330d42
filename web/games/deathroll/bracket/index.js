import { figure } from "../../../shell/format.js";
import { deathroll, rolling, words } from "../common.js";

/** @type {import("../../contract.js").Game} */
export const bracket = {
  ...deathroll,
  format: "bracket",
  title: "Bracket",
  pitch: "A knockout for 2 to 32, one duel at a time. The champion takes every stake.",
  words: {
    ...words,
    terms: (table) =>
      `A knockout bracket. Duellists roll ${rolling(table)}, and a 1 loses. The champion takes ${figure(table.wager)} gold from each of the others.`,
  },
  load: async () => (await import("./play.js")).play,
};
