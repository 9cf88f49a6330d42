import { figure } from "../../../shell/format.js";
import { deathroll, rolling, words } from "../common.js";

/** @type {import("../../contract.js").Game} */
export const circle = {
  ...deathroll,
  format: "circle",
  title: "Circle",
  pitch: "For 2 to 32. All roll in turn, a 1 puts you out, and the last one in takes every stake.",
  words: {
    ...words,
    terms: (table) =>
      `A circle. Roll in turn, ${rolling(table)}. A 1 puts you out. The last one in takes ${figure(table.wager)} gold from each of the others.`,
  },
  load: async () => (await import("./play.js")).play,
};
