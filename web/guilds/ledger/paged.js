/** A list that the server gives in pages, with Show more. */

import { get } from "../../shell/api.js";
import { enable, fill, h } from "../../shell/dom.js";
import { notifyFailure } from "../../shell/notices.js";

/** @import { Book } from "./book.js" */
/** @import { Ledger } from "api" */

export const LONGEST_PAGE = { debts: 500, pairs: 500, entries: 100 };
const PAGE = 50;

/**
 * @template Row
 * @typedef {{ rows: Row[], next: string | null }} Page
 */

/**
 * @template Row
 * @typedef {object} Source
 * @property {"debts" | "pairs" | "entries"} route under the ledger's path, and the field of its reply
 * @property {Record<string, string>} [filter]
 * @property {number} [limit] the rows to start with, if not the book's
 * @property {(ledger: Ledger) => Page<Row>} [first] its first page, if that comes with the ledger
 */

/**
 * @template Row
 * @param {Book} book
 * @param {Source<Row>} source
 * @param {number} wanted rows in all
 * @param {Page<Row>} [page] what has been read so far
 * @returns {Promise<Page<Row>>}
 */
export async function readRows(book, { route, filter }, wanted, page) {
  if (page && (!page.next || page.rows.length >= wanted)) return page;
  const rows = page?.rows ?? [];
  const limit = String(Math.min(wanted - rows.length, LONGEST_PAGE[route]));
  const query = new URLSearchParams({ ...filter, limit, ...(page?.next && { cursor: page.next }) });
  /** @type {any} */
  const reply = await get(`${book.path}/${route}?${query}`, { signal: book.signal });
  book.meet(reply.people);
  return readRows(book, { route, filter }, wanted, { rows: [...rows, ...reply[route]], next: reply.next });
}

/**
 * @template Row
 * @param {Book} book
 * @param {Source<Row>} source
 * @param {object} view
 * @param {(row: Row) => HTMLElement} view.row
 * @param {HTMLElement} view.empty
 * @param {string} view.things such as "debts"
 * @param {(rows: Row[]) => Row[]} [view.arrange] is given the rows that were read, and returns those to draw
 * @param {(rows: Row[]) => boolean} [view.lacks] whether a row that matters may have slipped on to the next page
 */
export function pagedList(book, source, { row, empty, things, arrange = (rows) => rows, lacks }) {
  /** @type {Page<Row>} */
  let page = { rows: [], next: null };
  const list = h("ul", { class: "ledger-lines" });
  const more = moreButton(things, list, async () => {
    enable(more, false);
    await extend(page.rows.length + PAGE).catch(notifyFailure);
    enable(more, true);
  });

  function draw(fresh = page) {
    page = fresh;
    fill(list, arrange(page.rows).map(row));
    list.hidden = page.rows.length === 0;
    empty.hidden = !list.hidden;
    more.hidden = !page.next;
  }

  /** @param {number} wanted rows in all */
  async function extend(wanted) {
    const before = page;
    const longer = await readRows(book, source, wanted, before);
    if (page === before) draw(longer);
    return page;
  }

  /** @type {import("./book.js").Part} */
  async function part(ledger) {
    let fresh = await readRows(
      book,
      source,
      Math.max(page.rows.length, source.limit ?? book.limit),
      source.first?.(ledger),
    );
    if (lacks?.(fresh.rows)) fresh = await readRows(book, source, fresh.rows.length + PAGE, fresh);
    return () => draw(fresh);
  }

  return { elements: [empty, list, more], part, extend };
}

/**
 * Takes the focus to the first of the rows that it brings.
 * @param {string} things
 * @param {HTMLElement} list
 * @param {() => unknown} lengthen
 */
export function moreButton(things, list, lengthen) {
  async function onclick() {
    const before = list.children.length;
    await lengthen();
    const first = list.children[Math.min(before, list.children.length - 1)];
    if (!(first instanceof HTMLElement)) return;
    first.tabIndex = -1;
    first.focus({ preventScroll: true });
  }
  return h("button", { class: "button", type: "button", "aria-label": `Show more ${things}`, onclick }, "Show more");
}
