import { figure } from "../../../shell/format.js";
import { deathroll, words } from "../common.js";

/** @type {import("../../contract.js").Game} */
export const highLow = {
  ...deathroll,
  format: "high-low",
  title: "High-low",
  pitch: "For 2 to 64. All roll once, from 1 to the stake, and the lowest pays the highest the difference.",
  fields: deathroll.fields.filter(({ name }) => name === "wager"),
  words: {
    ...words,
    terms: ({ wager }) =>
      `High-low. Everybody rolls once, from 1 to ${figure(wager)}. The lowest pays the highest the difference, which is ${figure(wager - 1)} gold at most.`,
    leaving: "Leaving changes no result: your roll still counts, and the table makes it if you have not.",
    seatLeaving: "will leave the table. Their roll still counts, and the table makes it if they have not.",
  },
  awaitsYou: ({ allowed }) => allowed.includes("roll"),
  together: true,
  load: async () => (await import("./play.js")).play,
};
