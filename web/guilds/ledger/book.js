/** The ledger that is on screen: who is in it, and the parts that show it, which are all read again together. */

import { get } from "../../shell/api.js";
import { keepFocus } from "./focus.js";

/** @import { GuildPerson, Ledger } from "api" */

/**
 * Reads what a part of the screen needs, and resolves to the function that draws it.
 * @typedef {(ledger: Ledger) => Promise<() => void>} Part
 */

/**
 * Reads them all, and resolves to the function that draws them together.
 * @param {Iterable<Part>} parts
 * @param {Ledger} ledger
 */
export async function readParts(parts, ledger) {
  const drawings = await Promise.all([...parts].map((part) => part(ledger)));
  return () => {
    for (const draw of drawings) draw();
  };
}

export class Book {
  /** @type {Set<Part>} */
  parts = new Set();
  /** @type {Map<string, GuildPerson>} */
  #people = new Map();
  #readings = 0;

  /**
   * @param {`/guilds/${string}/ledger`} path
   * @param {number} limit the rows in the first page of a list
   * @param {Ledger} ledger
   * @param {string} you the player's tag
   * @param {AbortSignal} signal
   */
  constructor(path, limit, ledger, you, signal) {
    this.path = path;
    this.limit = limit;
    /** The one that is drawn. An entry is sent with its `version`. */
    this.ledger = ledger;
    this.you = you;
    this.signal = signal;
    this.meet([...ledger.totals, ...ledger.people]);
  }

  read = () => get(`${this.path}?limit=${this.limit}`, { signal: this.signal });

  /**
   * Draws every part at once, when all have been read.
   * @param {Ledger} ledger
   */
  async show(ledger) {
    const reading = ++this.#readings;
    this.meet([...ledger.totals, ...ledger.people]);
    const draw = await readParts(this.parts, ledger);
    if (reading !== this.#readings) return;
    this.ledger = ledger;
    const giveBack = keepFocus();
    draw();
    giveBack();
  }

  /** @param {GuildPerson[]} people */
  meet(people) {
    for (const person of people) this.#people.set(person.tag, person);
  }

  /**
   * @param {string} tag
   * @returns {GuildPerson}
   */
  person(tag) {
    return this.#people.get(tag) ?? { tag, name: null, avatar_url: null, status: "left" };
  }

  /** Everybody's totals, which one reply holds unless the guild is very old. */
  async totals(ledger = this.ledger) {
    const totals = [...ledger.totals];
    for (let cursor = ledger.next.totals; cursor; ) {
      const query = new URLSearchParams({ cursor });
      const page = await get(`${this.path}/totals?${query}`, { signal: this.signal });
      totals.push(...page.totals);
      cursor = page.next;
    }
    this.meet(totals);
    return totals.sort((one, other) => other.gold - one.gold);
  }
}
