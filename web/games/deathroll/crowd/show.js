/** Draws a circle or a bracket in the tavern, and plays its events with their sounds and Grix's calls. */

import { fill, h, playerName } from "../../../shell/dom.js";
import { figure } from "../../../shell/format.js";
import { sounds } from "../../../shell/sound.js";
import { tensionAt } from "../../../stage/reactions.js";
import { createTumble } from "../../../stage/tumble.js";
import { nameOf, ordinal, soleSeat } from "../../../tables/seats.js";
import { call, occasionOf } from "./calls.js";
import { afterEvent, beforeEvents, present } from "./moment.js";
import { does } from "./pieces.js";
import { createRoom } from "./room.js";

/** @import { Event as TableEvent, FriendlyRoll as TableRoll, Table } from "api" */
/** @import { Pacer } from "../../../shell/pace.js" */

/** The table waits 45 s at most for a show, which is this long at the slow pace. */
const LONGEST_SHOW_MS = 27_000;
const USUAL_EVENT_MS = 1400;
/** With more of people's rolls than this to show, the screen is behind, and somebody's countdown is running. */
const MOST_IN_FULL = 3;
const ROLLS_IN_TRAIL = 8;

export class Show {
  #table;
  #opening;
  #tumble = createTumble();
  #room;
  #trail = h("ol", { class: "trail", "aria-label": "This duel's rolls" });
  /** @type {import("./moment.js").Moment | undefined} */
  #moment;

