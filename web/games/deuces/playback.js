/** Plays a reply's events on the street, one after another. Nothing is drawn or said before its moment. */

import { announce } from "../../shell/notices.js";
import { paced } from "../../shell/pace.js";
import { timeUntil } from "../../shell/time.js";
import { collect } from "./cards.js";
import { LANDING_MS } from "./dice.js";
import { SLANG } from "./slang.js";
import { streetSounds } from "./sounds.js";
import { createWords, plain } from "./words.js";

/** @import { Table, Term } from "api" */
/** @typedef {import("api").Event & { scene: import("api").Deuces, bots: boolean }} Moment */

/** @type {Record<string, number>} ms at the normal pace */
const LENGTHS = {
  shuffle: 500,
  first_roller: 600,
  throw: 1000,
  round: 600,
  pay: 550,
  take: 1100,
  offer: 700,
  accept: 1100,
  decline: 1000,
  over: 900,
};
const USUAL_MS = 850;
const HEAT_MS = 500;
const FLASH_MS = 400;
/** The shares of a length that the dice, or the chips, spend on their way. */
const [TUMBLING, FLYING] = [0.8, 0.4];
const AMONG_BOTS = 0.4;
const SHORTEST_SHOW_MS = 2500;

/** @type {Partial<Record<Term, "good" | "bad" | "heat">>} The terms that go up in lights. */
const LOUD = {
  roll_deuces: "good",
  stacked: "good",
  snake_eyes: "bad",
  bust: "bad",
  busted: "bad",
  clapped: "bad",
  heat_roll: "heat",
};
/** The endings of a duel that its last round has explained already. */
const THROWN = ["roll_deuces", "snake_eyes"];
/** What is said aloud of a duel between bots. */
const HEADLINES = ["duel", "take", "busted", "leave", "rise", "second_wind"];

/**
 * Each event with its scene, which the API leaves out where it has not changed.
 * @param {Table} table
 * @returns {Moment[]}
 */
export function momentsOf({ events, seats }) {
  let scene = events[0]?.deuces;
  let bots = false;
  return events.flatMap((event) => {
    scene = event.deuces ?? scene;
    bots = scene?.duel?.seats.every((seat) => seats[seat].bot) ?? bots;
    return scene ? [{ ...event, scene, bots }] : [];
  });
}

/**
 * @param {import("./street.js").Street} street
 * @param {Table} table
 * @param {import("../../shell/pace.js").Pacer} pacer
 * @param {(moment: Moment) => void} watching
 */
export async function playBack(street, table, pacer, watching) {
  const moments = momentsOf(table);
  const words = createWords(table);
  // The show is hurried if it would otherwise run into the next player's countdown.
  const room = table.clock ? Math.max(timeUntil(table.clock.starts_at), SHORTEST_SHOW_MS) : Infinity;
  const hurry = Math.min(1, room / paced(moments.reduce((sum, moment) => sum + lengthOf(moment), 1))) || 1;
  if (hurry < 0.2) pacer.skip();

  for (const moment of moments) {
    const { kind, seat, scene, terms = [] } = moment;
    const ms = lengthOf(moment) * hurry;
    const own = seat !== undefined && table.seats[seat].you;
    const heard = !pacer.instant || moment === moments.at(-1);
    const loud = loudTerm(moment);
    const movesChips = ["pay", "take", "refund"].includes(kind);
    watching(moment);

    if (kind === "throw") await throwDice(street, moment, ms, pacer);
    else if (movesChips) await moveChips(street, moment, ms, pacer);
    street.show(scene, kind !== "throw");
    if (kind === "opening_roll") rollOff(street, moment, pacer);
    if (scene.duel && ["duel", "first_roller", "round"].includes(kind)) street.showDice(scene.duel, true);
    if (kind === "take") street.cheer(seat ?? null);
    if (kind === "first_roller" || kind === "round") street.point(kind === "round" ? null : (seat ?? null));
    const said = chalk(street, moment, words);

    if (!moment.bots || HEADLINES.includes(kind)) {
      const line = loud === "heat_roll" ? "Heat Roll." : plain(said);
      if (line) announce(line);
    }
    if (heard && loud) streetSounds[LOUD[loud] ?? "good"]();
    else if (heard && kind === "round" && !moment.bots) streetSounds[roundNoise(table, moment)]();
    if (own) award(street, terms);

    street.flash(pacer.instant ? null : loud);
    await pacer.wait(ms * (kind === "throw" ? 1 - TUMBLING : movesChips ? 1 - FLYING : 1));
    street.flash(null);
  }
}

