/** An open run: takes the player's intents, sends moves, and has the stage play what came of them. */

import { Problem, post } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { figure, runName } from "../shell/format.js";
import { iconButton } from "../shell/icons.js";
import { onKeys } from "../shell/keys.js";
import { settingsButton, topBar } from "../shell/layout.js";
import { announce, notify, notifyFailure } from "../shell/notices.js";
import { Pacer } from "../shell/pace.js";
import { showAgain } from "../shell/router.js";
import { duelOn, hasGoneAllIn, showing } from "../shell/run-state.js";
import { onSettings } from "../shell/settings.js";
import { sounds } from "../shell/sound.js";
import { every, onWake } from "../shell/time.js";
import { notifyNotLoaded } from "../shell/updates.js";
import { Stage } from "../stage/stage.js";
import { createControls } from "./controls.js";
import { dismissHint, hintFor } from "./hints.js";
import { createSeal } from "./seal.js";
import { Stake } from "./stake.js";

/** @import { MoveKind as Move, Run } from "api" */

const STAY_EVERY_MS = 60_000;
const ARMED_FOR_MS = 4000;
const CHIPS = { 1: "chip-1", 2: "chip-2", 3: "chip-3", 4: "chip-4", 5: "chip-5", 6: "chip-6" };
const STAKE_KEYS = { ...CHIPS, 0: "clear", Backspace: "clear", s: "edit", ArrowUp: "edit" };
const KEYS = { ...STAKE_KEYS, " ": "go", r: "go", c: "cash-out", l: "loaded" };

const showRules = () =>
  import("../rules/screen.js").then(({ openRules }) => openRules()).catch(() => notifyNotLoaded("The rules"));

export class OpenRun {
  #run;
  #signal;
  #stage;
  #seal;
  #title = h("span");
  #stake = new Stake();
  #controls = createControls((intent, text) => this.#act(intent, text));
  /** @type {Pacer | null} the move being played out; a press can only skip it */
  #pacer = null;
  /** The timer that disarms the loaded die, while it is armed. */
  #armed = 0;
  /** @type {[intent: string, text: string][]} changes to the stake, made while a move was being shown */
  #earlyChanges = [];
  /** What else was asked for meanwhile: "loaded", "cash-out", or "ask" if that was before the duel's result. */
  #earlyMove = "";
  #staying = false;
  /** Whether the last move failed in a way that leaves open whether it was made. */
  #unanswered = false;

  /**
   * @param {Run} run
   * @param {AbortSignal} signal
   * @param {{ justStarted: boolean }} options
   */
  constructor(run, signal, { justStarted }) {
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
    onKeys(
      signal,
      (intent) => {
        this.#controls.takeFocus(intent);
        this.#act(intent);
      },
      KEYS,
    );
    this.element.addEventListener("click", (event) => this.#controls.isLoadedButton(event.target) || this.#disarm());
    addEventListener("keydown", ({ key }) => ["Tab", "Enter", "Escape"].includes(key) && this.#disarm(), { signal });
    onSettings(signal, () => this.#pacer || this.#drawControls());
    every(signal, STAY_EVERY_MS, () => this.#stay());
    onWake(signal, () => this.#stay());
    if (!justStarted) this.#stay();
  }

  /**
   * @param {string} intent
   * @param {string} [text] what was typed
   */
  #act(intent, text = "") {
    const wasArmed = this.#armed !== 0;
    this.#disarm();
    if (this.#pacer) return this.#actEarly(this.#pacer, intent, text);
    const { allowed, stakes } = this.#run;
    if (intent === "go" && allowed.includes("roll")) this.#roll("roll");
    else if (intent === "loaded" && allowed.includes("roll-loaded")) wasArmed ? this.#roll("roll-loaded") : this.#arm();
    else if (intent.endsWith("loaded")) this.#explainLoaded();
    else if (intent === "cash-out" || intent === "ask") this.#cashOut(intent === "ask");
    else if (intent === "go" && stakes) this.#putStakeDown();
    else if (stakes && this.#stake.change(intent, text)) this.#showStake(intent);
  }

  /**
   * While a move is being shown, no other is made. What is meant for the next one is kept, and cuts a result short.
   * @param {Pacer} pacer
   * @param {string} intent
   * @param {string} text
   */
  #actEarly(pacer, intent, text) {
    if (intent === "go") return pacer.skip();
    const { showsVerdict } = this.#stage;
    const isMove = intent === "cash-out" || intent === "loaded";
    this.#earlyMove = isMove ? (intent === "cash-out" && !showsVerdict ? "ask" : intent) : "";
    if (!isMove) this.#earlyChanges.push([intent, text]);
    if (showsVerdict) pacer.skip();
  }

  /** @param {string} words */
  #refuse(words) {
    this.#controls.complain(words);
    announce(words);
  }

  #explainLoaded() {
    const may = this.#run.allowed.includes("roll-loaded");
    this.#refuse(may ? "Press L twice to roll the loaded die." : "The loaded die cannot be rolled now.");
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
      this.#refuse(fault);
      return sounds.refuse();
    }
    if (isAllIn && !hasGoneAllIn(run)) {
      const words = `That is your whole purse, ${figure(gold)} gold. Lose this duel and the run is over.`;
      const agreed = await ask({ title: "All in?", words, yes: "All in", no: "Not yet", danger: true });
      if (!agreed || run !== this.#run || this.#pacer) return;
      this.#controls.takeFocus("go");
    }
    const body = { gold, ...this.#seal.toSend(run) };
    this.#play("stake", body, async (reply, pacer) => {
      this.#seal.element.hidden = true;
      this.#stage.openDuel(gold, run.gold - gold);
      const duel = (await reply)?.duels.at(-1);
      if (!duel) return;
      this.#seal.noteTaken(body);
      announce(`Duel ${duel.number}, for ${figure(gold)} gold.`);
      await this.#stage.playOn(duel, pacer);
    });
  }

  /** @param {Move} move */
  #roll(move) {
    const before = duelOn(this.#run);
    if (!before) return;
    this.#play(move, {}, async (reply, pacer) => {
      const mine = reply.then((run) => run?.duels.at(-1)?.rolls[before.rolls.length] ?? null);
      await this.#stage.roll({ by: "player", from: showing(before), loaded: move === "roll-loaded" }, mine, pacer);
      const duel = (await reply)?.duels.at(-1);
      if (duel) await this.#stage.playOn(duel, pacer);
    });
  }