  /**
   * @param {import("./pieces.js").CrowdFormat} format
   * @param {Table} table
   * @param {import("./room.js").Controls} controls
   * @param {AbortSignal} signal
   */
  constructor(format, table, controls, signal) {
    this.#table = table;
    this.#opening = format.opening;
    this.board = format.createBoard(this.#tumble.element, signal);
    this.#room = createRoom(table, controls, { side: [this.board.players, this.#trail], main: this.board.whole });
    this.element = this.#room.element;
    this.#say("watching");
  }

  /** Everybody by name, as far as the show has got. */
  inFull() {
    return this.board.inFull(this.#table, this.#moment ?? present(this.#table));
  }

  /**
   * The table as it stands, at once and in silence.
   * @param {Table} table
   */
  draw(table) {
    this.#table = table;
    this.#reach(present(table));
    const { turn, deathroll } = table;
    if (turn === null || !deathroll) return;
    this.#showNumber(deathroll.showing, deathroll.rolls.at(-1)?.seat);
    const whose = turn === soleSeat(table) ? ["Your roll"] : [playerName(nameOf(table, turn)), " to roll"];
    this.#room.tell(...whose, `: 1 to ${figure(deathroll.showing)}`);
  }

  /**
   * Tumbles the die until the roll is known.
   * @param {{ seat: number, from: number }} roll
   * @param {Promise<TableRoll | null> | TableRoll} result
   * @param {Pacer} pacer
   */
  tumble({ seat, from }, result, pacer) {
    this.#room.tell(...does(this.#table, seat, "roll"), ` from ${figure(from)}…`);
    if (tensionAt(from) > 0.6 && !pacer.instant) sounds.heartbeat();
    return this.#tumble.roll({ by: this.#colourOf(seat), from }, result, pacer);
  }

  /**
   * @param {Table} table
   * @param {Pacer} pacer
   * @param {boolean} tumbled whether the first event's die has tumbled already
   */
  async play(table, pacer, tumbled) {
    this.#table = table;
    const { events, seats } = table;
    const isAuto = (/** @type {TableEvent} */ { seat = 0, forced }) => !!seats[seat].bot || forced === "host";
    const behind = events.filter((event) => event.roll && !isAuto(event)).length > MOST_IN_FULL;
    const haste = Math.min(behind ? 0.3 : 1, LONGEST_SHOW_MS / (events.length * USUAL_EVENT_MS));
    const wait = (/** @type {number} */ ms) => pacer.wait(ms * haste);
    let moment = beforeEvents(table, this.#moment);
    this.#reach(moment);

    for (const [at, event] of events.entries()) {
      const { roll } = event;
      const inFull = haste === 1 && !(isAuto(event) && tensionAt(roll?.from ?? 2) < 0.5);
      if (roll && inFull && !(tumbled && at === 0)) await this.tumble(roll, roll, pacer);
      moment = afterEvent(table, moment, event);
      // What is skipped is neither drawn nor heard, but for the end of it.
      const skipped = pacer.instant && at > 1 && at < events.length - 3;
      if (skipped && !(event.kind === "busted" && seats[event.seat ?? 0].you)) continue;
      this.#reach(moment);
      const pause = this.#perform(event, moment, haste < 0.5);
      if (!roll || !isAuto(event) || events.length <= MOST_IN_FULL) this.#room.announceCaption();
      if (at < events.length - 1 || event.kind === "over") await wait(pause);
    }
  }

  /**
   * @param {TableEvent} event
   * @param {import("./moment.js").Moment} moment just after it
   * @param {boolean} hurried then Grix has time only for those who go out
   * @returns {number} how long it needs to sink in, in milliseconds
   */
  #perform({ kind, seat = 0, roll, place = 0, forced }, moment, hurried) {
    const table = this.#table;
    const start = table.start ?? table.wager;
    if (roll) {
      this.#showNumber(roll.value, seat);
      this.#room.tell(
        forced && "The table rolls: ",
        ...does(table, seat, "rolled", "rolled"),
        ` ${figure(roll.value)}`,
      );
      if (!hurried || roll.value === 1) this.#say(occasionOf(roll), seat);
      sounds.land(tensionAt(roll.value));
      return roll.value === 1 ? 900 : 550;
    }
    if (kind === "shuffle") {
      this.#showNumber(start);
      this.#room.tell(`${figure(table.wager * (table.crowd?.order.length ?? 0))} gold is on the table`);
      this.#say(this.#opening);
      sounds.coins();
      return 1700;
    }
    if (kind === "duel") {
      const pair = this.board.duellists(table, moment);
      this.#showNumber(start);
      if (pair.length)
        this.#room.tell(playerName(nameOf(table, pair[0])), " against ", playerName(nameOf(table, pair[1])));
      else this.#room.tell(...does(table, seat, "begin"), ` from ${figure(start)}`);
      const lastTwo = (table.crowd?.order.length ?? 0) - moment.out.size === 2 && moment.duel > 1;
      if (!hurried || lastTwo) this.#say(lastTwo ? "lastTwo" : pair.length ? "duel" : "opens", seat);
      sounds[pair.some((each) => table.seats[each].you) ? "arm" : "chip"]();
      return pair.length ? 1300 : 700;
    }
    if (kind === "leave") {
      this.#room.tell(
        ...(forced ? does(table, seat, "were away too long", "was away too long") : does(table, seat, "leave")),
      );
      this.#say("left", seat);
    } else if (kind === "busted") {
      this.#room.tell(...does(table, seat, "are out", "is out"), `: ${ordinal(place)}`);
      sounds[table.seats[seat].you ? "lose" : "refuse"]();
    } else {
      this.#room.tell(...does(table, seat, "win"), "!");
      sounds.win();
    }
    return 1100;
  }

  /** @param {import("./moment.js").Moment} moment */
  #reach(moment) {
    this.#moment = moment;
    this.#room.entitle(this.board.title(this.#table, moment));
    this.board.draw(this.#table, moment);
    const numbers = [this.#table.start ?? 0, ...moment.values].slice(-ROLLS_IN_TRAIL);
    fill(
      this.#trail,
      numbers.map((number) => h("li", {}, figure(number))),
    );
  }

  /**
   * @param {number} number
   * @param {number} [seat] who rolled it, unless it is the starting number
   */
  #showNumber(number, seat) {
    this.#tumble.show(number, seat === undefined ? "stake" : this.#colourOf(seat));
    this.#room.setTension(seat === undefined || number === 1 ? 0 : tensionAt(number));
  }

  /** @param {number} seat */
  #colourOf(seat) {
    return this.#table.seats[seat].you ? "player" : "grix";
  }

  /**
   * @param {import("./calls.js").Occasion | undefined} occasion
   * @param {number} [seat]
   */
  #say(occasion, seat = 0) {
    this.#room.say(occasion && call(occasion, this.#table.seats[seat].name));
  }
}
