/**
 * Plays high-low's rolls with their sounds and Grix's calls. It goes by the table's rolls and not by its events, and in
 * its own time, so that nobody's press waits for it and nothing that was missed matters.
 */

import { figure } from "../../../shell/format.js";
import { Pacer, paced } from "../../../shell/pace.js";
import { sounds } from "../../../shell/sound.js";
import { createTumble } from "../../../stage/tumble.js";
import { does } from "../crowd/pieces.js";
import { createRoom } from "../crowd/room.js";
import { EarlyTumble } from "../early-tumble.js";
import { createBoard } from "./board.js";
import { call, soundRoll } from "./calls.js";
import { afterRollOffs, endOf, rollsOf, standingOf, unrolled } from "./standing.js";
import { objectOf, rollsAtTheEnds } from "./words.js";

/** @import { FriendlyRoll as Roll, Table } from "api" */
/** @import { Occasion } from "./calls.js" */
/** @import { Standing } from "./standing.js" */

// All in milliseconds at the normal pace.
/** A roll lands no later than this after the page has heard of it, or after a press of the player's own. */
const [LONGEST_LAG, LAG_AFTER_A_PRESS] = [2600, 700];
/** A roll with this much time to itself gets a tumble. With less than the second, several land together. */
const [FULL_STEP, SHORTEST_STEP] = [850, 90];
/** How long the player's own roll keeps the die and the caption, and a line of Grix's its bubble. */
const HELD = 1300;
const [ROLL_OFF, ALL_ROLL_OFFS] = [2200, 6000];

export class Show {
  #table;
  #signal;
  #onStep;
  #room;
  #board;
  #pacer;
  #die = createTumble();
  /** @type {Map<number, EarlyTumble<Roll>>} by seat, until its roll lands */
  #tumbles = new Map();
  /** @type {number[]} when each of the table's rolls should have landed */
  #due = [];
  /** @type {Set<number | undefined>} the seats that the table rolled for */
  #forced = new Set();
  /** @type {Promise<void> | null} */
  #running = null;
  /** @type {[Occasion, number] | null} what Grix has yet to find time for */
  #news = null;
  #oneIsLeft = false;
  #dieHeldUntil = 0;
  #grixHeldUntil = 0;

  /**
   * @param {Table} table one that brings no events is drawn as it stands
   * @param {import("../crowd/room.js").Controls} controls
   * @param {AbortSignal} signal
   * @param {() => void} onStep for when `standing` has changed
   */
  constructor(table, controls, signal, onStep) {
    this.#table = table;
    this.#signal = signal;
    this.#onStep = onStep;
    this.#pacer = new Pacer(signal);
    this.#board = createBoard(table, this.#die.element, signal);
    this.#room = createRoom(table, controls, { side: [this.#board.ends], main: this.#board.whole });
    this.element = this.#room.element;
    /** @type {Standing} */
    this.standing = standingOf(table.events.length ? [] : rollsOf(table));
    this.#draw();
    this.#showLatest();
    this.#say(this.standing.rolls.length ? "underWay" : "opening");
    if (table.events.length) sounds.coins();
  }