  /** @param {boolean} unsure */
  async #cashOut(unsure) {
    const run = this.#run;
    if (!run.allowed.includes("cash-out")) return this.#refuse("Finish the duel, then cash out.");
    if (unsure) {
      const words = `That ends the run with ${figure(run.gold)} gold.`;
      const agreed = await ask({ title: "Cash out?", words, yes: "Cash out", no: "Play on" });
      if (!agreed || run !== this.#run || this.#pacer) return;
    }
    this.#play("cash-out", {}, async (reply) => {
      if (await reply) sounds.coins(12);
    });
  }

  /**
   * Sends a move and starts to show it in the same instant. The run held here changes only afterwards.
   * @param {Move} move
   * @param {object} body
   * @param {(reply: Promise<Run | null>, pacer: Pacer) => Promise<void>} animate is given null if the run has
   *   become something other than this move's outcome
   */
  async #play(move, body, animate) {
    const before = this.#run;
    const pacer = new Pacer(this.#signal);
    this.#pacer = pacer;
    this.#earlyMove = "";
    dismissHint(before);
    this.#controls.showBusy(move === "roll" || move === "roll-loaded");
    let [after, followed] = [before, false];
    const reply = this.#send(move, { ...body, version: before.version }).then(({ run, refused }) => {
      after = run;
      followed = !refused && run.version === before.version + 1 && run.ending !== "abandoned";
      return followed ? run : null;
    });
    try {
      await animate(reply, pacer);
      if (followed && after.status === "ended" && move !== "cash-out") await this.#linger();
    } catch (error) {
      this.#unanswered ||= error instanceof Problem && error.status >= 500;
      notifyFailure(error);
    }
    this.#pacer = null;
    pacer.skip();
    if (this.#signal.aborted) return;
    if (followed) this.#await(after);
    else if (after === before) this.#jumpTo(before);
    else this.#catchUp(after);
    if (followed && this.#earlyMove && after.status === "open") this.#act(this.#earlyMove);
    if (this.#unanswered) this.#stay();
  }

  /** The last duel's verdict stays up for a moment, even if its tumble was skipped. */
  #linger() {
    this.#pacer = new Pacer(this.#signal);
    return this.#pacer.wait(1300);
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
      // A run that was abandoned a week ago is gone.
      if (error instanceof Problem && error.status === 404) showAgain();
      throw error;
    }
  }

  /** Keeps the run open while the table is in view, and notices what was done to it elsewhere. */
  async #stay() {
    if (this.#staying || this.#pacer || document.hidden) return;
    this.#staying = true;
    const reply = await this.#send("stay", {}).catch(() => null);
    this.#staying = false;
    if (!reply || this.#pacer || this.#signal.aborted || this.#run.status === "ended") return;
    if (reply.run.version > this.#run.version || reply.run.status === "ended") this.#catchUp(reply.run);
  }

  /** @param {Run} run */
  #catchUp(run) {
    if (run.ending === "abandoned") notify("This run ended while you were away from it.");
    else if (this.#unanswered) notify("The reply to your last move was lost. This is the run as it stands.");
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
    if (run !== this.#run) {
      this.#stake.propose(run);
      this.#unanswered = false;
    }
    for (const [intent, text] of this.#earlyChanges.splice(0)) if (run.stakes) this.#stake.change(intent, text);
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
