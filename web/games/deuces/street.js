/** Draws a game of DEUCE$. It knows no rules and calls no API: it draws the scene that it is given. */

import { fill, h } from "../../shell/dom.js";
import { figure } from "../../shell/format.js";
import { motionIsReduced } from "../../shell/settings.js";
import { nameOf } from "../../tables/seats.js";
import { picture } from "./cards.js";
import { createBank, createCorner, lineup } from "./pieces.js";
import { SLANG } from "./slang.js";

/** @import { Deuces as Scene, Term } from "api" */
/** @import { Child } from "../../shell/dom.js" */

const KEPT_CALLS = 5;
/** The calls that are first to make room. */
const EVERYDAY = ["stack_the_bank", "bank", "queue", "duel"].map((term) => `[data-term="${term}"]`).join();

export class Street {
  #corners = [createCorner("far"), createCorner("near")];
  #bank = createBank();
  #queue = h("ol", { class: "lineup", "aria-label": "The queue" });
  #queued = "";
  #calls = h("ul", { class: "calls", "aria-label": "Slang just called" });
  #terms = h("p", { class: "duel-terms" });
  #splash = h("div", { class: "splash", "aria-hidden": "true" });
  #prize = h("div", { class: "new-card", "aria-hidden": "true" });
  #why = h("p", { class: "why" });
  #news = h("p", { class: "news" });

