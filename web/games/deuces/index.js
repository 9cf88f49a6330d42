import { figure } from "../../shell/format.js";
import { isYourTurn } from "../turns.js";

const TEMPERAMENTS = {
  careful: "Bot. Quits while ahead.",
  greedy: "Bot. Waits for a fat bank.",
  reckless: "Bot. Never stops.",
  easy: "Bot. Easy to talk round.",
  jumpy: "Bot. Always wants out.",
};

/** @type {import("../contract.js").Game} */
export const deuces = {
  game: "deuces",
  format: null,
  name: "DEUCE$",
  title: "DEUCE$",
  pitch: "Street dice for 2 to 12. Two duel, the rest queue, and lost wagers pile up in the bank. Last one in wins.",
  look: {
    page: "street",
    sign: "neon-sign",
    styles: ["./theme.css", "./cards.css"].map((name) => new URL(name, import.meta.url)),
  },
  fields: [
    { name: "wager", label: "Wager", value: 5 },
    { name: "stack", label: "Chips each", value: 100 },
  ],
  links: async () => (await import("./before-start.js")).setupLinks(),
  inLedger: false,
  words: {
    terms: ({ stack, wager }) =>
      `${figure(stack)} chips each, at a wager of ${figure(wager)}. For bragging rights only.`,
    refused: (refusal) => refusal,
    bot: (bot) => TEMPERAMENTS[bot],
    total: () => "",
    tally: null,
    out: "Busted.",
    leaving: "Leaving counts as a bust, and forfeits any duel.",
    seatLeaving: "will be out of this game, and loses any duel that is on.",
  },
  // An offer that waits for the end of the round changes nobody's choice.
  stateOf: ({ deuces }) => deuces && { ...deuces, duel: deuces.duel && { ...deuces.duel, next_offer: null } },
  together: false,
  awaitsYou: isYourTurn,
  load: async () => (await import("./play.js")).play,
};
