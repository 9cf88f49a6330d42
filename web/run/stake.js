/** The stake being chosen, and reading one that was typed. */

import { figure } from "../shell/format.js";

/** The stake being put together, within the range and from the chips that the server offers. */
export class Stake {
  /** @type {import("api").Stakes} */
  #offer = { min: 0, max: 0, proposed: null };
  /** @type {number[]} */
  #chips = [];
  /** Whether the next chip adds to the stake. The first one replaces what the table proposed. */
  #adding = false;
  #unreadable = false;
  #beforeTyping = { gold: 0, adding: false };
  gold = 0;
  /** @type {string | null} the player's own spelling of it, while they type */
  typed = null;

  /** @param {import("api").Run} run */
  propose({ stakes, chips }) {
    if (!stakes) return;
    [this.#offer, this.#chips] = [stakes, chips];
    this.#set(stakes.proposed ?? 0, false);
  }

  /**
   * @param {string} intent "chip-1" to "chip-6", "clear", "type" or "undo"
   * @param {string} text
   * @returns {boolean} whether the intent was about the stake
   */
  change(intent, text) {
    const { max } = this.#offer;
    if (intent.startsWith("chip-")) {
      const chip = this.#chips[Number(intent.slice(5)) - 1] ?? max;
      this.#set(Math.min((this.#adding ? this.gold : 0) + chip, max), true);
    } else if (intent === "clear") {
      this.#set(0, false);
    } else if (intent === "undo" && this.typed !== null) {
      this.#set(this.#beforeTyping.gold, this.#beforeTyping.adding);
    } else if (intent === "type") {
      if (this.typed === null) this.#beforeTyping = { gold: this.gold, adding: this.#adding };
      const gold = readGold(text);
      this.#set(gold ?? 0, false);
      [this.typed, this.#unreadable] = [text, gold === null];
    } else return false;
    return true;
  }

  /** Whether a space would be part of what is being typed, as in `12 500`. */
  get takesSpace() {
    return /\S$/.test(this.typed ?? "") && (this.fault !== null || this.gold * 100 <= this.#offer.max);
  }

  get isAllIn() {
    return this.gold === this.#offer.max;
  }

  /** Why it cannot go down, if it cannot. */
  get fault() {
    const { min, max } = this.#offer;
    const range = min === max ? figure(min) : `${figure(min)} to ${figure(max)}`;
    if (this.#unreadable) return `Type a whole number: ${range} gold.`;
    return this.gold < min || this.gold > max ? `You can stake ${range} gold.` : null;
  }

  /**
   * @param {number} gold
   * @param {boolean} adding
   */
  #set(gold, adding) {
    [this.gold, this.#adding, this.typed, this.#unreadable] = [gold, adding, null, false];
  }
}

/**
 * Reads `1250`, `1,250`, `1.250`, `1 250`, `1.25k`, `40.0` and `40 gold`. Anything else, such as `40.5`, is null.
 * @param {string} text
 */
function readGold(text) {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s|g(old)?\s*$/g, "");
  if (/^\d{1,3}([,.'’]\d{3})+$/.test(plain)) return Number(plain.replace(/\D/g, ""));
  const [, number, unit] = /^(\d*(?:[.,]\d*)?)([km]?)$/.exec(plain) ?? [];
  const gold = plain ? Number(`${number?.replace(",", ".")}e${{ k: 3, m: 6 }[unit] ?? 0}`) : 0;
  return Number.isSafeInteger(gold) ? gold : null;
}
