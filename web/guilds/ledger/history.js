/** The ledger's entries, the newest first: what each did, who made it and when, and its Undo. */

import { note } from "../../components/report.js";
import { fill, h } from "../../shell/dom.js";
import { count } from "../../shell/format.js";
import { form } from "../forms.js";
import { enter } from "./entering.js";
import { ledgerDialog } from "./focus.js";
import { pagedList } from "./paged.js";
import { gold, noteField, who, whoInText, words } from "./parts.js";

/** @import { Book } from "./book.js" */
/** @import { LedgerEntry as Entry } from "api" */

const LINES_SHOWN = 4;
const KINDS = { game: "Game", payment: "Payment", debt: "Debt", "write-off": "Write-off", settle: "Settling up" };
const VERBS = { game: "lost to", payment: "paid", debt: "owes", "write-off": "was let off by", settle: "owes" };
const OWED_BACK = "If it has been paid or written off since, that gold is then owed back, unless you undo that too.";
const OWED_AGAIN = "That gold is then owed again.";
const AFTER_UNDOING = {
  game: OWED_BACK,
  debt: OWED_BACK,
  payment: OWED_AGAIN,
  "write-off": OWED_AGAIN,
  settle: "The earlier debts come back, and whatever has been paid on this list is then owed back.",
};
const LOCAL_TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Book} book
 * @param {Record<string, string>} [filter]
 */
export function entryList(book, filter) {
  /** @param {Entry} entry */
  function row(entry) {
    const [first] = entry.lines;
    const whose = first ? `: ${sentence(entry, first, (tag) => whoInText(book, tag)).join("")}` : "";
    const undo = h(
      "button",
      {
        class: "link",
        "aria-label": `Undo #${entry.entry}, ${titleOf(entry)}${entry.kind === "settle" ? "" : whose}`,
        "aria-haspopup": "dialog",
        "data-spot": `undo-${entry.entry}`,
        onclick: () => askToUndo(book, entry),
      },
      "Undo",
    );
    const attributes = { class: "ledger-entry", "data-undone": entry.voided_by !== null };
    return h("li", attributes, describe(book, entry, Boolean(filter), entry.yours_to_void && undo));
  }
  return pagedList(
    book,
    { route: "entries", filter },
    { row, arrange: joinParts, empty: note("Nothing yet."), things: "entries" },
  );
}

/**
 * A long settling up comes in parts.
 * @param {Entry[]} parts
 */
function joinParts(parts) {
  /** @type {Entry[]} */
  const entries = [];
  for (const part of parts) {
    const last = entries.at(-1);
    if (last?.entry === part.entry && last.kind === part.kind) last.lines = [...part.lines, ...last.lines];
    else entries.push({ ...part });
  }
  return entries;
}

/** A void is described as the entry that it undoes. */
const kindOf = (/** @type {Entry} */ { kind, undone }) => /** @type {keyof typeof KINDS} */ (undone ?? kind);

const isCarriedOver = (/** @type {Entry} */ { kind, by }) => kind === "settle" && by === null;

/** @param {Entry} entry */
function titleOf(entry) {
  if (isCarriedOver(entry)) return "Debts carried over";
  const kind = KINDS[kindOf(entry)];
  return entry.kind === "void" ? `Undoing of ${kind.toLowerCase()} #${entry.undoes}` : kind;
}

/**
 * @template Name
 * @param {Entry} entry
 * @param {Entry["lines"][number]} line
 * @param {(tag: string) => Name} name
 */
const sentence = (entry, { from, to }, name) => [name(from), ` ${VERBS[kindOf(entry)]} `, name(to)];

/**
 * @param {Book} book
 * @param {Entry} entry
 * @param {boolean} filtered whether it has only some of its lines
 * @param {HTMLElement | false} [undo]
 */
function describe(book, entry, filtered, undo) {
  const { by, time, lines } = entry;
  const maker = by ? [" · by ", who(book, by)] : entry.kind === "game" ? [" · at a table"] : [];
  const title = h("b", {}, isCarriedOver(entry) ? "" : `#${entry.entry} `, titleOf(entry));
  const when = h("span", {}, h("time", { datetime: time }, LOCAL_TIME.format(new Date(time))), maker);
  const undone = entry.voided_by !== null && h("span", { class: "ledger-undone" }, `Undone by #${entry.voided_by}`);

  const line = (/** @type {Entry["lines"][number]} */ each) =>
    h("p", {}, words(sentence(entry, each, (tag) => who(book, tag))), gold(each.gold));
  const rest = h("div");
  const long = lines.length > LINES_SHOWN + 1;
  const ontoggle = () => fill(rest, lines.slice(LINES_SHOWN).map(line));
  return [
    h("div", { class: "ledger-entry-head" }, words([title, " ", undone], when), undo),
    h(
      "div",
      { class: "ledger-entry-lines", "data-struck": entry.kind === "void" || entry.voided_by !== null },
      (long ? lines.slice(0, LINES_SHOWN) : lines).map(line),
      long && h("details", { ontoggle }, h("summary", {}, count(lines.length - LINES_SHOWN, "more line")), rest),
    ),
    entry.kind === "settle" && lines.length === 0 && note(filtered ? "It left no debt here." : "It left no debts."),
    isCarriedOver(entry) && note("The whole guild was settled up in this list, so a debt may not match its games."),
    entry.note ? h("p", { class: "ledger-note" }, h("bdi", {}, entry.note)) : null,
  ];
}

/**
 * @param {Book} book
 * @param {Entry} entry
 */
function askToUndo(book, entry) {
  const why = noteField();
  const body = () => ({ entries: [entry.entry], note: why.typed() });
  const send = () => enter(book, [{ route: "voids/batch", body: body() }], () => `Undid #${entry.entry}.`);
  ledgerDialog(
    "Undo this entry?",
    h("div", { class: "ledger-entry" }, describe(book, entry, true)),
    note(AFTER_UNDOING[kindOf(entry)]),
    note("It is undone for everybody in it, and stays in the history. An undoing cannot be undone."),
    form([why.element], h("button", { class: "button red" }, "Undo it"), send),
  );
}
