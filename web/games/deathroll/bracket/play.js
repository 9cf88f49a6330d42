/** The bracket: drawn as one, and filled in as far as the show has got. */

import { fill, h, playerName, spoken } from "../../../shell/dom.js";
import { count } from "../../../shell/format.js";
import { motionIsReduced } from "../../../shell/settings.js";
import { nameOf } from "../../../tables/seats.js";
import { plate } from "../crowd/pieces.js";
import { crowdPlay } from "../crowd/play.js";
import { bracketProof } from "../replay.js";

/** @import { Pairing, Table } from "api" */
/** @import { Moment } from "../crowd/moment.js" */

export const play = crowdPlay({
  createBoard: createBracket,
  sheet: new URL("./bracket.css", import.meta.url),
  opening: "bracket",
  overview: { label: "Bracket", roomy: true },
  finalBoard: wholeBracket,
  proof: bracketProof,
});

/** @param {number} pairings */
const roundName = (pairings) =>
  ({ 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" })[pairings] ?? `Round of ${2 * pairings}`;

/**
 * @param {HTMLElement} die
 * @returns {import("../crowd/pieces.js").Board}
 */
function createBracket(die) {
  const [left, right] = [h("div"), h("div")];
  const whole = frame();
  let [drawn, followed] = ["", 0];

  return {
    players: h("div", { class: "crowd-players versus" }, left, die, right),
    whole,
    title: (table, { duel }) => roundName((roundOf(table, duel) ?? table.crowd?.rounds?.[0] ?? []).length),
    duellists: (table, { duel }) => (pairingOf(table, duel)?.seats ?? []).flatMap((seat) => seat ?? []),

    draw(table, moment) {
      for (const [side, corner] of [left, right].entries()) {
        const seat = pairingOf(table, moment.duel)?.seats[side] ?? null;
        const [rolling, beaten] = [seat === moment.turn, seat !== null && moment.out.has(seat)];
        fill(corner, plate(table, seat, beaten ? "Out" : rolling ? "To roll" : "", { rolling, beaten }));
      }
      const look = JSON.stringify([moment.duel, [...moment.out], table.seats.map(({ name, left }) => [name, left])]);
      if (look === drawn) return;
      drawn = look;
      fill(whole, tree(table, moment));
      if (followed !== moment.duel) requestAnimationFrame(() => showPresentDuel(whole));
      followed = moment.duel;
    },

    outlook(table, moment, seat) {
      const coming = roundsAt(table, moment)
        .flat()
        .filter(({ winner }) => winner === null);
      const at = coming.findIndex(({ seats }) => seats.includes(seat));
      const opponent = coming[at]?.seats.find((other) => other !== seat) ?? null;
      const against = opponent === null ? [] : [", against ", playerName(nameOf(table, opponent))];
      if (at <= 0) return ["Your duel is on", ...against, "."];
      return [at === 1 ? "You are up next" : `You are up after ${count(at, "duel")}`, ...against, "."];
    },

    inFull: (table, moment) => wholeBracket(table, moment),
  };
}

/** @type {(table: Table, moment: Moment) => HTMLElement} */
function wholeBracket(table, moment) {
  const whole = frame(tree(table, moment));
  requestAnimationFrame(() => showPresentDuel(whole));
  return whole;
}

/** @param {...HTMLElement} children */
const frame = (...children) =>
  h("div", { class: "bracket-frame", role: "group", "aria-label": "The bracket", tabindex: 0 }, children);

/** @param {HTMLElement} whole */
function showPresentDuel(whole) {
  const duel = whole.querySelector("[aria-current]")?.getBoundingClientRect();
  if (!duel) return;
  const box = whole.getBoundingClientRect();
  const [left, top] = [duel.left - box.left - 12, duel.top - box.top - (box.height - duel.height) / 2];
  whole.scrollBy({ left, top, behavior: motionIsReduced() ? "instant" : "smooth" });
}

/** @type {(table: Table, duel: number) => Pairing[] | undefined} */
const roundOf = ({ crowd }, duel) => crowd?.rounds?.find((round) => round.some((pairing) => pairing.duel === duel));

/** @type {(table: Table, duel: number) => Pairing | undefined} */
const pairingOf = (table, duel) => roundOf(table, duel)?.find((pairing) => pairing.duel === duel);

/**
 * The rounds without the results that the show has yet to reach.
 * @param {Table} table
 * @param {Moment} moment
 */
function roundsAt({ crowd }, { out }) {
  /** @type {Pairing[][]} */
  const rounds = [];
  for (const round of crowd?.rounds ?? []) {
    const earlier = rounds.at(-1);
    const known = round.map((pairing, at) => {
      /** @type {Pairing["seats"]} */
      const seats = earlier ? [earlier[2 * at].winner, earlier[2 * at + 1].winner] : pairing.seats;
      const loser = pairing.seats.find((seat) => seat !== pairing.winner) ?? null;
      return { ...pairing, seats, winner: loser === null || out.has(loser) ? pairing.winner : null };
    });
    rounds.push(known);
  }
  return rounds;
}

/** @type {(table: Table, moment: Moment) => HTMLElement} */
function tree(table, moment) {
  const rounds = roundsAt(table, moment);
  const columns = rounds.map((round) =>
    h(
      "div",
      { class: "bracket-round" },
      h("h2", {}, roundName(round.length)),
      h(
        "ol",
        {},
        round.map((pairing) => box(table, pairing, pairing.duel === moment.duel && pairing.winner === null)),
      ),
    ),
  );
  const element = h("div", { class: "bracket" }, columns);
  element.style.setProperty("--lines", String(2 * rounds[0].length));
  return element;
}

/**
 * A screen reader hears it as a sentence, such as "Ann against Bo. Bo won."
 * @type {(table: Table, pairing: Pairing, current: boolean) => HTMLElement}
 */
function box(table, { seats, winner, duel, bye }, current) {
  const lines = seats.map((seat) => {
    if (seat === null) return h("p", { class: "open" }, bye ? "Bye" : "");
    const { you, left, removed } = table.seats[seat];
    const state = winner === seat ? "won" : winner !== null || (left && !removed) ? "lost" : false;
    return h("p", { class: you && "own", "data-state": !bye && state }, playerName(nameOf(table, seat)));
  });
  const [first, second] = seats.map((seat) => (seat === null ? "a winner to come" : nameOf(table, seat)));
  const result = winner === null ? "" : ` ${nameOf(table, winner)} won${duel ? "" : " unplayed"}.`;
  const words = bye ? `${first}: a bye.` : `${current ? "Now: " : ""}${first} against ${second}.${result}`;
  return h(
    "li",
    { "aria-current": current && "true", "data-decided": winner !== null },
    spoken(words),
    h("div", { class: "pairing", "aria-hidden": "true" }, lines),
  );
}
