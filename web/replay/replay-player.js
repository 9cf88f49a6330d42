/** Shows an ended run on the stage, frame by frame: sitting down, each stake, each roll, and getting up. */

import { ENDINGS, figure } from "../shell/format.js";
import { announce, notifyFailure } from "../shell/notices.js";
import { Pacer } from "../shell/pace.js";
import { purses } from "../shell/run-state.js";
import { settings } from "../shell/settings.js";
import { sleep } from "../shell/time.js";
import { toEnding } from "../stage/reactions.js";

/** @import { Duel, Run } from "api" */

/** Even at the instant pace a frame must stay long enough to be read. */
const INSTANT_FRAME_MS = 450;

export class ReplayPlayer {
  #run;
  #stage;
  #changed;
  #purses;
  #moving = new AbortController();
  #busy = false;

  /** @type {(Duel | null)[]} each duel as far as it had got, between a null for the start and one for the end */
  frames;
  place = 0;
  playing = false;

  /**
   * @param {Run} run
   * @param {import("../stage/stage.js").Stage} stage
   * @param {AbortSignal} signal
   * @param {() => void} changed called when `place` or `playing` has, and never ahead of the table
   */
  constructor(run, stage, signal, changed) {
    this.#run = run;
    this.#stage = stage;
    this.#changed = changed;
    this.#purses = purses(run);
    const unfolding = (/** @type {Duel} */ duel) => [
      ...duel.rolls.map((_, made) => ({ ...duel, rolls: duel.rolls.slice(0, made), winner: null, gold_after: null })),
      duel,
    ];
    this.frames = [null, ...run.duels.flatMap(unfolding), null];
    signal.addEventListener("abort", () => this.#moving.abort());
  }

  get last() {
    return this.frames.length - 1;
  }

  /**
   * Stops, and shows a frame at once.
   * @param {number} place
   */
  seek(place) {
    this.#moving.abort();
    [this.playing, this.#busy] = [false, false];
    this.place = Math.max(0, Math.min(this.last, place));
    this.#draw();
    this.#changed();
  }

  /** Rolls one frame on. A roll that is in the air lands instead. */
  step() {
    if (this.#busy) this.seek(this.place + 1);
    else if (this.place < this.last) this.#roll(false);
  }

  /** A roll that is in the air is taken back, so pausing gives nothing away. */
  toggle() {
    if (this.playing) return this.seek(this.place);
    if (this.#busy || this.place === this.last) this.seek(this.#busy ? this.place + 1 : 0);
    this.#roll(true);
  }

  /** @param {boolean} onward whether to go on to the end */
  async #roll(onward) {
    this.#moving.abort();
    this.#moving = new AbortController();
    const { signal } = this.#moving;
    const pacer = new Pacer(signal);
    this.playing = onward;
    this.#changed();
    try {
      do {
        await this.#advance(pacer);
        if (!this.playing) break;
        const rest = this.frames[this.place]?.winner ? 1500 : 650;
        await (settings.pace === "instant" ? sleep(INSTANT_FRAME_MS, signal) : pacer.wait(rest));
      } while (!signal.aborted);
    } catch (error) {
      notifyFailure(error);
    }
  }

  /** @param {Pacer} pacer */
  async #advance(pacer) {
    const duel = this.frames[this.place + 1];
    const roll = duel?.rolls.at(-1);
    if (roll) {
      this.#busy = true;
      await this.#stage.roll(roll, roll, pacer);
      pacer.signal.throwIfAborted();
      this.#busy = false;
    } else if (duel) {
      this.#stage.openDuel(duel.stake, this.#purses[duel.number - 1] - duel.stake);
      announce(`Duel ${duel.number}, for ${figure(duel.stake)} gold.`);
    }
    this.place = Math.min(this.last, this.place + 1);
    if (!duel) {
      this.seek(this.last);
      return announce(this.describe());
    }
    this.#changed();
    // With every roll on the table, what is left to play is the verdict. Its own pause is not waited for.
    this.#stage.playOn(duel, pacer).catch(notifyFailure);
  }

  /** The present frame in words. */
  describe() {
    const duel = this.frames[this.place];
    const { ending, gold } = this.#run;
    if (!duel)
      return this.place
        ? `${ENDINGS[ending ?? "abandoned"]}: ${figure(gold)} gold`
        : `Sitting down with ${figure(this.#purses[0])} gold`;
    const roll = duel.rolls.at(-1);
    const what = roll
      ? `${roll.by === "grix" ? "Grix" : "The player"} rolled ${figure(roll.value)}`
      : "The stake is down";
    return `Duel ${duel.number}, for ${figure(duel.stake)}. ${what}`;
  }

  #draw() {
    const [run, stage, duel] = [this.#run, this.#stage, this.frames[this.place]];
    const over = this.place === this.last;
    // A duel that was walked away from is lost.
    const ended = run.duels.map((each) => ({ ...each, winner: each.winner ?? "grix" }));
    const before = over ? ended : ended.slice(0, duel ? duel.number - 1 : 0);
    const shown = duel ? [...before, duel] : before;
    const spent = shown.some(({ rolls }) => rolls.some((roll) => roll.loaded));
    stage.track.show({ max_duels: run.max_duels, duels: shown, status: duel && !duel.winner ? "open" : "ended" });
    stage.purse.showDie(spent ? "spent" : "kept");
    stage.scene.element.querySelector(".speech")?.replaceChildren();
    if (duel) return this.#drawDuel(duel);

    const gold = over ? run.gold : this.#purses[0];
    stage.offer(over ? gold : 0);
    stage.purse.show(gold);
    stage.caption(this.describe());
    stage.scene.react(over ? toEnding(run, gold - this.#purses[0]) : ["smug", "seated"]);
  }

  /** @param {Duel} duel */
  #drawDuel(duel) {
    const [stage, roll] = [this.#stage, duel.rolls.at(-1)];
    if (!roll) stage.scene.react(["smug"]);
    stage.caption(roll ? `Next roll: 1 to ${figure(roll.value)}` : `${figure(duel.stake)} gold is on the table`);
    stage.showDuel(duel);
    stage.purse.show(duel.winner ? this.#purses[duel.number] : this.#purses[duel.number - 1] - duel.stake);
  }
}
