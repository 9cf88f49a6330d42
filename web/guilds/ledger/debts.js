/** A list of open debts. Those that the player may mark have tick boxes, and one button marks them all as paid. */

import { note } from "../../components/report.js";
import { enable, fill, h, spoken } from "../../shell/dom.js";
import { count, figure } from "../../shell/format.js";
import { announce, notifyFailure } from "../../shell/notices.js";
import { enter } from "./entering.js";
import { say } from "./outcome.js";
import { LONGEST_PAGE, pagedList } from "./paged.js";
import { openDebt } from "./pair.js";
import { byName, GONE, gold, lineButton, who, whoInText, words } from "./parts.js";

/** @import { Book } from "./book.js" */
/** @import { Child } from "../../shell/dom.js" */
/** @import { LedgerDebt as Debt } from "api" */

const PAYMENTS_IN_A_BATCH = 90;
const CHANGED = "A debt changed just now and lost its tick, so the ticked ones were not marked. Look, and press again.";

const keyOf = (/** @type {Debt} */ { from, to }) => `${from}-${to}`;
const sum = (/** @type {Debt[]} */ debts) => debts.reduce((total, debt) => total + debt.gold, 0);

/**
 * @param {Book} book
 * @param {Child | Child[]} heading
 * @param {string} empty
 * @param {Omit<import("./paged.js").Source<Debt>, "route">} source
 */
export function debtsPanel(book, heading, empty, source) {
  /** @type {Map<string, Debt>} Each as it was when it was ticked. */
  const ticked = new Map();
  /** @type {Map<string, number>} The gold of those that lost their tick by changing. */
  const unticked = new Map();
  /** @type {Map<string, number>} */
  const places = new Map();
  /** @type {Debt[]} */
  let markable = [];

  const all = h("input", { type: "checkbox", onchange: () => tickAll().catch(notifyFailure).finally(drawTicks) });
  const mark = h("button", { class: "button gold two-lines" });
  const tools = h("div", { class: "ledger-tools" }, h("label", { class: "ledger-tick" }, all, "Select all"), mark);
  const lacks = (/** @type {Debt[]} */ debts) => debts.filter((debt) => ticked.has(keyOf(debt))).length < ticked.size;
  const list = pagedList(
    book,
    { route: "debts", ...source },
    { row, arrange, lacks, empty: note(empty), things: "debts" },
  );
  const title = h("h2", { id: `debts-${Object.keys(source.filter ?? {})}` }, heading);
  const element = h("form", { class: "panel", "aria-labelledby": title.id, onsubmit }, title, tools, list.elements);

  /**
   * New rows go at the end, by name, and the others stay where the player saw them.
   * @param {Debt[]} debts
   */
  function arrange(debts) {
    const name = (/** @type {string} */ tag) => book.person(tag);
    const sorted = debts.toSorted((a, b) => byName(name(a.from), name(b.from)) || byName(name(a.to), name(b.to)));
    for (const key of sorted.map(keyOf)) places.set(key, places.get(key) ?? places.size);
    keepTicks(debts);
    return sorted.sort((a, b) => Number(places.get(keyOf(a))) - Number(places.get(keyOf(b))));
  }

  /** @param {Debt[]} debts */
  function keepTicks(debts) {
    markable = debts.filter((debt) => debt.yours_to_mark);
    const owed = new Map(markable.map((debt) => [keyOf(debt), debt.gold]));
    for (const [key, debt] of ticked) {
      if (owed.get(key) === debt.gold) continue;
      ticked.delete(key);
      if (owed.has(key)) unticked.set(key, debt.gold);
    }
    drawTools();
  }

  function drawTools() {
    tools.hidden = markable.length === 0;
    all.checked = ticked.size > 0 && ticked.size === markable.length;
    all.indeterminate = ticked.size > 0 && !all.checked;
    enable(mark, ticked.size > 0);
    fill(
      mark,
      ticked.size > 0 ? `Mark ${figure(ticked.size)} paid` : "Mark paid",
      h("small", {}, ticked.size > 0 ? `${figure(sum([...ticked.values()]))} gold` : "None is ticked"),
    );
  }

  function drawTicks() {
    for (const box of element.querySelectorAll("input")) if (box !== all) box.checked = ticked.has(box.value);
    drawTools();
  }

  async function tickAll() {
    if (!all.checked) return ticked.clear();
    const { next } = await list.extend(LONGEST_PAGE.debts);
    for (const debt of markable) ticked.set(keyOf(debt), debt);
    if (next) say(book, `The ${figure(ticked.size)} that are shown are ticked. More debts follow them.`);
    else announce(`${count(ticked.size, "debt")} ticked.`);
  }

  /** @param {Debt} debt */
  function row(debt) {
    const { from, to } = debt;
    const key = keyOf(debt);
    const sentence = `${whoInText(book, from)} owes ${whoInText(book, to)} ${figure(debt.gold)} gold`;
    const box = h("input", {
      type: "checkbox",
      value: key,
      checked: ticked.has(key),
      "aria-label": sentence,
      "data-spot": `tick-${key}`,
      onchange() {
        if (box.checked) ticked.set(key, debt);
        else ticked.delete(key);
        drawTools();
      },
    });
    // The heading names whoever the list is filtered by.
    const other = source.filter && (source.filter.from ? to : from);
    const short =
      other === to
        ? [spoken(`${whoInText(book, from)} owes `), who(book, to)]
        : [who(book, from), spoken(` owes ${whoInText(book, to)}`)];
    const was = unticked.get(key);
    const aside = was ? `Was ${figure(was)} when you ticked it` : other && GONE[book.person(other).status];
    return h(
      "li",
      {},
      debt.yours_to_mark && h("label", { class: "ledger-tick" }, box),
      lineButton(
        {
          "data-spot": `debt-${key}`,
          onclick: () => openDebt(book, debt).catch(notifyFailure),
        },
        words(other ? short : [who(book, from), " owes ", who(book, to)], aside),
        gold(debt.gold),
      ),
    );
  }

  async function onsubmit(/** @type {Event} */ event) {
    event.preventDefault();
    const debts = [...ticked.values()];
    if (debts.length === 0) return announce("First tick the debts that have been paid.");
    unticked.clear();
    /** @type {import("./entering.js").Step[]} */
    const steps = [];
    for (let start = 0; start < debts.length; start += PAYMENTS_IN_A_BATCH) {
      const batch = debts.slice(start, start + PAYMENTS_IN_A_BATCH);
      steps.push({
        route: "payments/batch",
        body: { payments: batch.map(({ from, to, gold }) => ({ from, to, gold })) },
        entries: batch.length,
        changed: () => debts.slice(start).some((debt) => !ticked.has(keyOf(debt))) && CHANGED,
      });
    }
    const done = (/** @type {number} */ made) =>
      `Marked ${count(made, "debt")} as paid: ${figure(sum(debts.slice(0, made)))} gold.`;
    await enter(book, steps, done);
  }

  return { element, part: list.part };
}
