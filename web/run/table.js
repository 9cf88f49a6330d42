/** An open run: takes the player's intents, sends moves, and has the stage play what came of them. */

import { Problem, post } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { figure, runName } from "../shell/format.js";
import { iconButton, settingsButton, topBar } from "../shell/frame.js";
import { onKeys } from "../shell/keys.js";
import { announce, notify, notifyFailure } from "../shell/notices.js";
import { Beat } from "../shell/pace.js";
import { showAgain } from "../shell/router.js";
import { onSettings } from "../shell/settings.js";
import { sounds } from "../shell/sound.js";
import { every, onWake } from "../shell/time.js";
import { Stage } from "../stage/stage.js";
import { createControls } from "./controls.js";
import { hintFor, learn } from "./hints.js";
import { duelOn, hasGoneAllIn, showing } from "./reading.js";
import { createSeal } from "./seal.js";
import { Stake } from "./stake.js";

/** @typedef {import("../shell/types.js").Run} Run */
/** @typedef {import("../shell/types.js").Move} Move */

const STAY_EVERY_MS = 60_000;
const ARMED_FOR_MS = 4000;

const showRules = () =>
  import("../lobby/rules.js")
    .then(({ openRules }) => openRules())
    .catch(() => notify("The rules did not load. Check your connection and reload."));

export class Table {
  #run;
  #signal;
  #stage;
  #seal;
  #title = h("span");
  #stake = new Stake();
  #controls = createControls((intent, text) => this.#act(intent, text));
  /** @type {Beat | null} the move being played out; a press can only skip it */
  #beat = null;
  /** The timer that disarms the loaded die, while it is armed. */
  #armed = 0;
  #staying = false;