  /**
   * Resolves once the show has caught up with this table, and with any that follows meanwhile.
   * @param {Table} table
   * @param {Pacer} [pacer] to go by from now on
   */
  follow(table, pacer) {
    this.#table = table;
    this.#pacer = pacer ?? (this.#running ? this.#pacer : new Pacer(this.#signal));
    for (const { seat, forced } of table.events) if (forced) this.#forced.add(seat);
    for (const [at, { seat }] of rollsOf(table).entries())
      this.#due[at] ??= performance.now() + paced(this.#tumbles.has(seat) ? LAG_AFTER_A_PRESS : LONGEST_LAG);
    this.#running ??= this.#run().catch((error) => {
      if (!this.#signal.aborted) reportError(error);
    });
    return this.#running;
  }

  skip() {
    this.#pacer.skip();
    for (const tumble of this.#tumbles.values()) tumble.skip();
  }

  /**
   * Tumbles the die for a seat until its roll lands. It takes the die from anybody else.
   * @param {number} seat
   */
  tumble(seat) {
    for (const tumble of this.#tumbles.values()) tumble.skip();
    const roll = { by: this.#colourOf(seat), from: this.#table.wager };
    /** @type {EarlyTumble<Roll>} */
    const tumble = new EarlyTumble(this.#signal, (result, pacer) => this.#die.roll(roll, result, pacer));
    this.#tumbles.set(seat, tumble);
    this.#room.tell(...does(this.#table, seat, "roll"), "…");
  }

  /** @param {number} seat one whose press came to nothing */
  cancel(seat) {
    this.#tumbles.get(seat)?.cancel();
    this.#tumbles.delete(seat);
    this.#showLatest();
  }

  async #run() {
    await this.#wait(0); // So that `#running` is set before it is cleared.
    for (let rolls = this.#pending; rolls.length; rolls = this.#pending) {
      const toRoll = unrolled(this.#table, this.standing).length;
      if (toRoll === 1) await this.#finish(rolls[0]);
      else await this.#step(rolls.slice(0, toRoll - 1));
    }
    this.#running = null;
    if (this.#table.status === "playing") this.#rest();
  }

  get #pending() {
    return rollsOf(this.#table).slice(this.standing.rolls.length);
  }

  /**
   * Lands the next roll, or the next few, leaving time for each of the others to land when it is due.
   * @param {Roll[]} rolls
   */
  async #step(rolls) {
    const [now, done] = [performance.now(), this.standing.rolls.length];
    const shares = rolls.map((_, at) => (this.#due[done + at] - now) / (at + 1));
    const time = this.#pacer.instant ? 0 : Math.max(0, Math.min(...shares)) / paced(1);
    const batch = rolls.slice(0, Math.ceil(SHORTEST_STEP / time));
    const inFull = time >= FULL_STEP && this.#dieIsFree;
    if (inFull) this.tumble(batch[0].seat);
    await Promise.all(batch.map((roll) => this.#tumbles.get(roll.seat)?.land(roll)));
    this.#land(batch, time < FULL_STEP / 2 && batch.length < rolls.length);
    await this.#wait(inFull ? 350 : Math.min(Math.max(time, SHORTEST_STEP), FULL_STEP));
  }

  /**
   * @param {Roll[]} batch
   * @param {boolean} hurried then only the player's own rolls are read out
   */
  #land(batch, hurried) {
    const table = this.#table;
    /** @type {{ roll: Roll, occasion: Occasion }[]} */
    const landed = batch.map((roll) => {
      this.#tumbles.delete(roll.seat);
      this.standing = standingOf([...this.standing.rolls, roll]);
      return { roll, occasion: occasionOf(table, this.standing, roll) };
    });
    const own = landed.findLast(({ roll }) => table.seats[roll.seat].you);
    const notable = landed.findLast(({ occasion }) => occasion !== "middle");
    const { roll, occasion } = own ?? notable ?? landed[landed.length - 1];
    if (notable || !(this.#news || hurried)) this.#news = [notable?.occasion ?? occasion, (notable?.roll ?? roll).seat];
    this.#draw();
    soundRoll(roll.value / table.wager, occasion);
    if (performance.now() >= this.#grixHeldUntil) this.#tellNews();
    if (own || this.#dieIsFree) {
      this.#showRoll(roll, occasion);
      if (own || (notable && !hurried)) this.#room.announceCaption();
    }
    if (own) {
      sounds.land(roll.value / table.wager);
      this.#dieHeldUntil = performance.now() + paced(HELD);
    }
    this.#onStep();
  }

  /** The show has caught up with a game that is still on. */
  #rest() {
    const [seat, ...others] = unrolled(this.#table, this.standing);
    this.#draw();
    this.#tellNews();
    if (others.length || this.#oneIsLeft) return;
    this.#oneIsLeft = true;
    this.#room.setTension(0.75);
    this.#say("oneLeft", seat);
    sounds.heartbeat();
  }

  /** @param {Roll} roll the last */
  async #finish(roll) {
    const table = this.#table;
    if (!this.#tumbles.has(roll.seat)) this.tumble(roll.seat);
    this.#room.setTension(1);
    this.#room.tell("The last roll: ", objectOf(table, roll.seat), "…");
    this.#say("lastRoll");
    this.#board.ride(table, roll.seat);
    for (const gap of [700, 600, 500]) {
      if (!this.#pacer.instant) sounds.heartbeat();
      await this.#wait(gap);
    }
    await this.#tumbles.get(roll.seat)?.land(roll);
    this.#room.setTension(0);
    this.#grixHeldUntil = this.#dieHeldUntil = 0;
    this.#land([roll], false);
    await this.#wait(1500);

    const rollOffs = table.high_low?.roll_offs ?? [];
    const length = Math.min(ROLL_OFF, ALL_ROLL_OFFS / rollOffs.length);
    for (const [at, rolls] of rollOffs.entries()) await this.#rollOff(rolls, at, length);

    const { gold, high, low } = this.standing;
    this.#board.showResult(table, this.standing);
    this.#die.show(roll.value, this.#colourOf(roll.seat));
    this.#room.entitle(gold ? "Pay up" : "All level");
    this.#room.tell(gold ? `${figure(high[0].value)} against ${figure(low[0].value)}` : rollsAtTheEnds(table));
    this.#say(gold ? "paid" : "even", low[0].seat);
    if (!gold) sounds.refuse();
    else sounds[table.seats[low[0].seat].you && !table.seats[high[0].seat].you ? "lose" : "win"]();
    await this.#wait(2400);
  }

  /** @type {(rolls: Roll[], round: number, ms: number) => Promise<void>} */
  async #rollOff(rolls, round, ms) {
    const [table, before] = [this.#table, this.standing];
    this.#room.entitle(round ? `Roll-off ${round + 1}` : "Roll-off");
    this.#room.tell(`A tie: ${rolls.length} roll again`);
    this.#room.announceCaption();
    this.#room.setTension(0.9);
    this.#say(round ? "again" : "rollOff");
    this.#die.show(null, "stake");
    this.#board.showRollOff(table, rolls, before);
    await this.#pacer.tumble(0.4 * ms, null, sounds.rattle);
    this.standing = afterRollOffs(table, round + 1);
    this.#board.showRollOff(table, rolls, before, this.standing);
    this.#board.draw(table, this.standing);
    this.#onStep();
    this.#room.setTension(0);
    if (!this.#pacer.instant) sounds.land(1);
    await this.#wait(0.6 * ms);
  }

  #draw() {
    const [table, { length }] = [this.#table, this.standing.rolls];
    this.#board.draw(table, this.standing);
    this.#room.entitle(`${length} of ${length + unrolled(table, this.standing).length} rolled`);
  }

  get #dieIsFree() {
    return !this.#tumbles.size && performance.now() >= this.#dieHeldUntil;
  }

  #showLatest() {
    const latest = this.standing.rolls.at(-1);
    if (latest) return this.#showRoll(latest, "middle");
    this.#die.show(this.#table.wager, "stake");
    this.#room.tell(`Roll from 1 to ${figure(this.#table.wager)}`);
  }

  /** @type {(roll: Roll, occasion: Occasion) => void} */
  #showRoll({ seat, value }, occasion) {
    const table = this.#table;
    const end = occasion !== "middle" && endOf(this.standing, seat);
    this.#die.show(value, this.#colourOf(seat));
    if (this.#forced.has(seat)) this.#room.tell(`The table rolls ${figure(value)} for `, objectOf(table, seat));
    else this.#room.tell(...does(table, seat, "rolled", "rolled"), ` ${figure(value)}`, end && `: ${end}est`);
  }

  #tellNews() {
    if (this.#news) this.#say(...this.#news);
  }

  /** @type {(occasion: Occasion, seat?: number) => void} */
  #say(occasion, seat = 0) {
    this.#room.say(call(occasion, this.#table.seats[seat].name));
    [this.#news, this.#grixHeldUntil] = [null, performance.now() + paced(HELD)];
  }

  /** @param {number} ms */
  #wait(ms) {
    // A hidden tab's timers run late.
    if (document.hidden || this.#pacer.instant) this.skip();
    return this.#pacer.wait(ms);
  }

  /** @param {number} seat */
  #colourOf(seat) {
    return this.#table.seats[seat].you ? "player" : "grix";
  }
}

/** @type {(table: Table, standing: Standing, roll: Roll) => Occasion} `standing` is just after the roll */
function occasionOf(table, standing, { seat, value }) {
  const [end, last] = [endOf(standing, seat), !unrolled(table, standing).length];
  if (standing.rolls.length === 1) return "first";
  if (!standing.gold || (end && standing[end].length > 1)) return "tie";
  if (end === "high") return last ? "stolen" : value === table.wager ? "ceiling" : "high";
  if (end === "low") return last ? "sunk" : value === 1 ? "floor" : "low";
  return last ? "stands" : "middle";
}
