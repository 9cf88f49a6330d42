/** What Deathroll's formats share. */

import { figure } from "../../shell/format.js";
import { isYourTurn } from "../turns.js";

/** @import { Game } from "../contract.js" */

/** @type {Omit<Game, "format" | "title" | "pitch" | "words" | "load">} */
export const deathroll = {
  game: "deathroll",
  name: "Deathroll",
  look: { page: "inn", sign: "inn-sign", styles: [] },
  fields: [
    { name: "wager", label: "Stake", value: 100 },
    { name: "start", label: "Start from", placeholder: "The stake" },
  ],
  links: async () => [],
  inLedger: true,
  stateOf: (table) => table.deathroll,
  awaitsYou: isYourTurn,
  together: false,
};

/** @type {Omit<Game["words"], "terms">} */
export const words = {
  refused: (refusal) =>
    refusal
      .replace(/^`start`/, "The starting number")
      .replace(", `start`,", "")
      .replace("wager", "stake"),
  bot: () => "Bot.",
  total: ({ stack }, { chips }) =>
    chips === stack ? "" : `${chips > stack ? "Up" : "Down"} ${figure(Math.abs(chips - stack))}.`,
  tally: null,
  out: "Out.",
  leaving: "Leaving puts you out, and loses your stake.",
  seatLeaving: "will be out of this game, and loses any duel that is on.",
};

/** @param {import("api").Table} table */
export const rolling = ({ start, wager }) => `from 1 to the last roll, starting at ${figure(start ?? wager)}`;
