/**
 * Draws a duel and plays its sounds. It knows no rules and calls no API: a run, a replay or a duel between
 * friends tells it what happened. "player" is the near side of the table and "grix" the far side.
 */

import { fill, h, playerName } from "../shell/dom.js";
import { figure } from "../shell/format.js";
import { announce } from "../shell/notices.js";
import { motionIsReduced } from "../shell/settings.js";
import { sounds } from "../shell/sound.js";
import { createChain } from "./chain.js";
import { createPot } from "./pot.js";
import { createPurse } from "./purse.js";
import { tensionAt, toRoll, toStake, toVerdict } from "./reactions.js";
import { createScene, sceneStyles } from "./scene.js";
import { createTrack } from "./track.js";
import { createTumble } from "./tumble.js";

/** @import { Roll, Side } from "api" */
/** @import { Pacer } from "../shell/pace.js" */
/** @typedef {{ number: number, stake: number, start?: number, rolls: Roll[], winner: Side | null, gold_after?: number | null }} Duel */

export const stageStyles = [
  ...sceneStyles,
  ...["./stage.css", "./tumble.css", "./pieces.css"].map((name) => new URL(name, import.meta.url)),
];

/** A name of "You" is spoken to: "You roll", but "Grix rolls". */
const YOU = "You";

export class Stage {
  #names;
  #chain;
  #tumble = createTumble();
  #pot = createPot();
  #caption = h("p", { class: "caption" });
  #sparks = h("div", { class: "sparks" });
  #stake = 0;
  #called = "Stake";
  /** @type {Roll[]} */
  #rolls = [];