  /**
   * @param {import("api").Table} table
   * @param {HTMLElement} bar
   * @param {HTMLElement} controls
   */
  constructor(table, bar, controls) {
    /** Where the names come from, and who is connected. */
    this.table = table;
    const [far, near] = this.#corners.map((corner) => corner.element);
    const sign = h("p", { class: "neon-sign", "aria-hidden": "true" }, "DEUCE$");
    this.element = h(
      "div",
      { class: "street alley", "data-crowd": table.seats.length > 6 ? "big" : "small" },
      h("div", { class: "wall" }, bar, sign, this.#queue),
      h(
        "div",
        { class: "pavement" },
        h("div", { class: "pitch-marks" }, far, this.#calls, this.#bank.element, this.#terms, near, this.#splash),
        h("div", { class: "talk" }, this.#why, this.#news),
        controls,
      ),
      this.#prize,
    );
  }

  /** @param {number | null | undefined} seat */
  cornerOf(seat) {
    return this.#corners.find((corner) => corner.seat === seat);
  }

  /**
   * Everything but the dice.
   * @param {Scene} scene
   * @param {boolean} [judged] whether the throws on the ground are counted in `wins` yet
   */
  show(scene, judged = true) {
    const { table } = this;
    const nobodyYet = this.#corners[0].seat === null;
    const upNext = [...(scene.winded === null ? [] : [scene.winded]), ...scene.queue].slice(0, 2);
    const duellists = scene.duel?.seats ?? (nobodyYet ? upNext : []);
    for (const [side, seat] of this.#sides(duellists).entries()) this.#corners[side].take(seat, table.seats[seat]);
    for (const corner of this.#corners) corner.show(scene, table);
    this.#bank.show(scene);
    this.element.dataset.heat = String(scene.heat);

    const cornered = this.#corners.map((corner) => corner.seat);
    const waiting = [...scene.queue, ...scene.busted].filter((seat) => !cornered.includes(seat));
    const look = (/** @type {number} */ seat) => [
      nameOf(table, seat),
      scene.chips[seat],
      table.seats[seat].connected,
      table.seats[seat].left,
    ];
    const queued = JSON.stringify([waiting.map(look), scene.busted, scene.stacked]);
    if (queued !== this.#queued) fill(this.#queue, lineup(scene, table, cornered));
    this.#queued = queued;

    if (!scene.duel) return;
    // A round keeps its number for as long as its dice lie on the ground.
    const { wins, round_winner } = scene.duel;
    const round = wins[0] + wins[1] + (judged && round_winner !== null ? 0 : 1);
    const limit = table.rules?.rounds ?? 0;
    const length = !limit ? `Round ${round}` : round > limit ? "Decider" : `Round ${round} of ${limit}`;
    const lines = [`Duel ${scene.duel.number}`, length, `Wager ${figure(scene.wager)}`];
    fill(
      this.#terms,
      lines.map((line) => h("span", {}, `${line} `)),
    );
  }

  /**
   * The dice as they lie, and who is pleased about them.
   * @param {import("api").DeucesDuel} duel
   * @param {boolean} judged whether the round's result may be shown yet
   */
  showDice(duel, judged) {
    for (const [place, seat] of duel.seats.entries()) this.cornerOf(seat)?.dice.show(duel.throws[place]);
    this.cheer(judged ? duel.round_winner : null);
  }

  /** @param {number | null} winner */
  cheer(winner) {
    for (const { element, seat } of this.#corners) {
      element.dataset.mood = winner === null ? "calm" : seat === winner ? "glad" : "glum";
    }
  }

  /**
   * Sets the next thrower's dice going. A new round picks the other pair up.
   * @param {number} seat
   * @param {boolean} opensRound
   * @returns {number} how many ms they have been tumbling already
   */
  tumble(seat, opensRound) {
    if (opensRound) {
      for (const corner of this.#corners) if (corner.seat !== seat) corner.dice.show(null);
      this.wipe();
      this.cheer(null);
    }
    this.point(seat);
    return this.cornerOf(seat)?.dice.tumble() ?? 0;
  }

  /** A new round takes the last one's verdict away. */
  wipe() {
    this.fade();
    fill(this.#why);
  }

  /** Greys what has been said so far. */
  fade() {
    for (const words of [this.#why, ...this.#calls.children]) words.classList.add("past");
  }

  /**
   * Marks whose move it is.
   * @param {number | null} seat
   * @param {...Child} note
   */
  point(seat, ...note) {
    for (const corner of this.#corners) {
      corner.element.dataset.up = String(corner.seat === seat);
      fill(corner.note, corner.seat === seat && note);
    }
  }

  /** @param {Child[]} words why the last round, or duel, went as it did */
  explain(words) {
    fill(this.#why, words);
    this.#why.classList.remove("past");
    for (const call of this.#calls.querySelectorAll(".past")) call.remove();
  }

  /** @param {Child[]} words */
  tell(words) {
    fill(this.#news, words);
  }

  /** @param {Term[]} terms chalked up beside the bank, until the next round is over */
  call(terms) {
    for (const term of terms) {
      this.#calls.querySelector(`[data-term="${term}"]`)?.remove();
      this.#calls.append(h("li", { "data-term": term }, SLANG[term][0]));
    }
    while (this.#calls.children.length > KEPT_CALLS) {
      (this.#calls.querySelector(EVERYDAY) ?? this.#calls.firstElementChild)?.remove();
    }
  }

  /** @param {Term | null} term in lights across the street */
  flash(term) {
    fill(this.#splash, term && h("b", { "data-term": term }, SLANG[term][0]));
  }

  /** @param {Term[]} terms cards that are new to this browser's collection */
  award(terms) {
    const [name, , strokes] = SLANG[terms[0]];
    const news = terms.length > 1 ? `${terms.length} new Slang Cards` : "New Slang Card";
    const card = h("p", { "data-term": terms[0] }, picture(strokes), h("small", {}, news), h("b", {}, name));
    fill(this.#prize, card);
    setTimeout(() => card.remove(), 3200);
  }

  /**
   * Chips fly between a corner and the bank.
   * @param {number} seat
   * @param {"in" | "out"} way
   * @param {number} chips
   * @param {number} ms
   */
  slide(seat, way, chips, ms) {
    const purse = this.cornerOf(seat)?.element.querySelector(".chip-count");
    if (!purse || motionIsReduced() || ms <= 0) return;
    const ends = [purse, this.#bank.element].map((end) => {
      const { x, y, width, height } = end.getBoundingClientRect();
      return `${x + Math.min(width, height) / 2}px ${y + height / 3}px`;
    });
    for (let place = 0; place < Math.min(chips, 8); place++) {
      const chip = h("i", { class: "flying-chip" });
      this.element.append(chip);
      const timing = {
        duration: ms * 0.7,
        delay: (place * ms) / 24,
        easing: "ease-in-out",
        fill: /** @type {const} */ ("both"),
      };
      chip.animate({ translate: way === "in" ? ends : ends.toReversed() }, timing).onfinish = () => chip.remove();
    }
  }

  /**
   * You have the near corner. Otherwise whoever stays on keeps theirs.
   * @param {number[]} duellists
   * @returns {number[]} far, then near
   */
  #sides(duellists) {
    const [one, other] = duellists;
    const [far, near] = this.#corners.map((corner) => corner.seat);
    const own = duellists.filter((seat) => this.table.seats[seat].you);
    const swap = own.length === 1 ? own[0] === one : one === near || other === far;
    return swap ? duellists.toReversed() : duellists;
  }
}
