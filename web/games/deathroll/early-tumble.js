/** A tumble that begins on the press, before the server has said what was rolled. */

import { Pacer } from "../../shell/pace.js";

/**
 * @template Roll
 * @typedef {(result: Promise<Roll | null>, pacer: Pacer) => Promise<unknown>} Tumble
 */

/** @template Roll */
export class EarlyTumble {
  #pacer;
  #landed;
  /** @type {(roll: Roll | null) => void} */
  #tell = () => {};

  /**
   * @param {AbortSignal} signal
   * @param {Tumble<Roll>} tumble shows it until `result` is known
   */
  constructor(signal, tumble) {
    this.#pacer = new Pacer(signal);
    const result = new Promise((resolve) => {
      this.#tell = resolve;
    });
    this.#landed = tumble(result, this.#pacer).catch(() => {});
  }

  skip() {
    this.#pacer.skip();
  }

  /** @param {Roll | null} roll null if something else happened first */
  async land(roll) {
    this.#tell(roll);
    await this.#landed;
    this.skip();
  }

  cancel() {
    this.#tell(null);
    this.skip();
  }
}
