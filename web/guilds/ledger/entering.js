/** Makes entries in the ledger, each once, also while other people are making theirs. */

import { forAPlayer } from "../../components/typed.js";
import { Problem, post } from "../../shell/api.js";
import { count, figure } from "../../shell/format.js";
import { notifyFailure } from "../../shell/notices.js";
import { say } from "./outcome.js";
import { readRows } from "./paged.js";

/** @import { Book } from "./book.js" */
/** @import { Ledger, LedgerEntry as Entry } from "api" */

/**
 * @typedef {object} Step one request
 * @property {"payments" | "payments/batch" | "debts" | "write-offs" | "voids/batch" | "settle"} route
 * @property {object} body
 * @property {number} [entries] how many it makes, if more than one
 * @property {() => string | false} [changed] once the ledger is drawn afresh: why it must not be sent again
 */

const TRIES = 6;
const VOIDS_IN_A_BATCH = 45;
const BUSY = "Somebody else got to the ledger first, so that was not entered. Try again.";

/** @type {WeakSet<Book>} */
const writing = new WeakSet();

/**
 * Takes the steps in turn until one is refused, draws the ledger, and says what was done.
 * @param {Book} book
 * @param {Step[]} steps
 * @param {(entries: number) => string} done words for that many
 * @returns {Promise<string | undefined>} the refusal, if nothing was entered and a dialog is there to show it
 */
export async function enter(book, steps, done) {
  const dialogs = [...document.querySelectorAll("dialog")];
  const refuse = (/** @type {string} */ words) => (dialogs.at(-1)?.open ? words : void say(book, words));
  if (writing.has(book)) return refuse("Your last entry is still on its way. Try again when it has arrived.");
  writing.add(book);
  try {
    const { made, ledger, refusal } = await takeSteps(book, steps);
    if (!ledger) return refuse(refusal);
    // First, so that the focus is back on the dialog's line when that is drawn anew.
    for (const dialog of dialogs.toReversed()) dialog.close();
    const isUndo = steps[0].route === "voids/batch";
    const [mine] = await Promise.all([
      isUndo ? [] : yoursToVoid(book, made).catch(() => []),
      book.show(ledger).catch(notifyFailure),
    ]);
    const words = refusal ? `${done(made.length)} The rest was not entered. ${refusal}` : done(made.length);
    if (mine.length > 0) say(book, words, () => undo(book, mine));
    else say(book, isUndo || ledger.officer ? words : `${words} If that was a slip, an officer can undo it.`);
  } finally {
    writing.delete(book);
  }
}

export const isWriting = (/** @type {Book} */ book) => writing.has(book);

/**
 * @param {Book} book
 * @param {Step[]} steps
 */
async function takeSteps(book, steps) {
  /** @type {{ made: number[], ledger?: Ledger, refusal: string }} */
  const result = { made: [], refusal: "" };
  let { version } = book.ledger;
  const progress = new Text();
  if (steps.length > 1) say(book, "Working…").append(progress);
  for (const step of steps) {
    const sent = await send(book, step, version);
    if (typeof sent === "string") return { ...result, refusal: sent };
    result.ledger = sent.ledger;
    // Not the reply's version, which may count somebody else's entry that the next step has not seen.
    const last = Math.min(sent.version + (step.entries ?? 1), sent.ledger.version);
    for (version = sent.version; version < last; ) result.made.push(++version);
    if (steps.length > 1) progress.textContent = ` ${figure(result.made.length)} done.`;
  }
  return result;
}

/**
 * @param {Book} book
 * @param {Step} step
 * @param {number} version
 * @returns {Promise<string | { ledger: Ledger, version: number }>} the refusal, or the reply and the version it took
 */
async function send(book, { route, body, changed }, version) {
  try {
    for (let tries = 0; tries < TRIES; tries++) {
      // It has no signal, so that turning to another view does not stop a batch halfway.
      const ledger = await post(`${book.path}/${route}?limit=${book.limit}`, { ...body, version }).catch((error) => {
        if (!(error instanceof Problem && error.code === "stale_version")) throw error;
      });
      if (ledger) return { ledger, version };
      await book.show(await book.read());
      const change = changed?.();
      if (change) return change;
      ({ version } = book.ledger);
    }
    return BUSY;
  } catch (error) {
    if (error instanceof Problem) return forAPlayer(error.message);
    if (book.signal.aborted) return BUSY;
    throw error;
  }
}

/**
 * @param {Book} book
 * @param {number[]} made the entries' numbers, in order
 */
async function yoursToVoid(book, made) {
  /** @type {import("./paged.js").Page<Entry> | undefined} */
  let page;
  while (made.length > 0 && (!page || (page.next && page.rows.every(({ entry }) => entry > made[0]))))
    page = await readRows(book, { route: "entries" }, (page?.rows.length ?? 0) + made.length + 5, page);
  const mine = page?.rows.filter((entry) => entry.by === book.you && entry.yours_to_void);
  return made.filter((number) => mine?.some(({ entry }) => entry === number));
}

/**
 * @param {Book} book
 * @param {number[]} entries their numbers
 */
function undo(book, entries) {
  /** @type {Step[]} */
  const steps = [];
  for (let start = 0; start < entries.length; start += VOIDS_IN_A_BATCH) {
    const batch = entries.slice(start, start + VOIDS_IN_A_BATCH);
    steps.push({ route: "voids/batch", body: { entries: batch }, entries: batch.length });
  }
  const done = (/** @type {number} */ made) => (entries.length > 1 ? `Undid ${count(made, "payment")}.` : "Undone.");
  return enter(book, steps, done);
}
