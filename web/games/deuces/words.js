/** What happened, in words. The same words are shown and spoken. */

import { playerName } from "../../shell/dom.js";
import { count, figure } from "../../shell/format.js";
import { nameOf, soleSeat } from "../../tables/seats.js";

/** @import { DeucesDuel as Duel, Event as TableEvent } from "api" */
/** @typedef {(string | HTMLElement)[]} Words */

/** What a bot says as it offers a stop, takes one, or turns one down. */
const PATTER = {
  careful: { offer: "That will do nicely.", accept: "Sensible.", decline: "Not just yet, dear." },
  greedy: { offer: "Wrap it up for me.", accept: "Pleasure doing business.", decline: "There's more in you." },
  reckless: { offer: "Bored now.", accept: "Fine.", decline: "Stop? Never heard of it." },
  easy: { offer: "Call it there?", accept: "Sure, why not.", decline: "Ah, one more." },
  jumpy: { offer: "Did you hear a siren?", accept: "Yes. Yes. Good.", decline: "No, wait, no." },
};

/** @type {Record<string, string>} */
const ENDINGS = { stop: " as leader", rounds: " as leader at the limit", forfeit: " by forfeit" };
/** @type {Record<string, string>} */
const FIRSTS = { dice: "on the opening roll", coin: "on a coin flip", previous_winner: "as the last winner" };

/** @param {import("api").Table} table */
export function createWords(table) {
  const sole = soleSeat(table);
  const name = (/** @type {number} */ seat) => (seat === sole ? "You" : playerName(nameOf(table, seat)));
  /** In the middle of a sentence. */
  const named = (/** @type {number} */ seat) => (seat === sole ? "you" : name(seat));

  /** "You take", but "Ann takes". */
  const does = (/** @type {number} */ seat, /** @type {string} */ verb, theirs = `${verb}s`) => [
    name(seat),
    ` ${seat === sole ? verb : theirs}`,
  ];

  /**
   * @param {number} seat
   * @param {"offer" | "accept" | "decline"} occasion
   */
  function patter(seat, occasion) {
    const { bot } = table.seats[seat];
    return bot ? `: “${PATTER[bot][occasion]}”` : ".";
  }

  /**
   * Why a round was won.
   * @param {Duel} duel one with both throws made
   * @returns {Words}
   */
  function why({ seats, throws, verdict, round_winner: winner }) {
    const [won, lost] = (winner === seats[1] ? throws.toReversed() : throws).map((dice) => dice ?? [0, 0]);
    const [high, low] = [won, lost].map(([one, other]) => one + other);
    if (winner === null)
      return [`${verdict === "same_double" ? `Both double ${won[0]}` : `${high} each`}: a tie. Throw again.`];
    /** @type {Record<string, string>} */
    const reasons = {
      roll_deuces: "Roll Deuces",
      snake_eyes: "anything beats Snake Eyes",
      higher_double: `double ${won[0]} beats double ${lost[0]}`,
      double: `a double beats a plain ${low}`,
      higher_total: `${high} beats ${low}`,
    };
    return [...does(winner, "win"), `: ${reasons[verdict ?? ""]}.`];
  }

  /**
   * @param {Omit<TableEvent, "version">} event
   * @param {Duel | null} duel
   * @returns {Words}
   */
  function about({ kind, seat = 0, dice = [0, 0], amount = 0, reason, terms = [], forced }, duel) {
    const [one, other] = duel?.seats ?? [0, 0];
    const chips = figure(amount);
    /** @type {Record<string, () => Words>} */
    const lines = {
      shuffle: () => ["The queue is shuffled."],
      duel: () => [`Duel ${duel?.number}: `, named(one), " against ", named(other), "."],
      rise: () => [`The wager doubles to ${chips}.`],
      opening_roll: () => ["Opening roll: ", named(one), ` ${dice[0]}, `, named(other), ` ${dice[1]}.`],
      first_roller: () => [...does(seat, "throw"), ` first, ${FIRSTS[reason ?? ""]}.`],
      throw: () => [
        ...(forced && !table.seats[seat].bot ? ["The table throws for ", named(seat), ":"] : does(seat, "throw")),
        ` ${dice[0]} and ${dice[1]}.`,
      ],
      pay: () => {
        if (terms.includes("bust"))
          return [name(seat), " cannot pay: ", amount ? `only ${count(amount, "chip")} left.` : "no chips left."];
        return terms.includes("snake_eyes")
          ? [...does(seat, "pay"), ` ${chips} for Snake Eyes.`]
          : [...does(seat, "stack"), ` the bank with ${chips}.`];
      },
      offer: () => [...does(seat, "offer"), ` to stop${patter(seat, "offer")}`],
      offer_next: () => [...does(seat, "offer"), " to stop after this round."],
      accept: () => [...does(seat, "agree"), ` to stop${patter(seat, "accept")}`],
      decline: () =>
        forced
          ? [forced === "host" ? "A removed seat never stops." : "No answer, so the duel goes on."]
          : [...does(seat, "play"), ` on${patter(seat, "decline")}`],
      take: () =>
        amount
          ? [...does(seat, "take"), ` the bank of ${chips}${ENDINGS[reason ?? ""] ?? ""}.`]
          : [...does(seat, "take"), " the duel."],
      refund: () => ["Level: ", ...does(seat, "take"), ` back ${chips}.`],
      back: () => [...does(seat, "go", "goes"), " to the back of the queue."],
      busted: () => [...does(seat, "are", "is"), " busted."],
      second_wind: () => [...does(seat, "take"), " a second wind."],
      stay_out: () => [...does(seat, "stay"), " out."],
      leave: () => {
        if (forced === "host") return ["The host removed ", named(seat), "."];
        return forced ? [...does(seat, "are", "is"), " out, for being away."] : [name(seat), " left the table."];
      },
      call: () => {
        if (terms.includes("clapped")) return [name(seat), " got clapped."];
        return terms.includes("stacked") ? [...does(seat, "are", "is"), " stacked."] : [];
      },
    };
    return lines[kind]?.() ?? [];
  }

  /**
   * How the last player to go went, or nothing if these events do not say.
   * @param {TableEvent[]} events
   * @returns {Words}
   */
  function lastExit(events) {
    const exit = events.findLast(({ kind }) => ["busted", "stay_out", "leave"].includes(kind));
    if (exit?.kind !== "busted") return exit ? about(exit, null) : [];
    const { seat = 0, version, reason } = exit;
    if (events.some((event) => event.version === version && event.terms?.includes("bust")))
      return [name(seat), " could not pay."];
    return [...does(seat, "were", "was"), ` busted by ${reason === "roll_deuces" ? "Roll Deuces" : "Snake Eyes"}.`];
  }

  return { name, does, why, about, lastExit };
}

/** @param {Words} words */
export const plain = (words) => words.map((word) => (typeof word === "string" ? word : word.textContent)).join("");
