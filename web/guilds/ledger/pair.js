/** The dialog about two people: what lies behind their debt or their record, and marking that debt. */

import { withoutSeparators } from "../../components/typed.js";
import { fill, h } from "../../shell/dom.js";
import { figure } from "../../shell/format.js";
import { form, labelled, textField } from "../forms.js";
import { readParts } from "./book.js";
import { enter } from "./entering.js";
import { ledgerDialog } from "./focus.js";
import { entryList } from "./history.js";
import { readRows } from "./paged.js";
import { noteField, who, whoInText } from "./parts.js";

/** @import { Book, Part } from "./book.js" */
/** @import { Child } from "../../shell/dom.js" */
/** @import { LedgerDebt as Debt, Pair } from "api" */

/**
 * @param {Book} book
 * @param {Pair} pair
 */
export function openPair(book, { ahead, behind }) {
  const about = h("p", {}, who(book, ahead), " against ", who(book, behind));
  return open(book, "Head to head", [ahead, behind], [about]);
}

/**
 * @param {Book} book
 * @param {Debt} debt
 */
export function openDebt(book, debt) {
  const { from, to } = debt;
  let owed = debt.gold;
  const about = h("p", {});
  const amount = textField({ value: figure(owed), inputmode: "numeric" });
  const note = noteField();
  const writeOff = h("button", { class: "button" }, "Write off");
  const buttons = h("div", { class: "buttons" }, h("button", { class: "button gold" }, "Mark as paid"), writeOff);

  function draw(gold = owed) {
    owed = gold;
    fill(about, who(book, from), " owes ", who(book, to), " ", h("b", {}, owed ? `${figure(owed)} gold` : "nothing"));
  }

  /** @type {Part} */
  async function part(ledger) {
    if (ledger === book.ledger) return draw;
    /** @type {import("./paged.js").Page<Debt>} */
    const { rows } = await readRows(book, { route: "debts", filter: { from } }, Infinity);
    return () => draw(rows.find((each) => each.to === to)?.gold ?? 0);
  }

  /** @param {HTMLElement | null} button */
  async function send(button) {
    const [seen, gold] = [owed, withoutSeparators(amount.value).trim()];
    if (!gold) return "Type the gold: all of the debt, or a part.";
    const changed = () =>
      owed !== seen &&
      `This debt ${owed ? `became ${figure(owed)} gold` : "was cleared"} just now, so nothing was entered.`;
    const [payer, payee, sum] = [whoInText(book, from), whoInText(book, to), `${figure(Number(gold))} gold`];
    const route = button === writeOff ? "write-offs" : "payments";
    const done =
      button === writeOff ? `Wrote off ${sum} that ${payer} owed ${payee}.` : `${payer} paid ${payee} ${sum}.`;
    return enter(book, [{ route, body: { from, to, gold, note: note.typed() }, changed }], () => done);
  }

  const marking = debt.yours_to_mark
    ? form([labelled("Gold: all of it, or a part", amount), note.element], buttons, send)
    : h("p", { class: "faded" }, "Whoever is owed marks it as paid, or an officer does.");
  return open(book, "A debt", [from, to], [about, marking], part);
}

/**
 * @param {Book} book
 * @param {string} title
 * @param {[string, string]} tags
 * @param {Child[]} above the history
 * @param {...Part} parts
 */
async function open(book, title, [member, other], above, ...parts) {
  const history = entryList(book, { member, with: other });
  const own = [history.part, ...parts];
  const draw = await readParts(own, book.ledger);
  draw();
  if (document.querySelector("dialog[open]")) return;
  const dialog = ledgerDialog(title, above, h("h3", {}, "Between the two"), history.elements);
  for (const part of own) book.parts.add(part);
  dialog.addEventListener("close", () => {
    for (const part of own) book.parts.delete(part);
  });
}