  /**
   * @param {Run} run
   * @param {AbortSignal} signal
   */
  constructor(run, signal) {
    this.#run = run;
    this.#signal = signal;
    this.#seal = createSeal(run);
    const tools = [iconButton("help", "How to play", showRules), settingsButton()];
    const bar = topBar(this.#title, { backLabel: "Leave the table", tools });
    this.#stage = new Stage({ bar, controls: this.#controls.element });
    this.#stage.aside.append(this.#seal.element);
    this.#controls.holdPurse(this.#stage.purse.element);
    this.element = this.#stage.element;

    this.#stake.propose(run);
    this.#jumpTo(run);
    if (!duelOn(run)) this.#stage.scene.react(["smug", run.version ? "back" : "seated"]);
    onKeys(signal, (intent) => {
      this.#controls.takeFocus(intent);
      this.#act(intent);
    });
    this.element.addEventListener("click", (event) => this.#controls.isLoadedButton(event.target) || this.#disarm());
    addEventListener("keydown", ({ key }) => ["Tab", "Enter", "Escape"].includes(key) && this.#disarm(), { signal });
    onSettings(signal, () => this.#beat || this.#drawControls());
    every(signal, STAY_EVERY_MS, () => this.#stay());
    onWake(signal, () => this.#stay());
    this.#stay();
  }

  /**
   * @param {string} intent
   * @param {string} [text] what was typed
   * @returns {boolean} whether a move was sent
   */
  #act(intent, text = "") {
    const wasArmed = this.#armed !== 0;
    this.#disarm();
    if (this.#beat) {
      if (intent === "go") this.#beat.skip();
      return false;
    }
    const { allowed, stakes } = this.#run;
    if (intent === "go" && allowed.includes("roll")) this.#roll("roll");
    else if (intent === "loaded" && allowed.includes("roll-loaded")) wasArmed ? this.#roll("roll-loaded") : this.#arm();
    else if (intent === "cash-out" && allowed.includes("cash-out")) this.#cashOut();
    else if (intent === "go" && stakes) this.#putStakeDown();
    else if (stakes && this.#stake.change(intent, text)) this.#showStake(intent);
    return this.#beat !== null;
  }

  #arm() {
    this.#armed = setTimeout(() => this.#disarm(), ARMED_FOR_MS);
    this.#drawControls();
    sounds.arm();
    announce("Loaded die in hand. Press again to roll it.");
  }

  #disarm() {
    if (!this.#armed) return;
    clearTimeout(this.#armed);
    this.#armed = 0;
    this.#drawControls();
  }

  /** @param {string} intent */
  #showStake(intent) {
    const { gold, isAllIn } = this.#stake;
    this.#stage.offer(gold);
    this.#stage.scene.react([isAllIn ? "hungry" : "smug"]);
    this.#drawControls();
    if (intent === "type") return;
    sounds.chip();
    announce(gold ? `Stake: ${figure(gold)}${isAllIn ? ", all in" : ""}.` : "Stake cleared.");
  }

  async #putStakeDown() {
    const run = this.#run;
    const { gold, fault, isAllIn } = this.#stake;
    if (fault) {
      this.#controls.complain(fault);
      announce(fault);
      return sounds.refuse();
    }
    if (isAllIn && !hasGoneAllIn(run)) {
      const words = `That is your whole purse, ${figure(gold)} gold. Lose this duel and the run is over.`;
      const agreed = await ask({ title: "All in?", words, yes: "All in", no: "Not yet", danger: true });
      if (!agreed || run !== this.#run || this.#beat) return;
      this.#controls.takeFocus("go");
    }
    this.#play("stake", { gold, ...this.#seal.toSend(run) }, async (reply, beat) => {
      this.#seal.element.hidden = true;
      this.#stage.openDuel(gold, run.gold - gold);
      const duel = (await reply)?.duels.at(-1);
      if (!duel) return;
      announce(`Duel ${duel.number}, for ${figure(gold)} gold.`);
      await this.#stage.playOn(duel, beat);
    });
  }

  /** @param {Move} move */
  #roll(move) {
    const before = duelOn(this.#run);
    if (!before) return;
    this.#play(move, {}, async (reply, beat) => {
      const mine = reply.then((run) => run?.duels.at(-1)?.rolls[before.rolls.length] ?? null);
      await this.#stage.roll({ by: "player", from: showing(before), loaded: move === "roll-loaded" }, mine, beat);
      const duel = (await reply)?.duels.at(-1);
      if (duel) await this.#stage.playOn(duel, beat);
    });
  }

  #cashOut() {
    this.#play("cash-out", {}, async (reply) => {
      if (await reply) sounds.coins(12);
    });
  }

  /**
   * Sends a move and starts its performance in the same instant. The run held here changes only afterwards.
   * @param {Move} move
   * @param {object} body
   * @param {(reply: Promise<Run | null>, beat: Beat) => Promise<void>} perform is given null if the run has
   *   become something other than this move's outcome
   */
  async #play(move, body, perform) {
    const before = this.#run;
    const beat = new Beat(this.#signal);
    this.#beat = beat;
    learn(before);
    this.#controls.showBusy(move === "roll" || move === "roll-loaded");
    let [after, followed] = [before, false];
    const reply = this.#send(move, { ...body, version: before.version }).then(({ run, refused }) => {
      after = run;
      followed = !refused && run.version === before.version + 1 && run.ending !== "abandoned";
      return followed ? run : null;
    });
    try {
      await perform(reply, beat);
      if (followed && after.status === "ended" && move !== "cash-out") await this.#linger();
    } catch (error) {
      notifyFailure(error);
    }
    this.#beat = null;
    beat.skip();
    if (this.#signal.aborted) return;
    if (followed) this.#await(after);
    else if (after === before) this.#jumpTo(before);
    else this.#catchUp(after);
  }

  /** The last duel's verdict stays up for a moment, even if its tumble was skipped. */
  #linger() {
    this.#beat = new Beat(this.#signal);
    return this.#beat.wait(1300);
  }

  /**
   * A 409 is no failure: it brings the run as it stands.
   * @param {Move | "stay"} action
   * @param {object} body
   * @returns {Promise<{ run: Run, refused: boolean }>}
   */
  async #send(action, body) {
    try {
      const run = await post(`/runs/${this.#run.id}/${action}`, body, { signal: this.#signal, repeatable: true });
      return { run, refused: false };
    } catch (error) {
      if (error instanceof Problem && error.body.run) return { run: error.body.run, refused: true };
      // Signed out or deleted in another tab: the run is no longer this player's.
      if (error instanceof Problem && error.status === 404) showAgain();
      throw error;
    }
  }

  /** Keeps the run open while the table is in view, and notices what was done to it elsewhere. */
  async #stay() {
    if (this.#staying || this.#beat || document.hidden) return;
    this.#staying = true;
    const reply = await this.#send("stay", {}).catch(() => null);
    this.#staying = false;
    if (!reply || this.#beat || this.#signal.aborted || this.#run.status === "ended") return;
    if (reply.run.version > this.#run.version || reply.run.status === "ended") this.#catchUp(reply.run);
  }

  /** @param {Run} run */
  #catchUp(run) {
    if (run.ending === "abandoned") notify("This run ended while you were away from it.");
    else notify(`This run ${run.ending ? "ended" : "moved on"} in another tab or on another device.`);
    this.#jumpTo(run);
  }

  /** @param {Run} run */
  #jumpTo(run) {
    const last = run.duels.at(-1);
    this.#disarm();
    if (last) this.#stage.showDuel(last);
    this.#stage.purse.show(run.gold);
    this.#await(run);
    if (!last) this.#stage.offer(this.#stake.gold);
  }

  /**
   * Waits for the player's next decision.
   * @param {Run} run
   */
  #await(run) {
    // After a failure the run is the same one, and so is the stake that the player had chosen.
    if (run !== this.#run) this.#stake.propose(run);
    this.#run = run;
    if (run.status === "ended") return void showAgain();
    const duel = duelOn(run);
    fill(this.#title, `${runName(run)} · Duel ${duel?.number ?? run.duels.length + 1}`);
    if (duel)
      this.#stage.caption(duel.rolls.length ? `Grix rolled ${figure(showing(duel))}. Your go` : "You roll first");
    this.#seal.element.hidden = run.version > 0;
    this.#stage.track.show(run);
    this.#stage.purse.showDie(run.allowed.includes("roll-loaded") ? "ready" : run.loaded_die ? "kept" : "spent");
    this.#drawControls();
    const hint = hintFor(run);
    if (hint) announce(hint);
  }

  #drawControls() {
    this.#controls.show(this.#run, this.#stake, this.#armed !== 0, hintFor(this.#run));
  }
}