  track = createTrack();
  /** Not on the table until the screen puts `purse.element` among its controls. */
  purse = createPurse();
  /** The space left of the die, for something that is wanted before the first stake. */
  aside = h("div", { class: "aside" });

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.bar a `topBar`
   * @param {HTMLElement} parts.controls goes under the die, or beside it on a low screen; keep its height constant
   * @param {Record<Side, string>} [parts.names]
   * @param {boolean} [parts.withGrix]
   */
  constructor({ bar, controls, names = { player: YOU, grix: "Grix" }, withGrix = true }) {
    this.#names = names;
    this.#chain = createChain(names);
    this.scene = createScene({ withGrix });
    const pieces = [this.#caption, this.#chain.element, this.aside, this.#tumble.element, this.#pot.element];
    this.element = h(
      "div",
      { class: "tavern tense stage" },
      h("div", { class: "scene-header" }, bar, this.track.element),
      this.scene.element,
      h("div", { class: "tabletop" }, h("div", { class: "felt" }, pieces, this.#sparks)),
      h("div", { class: "stage-controls" }, controls),
    );
  }

  get showsVerdict() {
    return "winner" in this.element.dataset;
  }

  /**
   * The words over the die.
   * @param {...import("../shell/dom.js").Child} words
   */
  caption(...words) {
    fill(this.#caption, h("span", {}, words));
  }

  /**
   * Between duels: a stake that is not down yet.
   * @param {number} stake
   */
  offer(stake) {
    this.#lay(0, []);
    this.#tumble.show(stake, "stake");
    this.#pot.show(stake, false);
    this.caption(stake ? "Your stake" : "Choose a stake");
  }

  /**
   * A duel as it stands, at once and in silence.
   * @param {Duel} duel
   */
  showDuel(duel) {
    const last = duel.rolls.at(-1);
    const start = duel.start ?? duel.stake;
    this.#called = start === duel.stake ? "Stake" : "Start";
    this.#lay(start, duel.rolls);
    this.#tumble.show(last?.value ?? start, last?.loaded ? "loaded" : (last?.by ?? "stake"));
    this.#pot.show(duel.winner ? 0 : duel.stake, true);
    if (duel.winner) this.#showVerdict(duel, duel.winner);
    else if (last) this.scene.react(toRoll(last));
  }

  /**
   * Both stakes go down.
   * @param {number} stake
   * @param {number} [left] in the purse
   * @param {number} [start] the first roll's number, if it is not the stake
   */
  openDuel(stake, left, start) {
    this.showDuel({ number: 0, stake, start, rolls: [], winner: null });
    this.caption(`${figure(stake)} gold is on the table`);
    sounds.coins(3);
    sounds.chip();
    if (left === undefined) return;
    this.purse.show(left, true);
    this.scene.react(toStake(stake, left));
  }

  /**
   * Tumbles from now until `result` is known and the tumble's time is up, then lands on it. Nothing else changes before.
   * @param {{ by: Side, from: number, loaded?: boolean }} roll
   * @param {Promise<Roll | null> | Roll} result null if the roll turns out not to have been made
   * @param {Pacer} pacer
   */
  async roll(roll, result, pacer) {
    this.caption(...this.#does(roll.by, "roll"), roll.loaded ? " the loaded die…" : ` from ${figure(roll.from)}…`);
    this.scene.shakeCup(roll.by === "grix");
    if (tensionAt(roll.from) > 0.6 && !pacer.instant) sounds.heartbeat();
    const landed = await this.#tumble.roll(roll, result, pacer).finally(() => this.scene.shakeCup(false));
    if (!landed) return;

    const { by, value, loaded } = landed;
    this.#lay(this.#stake, [...this.#rolls, landed]);
    this.#tumble.show(value, loaded ? "loaded" : by);
    this.caption(this.#name(by), ` rolled ${figure(value)}`);
    if (loaded) this.purse.showDie("spent");
    if (value > 1) this.scene.react(toRoll(landed));
    sounds.land(tensionAt(value));
    announce(`${this.#names[by]} rolled ${figure(value)}${loaded ? " with the loaded die" : ""}.`);
  }

  /**
   * Plays those of the open duel's rolls that are not on the table yet, and then its verdict if it has one.
   * @param {Duel} duel
   * @param {Pacer} pacer
   */
  async playOn(duel, pacer) {
    this.track.mark({ number: duel.number, winner: null });
    for (const roll of duel.rolls.slice(this.#rolls.length)) {
      await pacer.wait(420 + 520 * tensionAt(roll.from) ** 2);
      await this.roll(roll, roll, pacer);
    }
    if (!duel.winner) return;

    const purse = typeof duel.gold_after === "number" ? ` Purse: ${figure(duel.gold_after)}.` : "";
    this.#showVerdict(duel, duel.winner);
    announce(`${this.#caption.textContent}.${purse}`);
    this.track.mark(duel);
    this.#pot.slideTo(duel.winner);
    if (purse) this.purse.show(duel.gold_after ?? 0, true);
    if (duel.winner === "player") this.#scatterCoins();
    sounds[duel.winner === "player" ? "win" : "lose"]();
    await pacer.wait(700);
  }

  /**
   * @param {number} stake
   * @param {Roll[]} rolls
   */
  #lay(stake, rolls) {
    [this.#stake, this.#rolls] = [stake, rolls];
    const showing = rolls.at(-1)?.value ?? 1;
    this.#chain.show(stake, rolls, this.#called);
    this.element.style.setProperty("--tension", String(showing > 1 ? tensionAt(showing) : 0));
    delete this.element.dataset.winner;
  }

  /**
   * @param {Duel} duel
   * @param {Side} winner
   */
  #showVerdict(duel, winner) {
    const gold = ` ${figure(duel.stake)} gold`;
    this.element.dataset.winner = winner;
    if (winner === "grix" && this.#names.player === YOU) this.caption(`You lose${gold}`);
    else this.caption(...this.#does(winner, "win"), gold);
    this.scene.react(toVerdict(duel));
  }

  #scatterCoins() {
    const coins = Array.from({ length: motionIsReduced() ? 0 : 18 }, () => {
      const coin = h("i", { class: "coin", onanimationend: (event) => event.target.remove() });
      coin.style.setProperty("--across", String(Math.random() * 2 - 1));
      coin.style.setProperty("--up", String(0.3 + Math.random()));
      return coin;
    });
    fill(this.#sparks, coins);
  }

  /** @param {Side} side */
  #name(side) {
    return playerName(this.#names[side]);
  }

  /**
   * @param {Side} side
   * @param {string} verb
   */
  #does(side, verb) {
    return [this.#name(side), ` ${verb}${this.#names[side] === YOU ? "" : "s"}`];
  }
}
