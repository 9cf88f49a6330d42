/** Keeps one table up to date: polls it, sends moves, and hands each new state on, one at a time and in order. */

import { get, Problem, post } from "../shell/api.js";
import { guardClicks } from "../shell/clicks.js";
import { notify, notifyFailure } from "../shell/notices.js";
import { Beat } from "../shell/pace.js";
import { showAgain } from "../shell/router.js";
import { onWake, sleep } from "../shell/time.js";

/** @typedef {import("./types.js").Table} Table */

const MINUTE = 60_000;

/**
 * How long to leave between polls.
 * @param {Table} table
 * @param {number} quiet ms since it last changed
 */
export function pollGap(table, quiet) {
  if (table.clock) return 900;
  // With no clock in a game of yours, only another tab of your own could move.
  if (table.status === "playing" && table.allowed.length) return 20_000;
  return quiet < 2 * MINUTE ? 900 : quiet < 10 * MINUTE ? 3000 : 15_000;
}

export class Feed {
  #signal;
  #present;
  #changedAt = performance.now();
  #rest = new AbortController();
  #jobs = Promise.resolve();
  #waiting = 0;
  /** @type {Beat | null} */
  #beat = null;

  /**
   * @param {Table} table
   * @param {AbortSignal} signal
   * @param {(table: Table, beat: Beat) => Promise<void>} present
   */
  constructor(table, signal, present) {
    /** The table as last presented. */
    this.table = table;
    this.#signal = signal;
    this.#present = present;
    onWake(signal, () => this.#rest.abort());
    signal.addEventListener("abort", () => this.#rest.abort());
  }

  /** Whether a move is on its way or being shown. */
  get busy() {
    return this.#waiting > 0;
  }

  skip() {
    this.#beat?.skip();
  }

  /**
   * A click handler for a button that moves, or skips the move that is being shown.
   * @param {() => unknown} act
   */
  onClick(act) {
    return guardClicks(() => this.busy)(() => {
      const moves = !this.busy;
      act();
      return moves;
    });
  }

  /** Presents the first table, with any events that it brings, and polls from then on. */
  async begin() {
    await this.#show(async () => this.table);
    for (let asked = performance.now(); !this.#signal.aborted; ) {
      this.#rest = new AbortController();
      await sleep(this.#gap - (performance.now() - asked), this.#rest.signal);
      await this.#jobs;
      asked = performance.now();
      if (!document.hidden) await this.#poll();
    }
  }

  /**
   * A move that answers what is on screen, and so is void if the table has moved on.
   * @param {string} move
   * @param {object} [body]
   */
  move(move, body = {}) {
    return this.#show(() => this.#send(move, { ...body, version: this.table.version }));
  }

  /**
   * A request that holds whatever else has happened, and that does no harm if it arrives twice.
   * @param {string} action
   * @param {object} [body]
   */
  ask(action, body = {}) {
    this.skip();
    return this.#show(() => this.#send(action, body));
  }

  get #gap() {
    return pollGap(this.table, performance.now() - this.#changedAt);
  }

  async #poll() {
    const before = this.table;
    try {
      const table = await this.#look();
      const same = JSON.stringify(table) === JSON.stringify({ ...before, events: [] });
      if (!same && !this.busy && this.table === before) await this.#show(async () => table);
    } catch (error) {
      if (error instanceof Problem && error.status === 404) showAgain();
      else notifyFailure(error);
    }
  }

  /** @returns {Promise<Table>} */
  #look() {
    return get(`/tables/${this.table.id}?since=${this.table.version}`, { signal: this.#signal });
  }

  /**
   * A 409 is no failure: it brings the table as it stands.
   * @param {string} action
   * @param {object} body
   * @returns {Promise<Table>}
   */
  async #send(action, body) {
    const options = { signal: this.#signal, repeatable: true };
    /** @type {Table} */
    const table = await post(`/tables/${this.table.id}/${action}`, body, options).catch((error) => {
      if (!(error instanceof Problem && error.body.table)) throw error;
      if (error.code !== "stale_version") notify(error.message);
      return error.body.table;
    });
    // A reply's events start at the version that was sent. With none sent, some may lie between.
    return "version" in body || table.games === 0 ? table : this.#look();
  }

  /** @param {() => Promise<Table>} fetchTable */
  #show(fetchTable) {
    this.#waiting++;
    this.#jobs = this.#jobs.then(async () => {
      this.#beat = new Beat(this.#signal);
      try {
        const table = await fetchTable().catch((error) => {
          notifyFailure(error);
          return { ...this.table, events: [] };
        });
        this.#signal.throwIfAborted();
        const gap = this.#gap;
        if (table.version !== this.table.version) this.#changedAt = performance.now();
        await this.#present(table, this.#beat);
        this.table = table;
        if (this.#gap < gap) this.#rest.abort();
      } catch (error) {
        if (!this.#signal.aborted) reportError(error);
      } finally {
        this.#beat.skip();
        this.#waiting--;
      }
    });
    return this.#jobs;
  }
}