/**
 * Leaves on the street what these events would have left written there, at once and in silence.
 * @param {import("./street.js").Street} street
 * @param {Table} table
 */
export function recap(street, table) {
  const words = createWords(table);
  for (const moment of momentsOf(table)) {
    if (moment.kind === "throw" && opensRound(moment)) street.wipe();
    chalk(street, moment, words);
  }
}

/**
 * Writes a moment's news and slang on the street.
 * @param {import("./street.js").Street} street
 * @param {Moment} moment
 * @param {ReturnType<typeof createWords>} words
 */
function chalk(street, moment, words) {
  const { kind, scene, terms = [] } = moment;
  const said = kind === "round" && scene.duel ? words.why(scene.duel) : words.about(moment, scene.duel);
  const decisive = kind === "round" || (kind === "take" && !THROWN.includes(moment.reason ?? ""));
  if (kind === "duel" && scene.duel?.number !== 1) street.fade();
  if (decisive) street.explain(said);
  if (said.length) street.tell(decisive ? [] : said);
  street.call(terms);
  return said;
}

/** @param {Moment} moment a throw */
const opensRound = ({ scene }) => scene.duel?.throws.includes(null) ?? false;

/**
 * Adds cards to the collection, and makes something of those that are new.
 * @param {import("./street.js").Street} street
 * @param {Term[]} terms
 */
export function award(street, terms) {
  const fresh = collect(terms);
  if (!fresh.length) return;
  street.award(fresh);
  streetSounds.card();
  announce(`New Slang Card: ${fresh.map((term) => SLANG[term][0]).join(", ")}.`);
}

/**
 * A throw's length depends on what rides on it, never on what it shows.
 * @param {Moment} moment
 */
function lengthOf(moment) {
  const { kind, terms = [], bots } = moment;
  const extra = kind === "throw" ? +terms.includes("heat_roll") * HEAT_MS : loudTerm(moment) ? FLASH_MS : 0;
  return ((LENGTHS[kind] ?? USUAL_MS) + extra) * (bots ? AMONG_BOTS : 1);
}

/** @param {Moment} moment */
const loudTerm = ({ kind, terms = [] }) => (kind === "throw" ? null : (terms.findLast((term) => LOUD[term]) ?? null));

/**
 * @param {Table} table
 * @param {Moment} moment
 */
function roundNoise({ seats }, { seat, scene }) {
  if (seat === undefined) return "tie";
  return !seats[seat].you && scene.duel?.seats.some((each) => seats[each].you) ? "lost" : "won";
}

/**
 * @param {import("./street.js").Street} street
 * @param {Moment} moment
 * @param {number} ms
 * @param {import("../../shell/pace.js").Pacer} pacer
 */
async function throwDice(street, moment, ms, pacer) {
  const { seat = 0, dice = [1, 1], scene, terms = [] } = moment;
  if (street.cornerOf(seat) === undefined) street.show(scene, false);
  const served = street.tumble(seat, opensRound(moment)) / (paced(1) || 1);
  street.call(terms);
  const landing = Math.min(LANDING_MS, ms * 0.3);
  await pacer.tumble(ms * TUMBLING - landing - served, null, streetSounds.rattle);
  street.cornerOf(seat)?.dice.land(dice, pacer.instant ? 0 : paced(landing));
  if (!pacer.instant) streetSounds.land();
  await pacer.wait(landing);
}

/**
 * One die each, for who throws first.
 * @param {import("./street.js").Street} street
 * @param {Moment} moment
 * @param {import("../../shell/pace.js").Pacer} pacer
 */
function rollOff(street, { dice = [1, 1], scene }, pacer) {
  for (const [place, pips] of dice.entries()) {
    street.cornerOf(scene.duel?.seats[place])?.dice.land([pips], pacer.instant ? 0 : paced(LANDING_MS));
  }
  if (!pacer.instant) streetSounds.land();
}

/**
 * @param {import("./street.js").Street} street
 * @param {Moment} moment
 * @param {number} ms
 * @param {import("../../shell/pace.js").Pacer} pacer
 */
async function moveChips(street, { kind, seat = 0, amount = 0, scene }, ms, pacer) {
  const chips = Math.ceil(amount / scene.wager);
  const flight = ms * FLYING;
  street.slide(seat, kind === "pay" ? "in" : "out", chips, pacer.instant ? 0 : paced(flight));
  await pacer.wait(flight);
  if (!pacer.instant) streetSounds.chips(chips);
}
