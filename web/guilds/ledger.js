/** `#/guilds/<id>/ledger`: who owes whom, each member's total, each pair's record, and the latest entries. */

import { saveFile } from "../components/download.js";
import { note, panel } from "../components/report.js";
import { withoutSeparators } from "../components/typed.js";
import { get, Problem, post } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h, spoken } from "../shell/dom.js";
import { dayName, figure } from "../shell/format.js";
import { notify, notifyFailure } from "../shell/notices.js";
import { showAgain } from "../shell/router.js";
import { oneFieldForm } from "./forms.js";
import { guildStyles, guildTab, nameOf, personRow, redrawIfChanged } from "./layout.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { Ledger, LedgerDebt as Debt } from "api" */
/** @typedef {`/guilds/${string}/ledger`} Path */
/** @typedef {(tag: string) => HTMLElement} Names */

export const styles = guildStyles;

const PAIRS_SHOWN = 30;
const LINES_SHOWN = 40;

export const show = guildTab("/ledger", async ({ params: { id }, signal }) => {
  const path = /** @type {const} */ (`/guilds/${id}/ledger`);
  /** @type {Ledger} */
  const ledger = await get(path, { signal });
  redrawIfChanged(signal, async () => (await get(path, { signal })).version, ledger.version);
  if (ledger.version === 0) return [emptyLedger(id)];

  const people = new Map(ledger.totals.map((total) => [total.tag, total]));
  /** @type {Names} */
  const name = (tag) => nameOf(people.get(tag) ?? { name: null });
  const yours = (/** @type {Debt} */ { from, to }) => Number(people.get(from)?.you || people.get(to)?.you);
  const debts = ledger.debts
    .toSorted((one, other) => yours(other) - yours(one))
    .map((debt) =>
      line(
        [name(debt.from), " owes ", name(debt.to)],
        (people.get(debt.from)?.you && "You owe this") || (people.get(debt.to)?.you && "You are owed this"),
        gold(debt.gold),
        debt.yours_to_mark &&
          h("button", { class: "button", onclick: () => markPaid(path, ledger, debt, name) }, "Mark paid"),
      ),
    );
  const totals = ledger.totals.map((total) =>
    personRow(total, [total.you && "You", !total.member && "Has left", balanceNote(total)], gold(total.gold, true)),
  );
  const latest = ledger.latest.slice(0, LINES_SHOWN).map((each) => {
    const [from, to] = [name(each.from), name(each.to)];
    const words = { game: [to, " beat ", from], payment: [from, " paid ", to] }[each.kind];
    return line(words, dayName(each.time.slice(0, 10)), gold(each.gold));
  });
  return [
    panel("Settling up", debts.length ? lines(debts) : note("Everybody is even.")),
    panel("Totals", h("ul", { class: "board-rows" }, totals)),
    pairsPanel(path, ledger, name, signal),
    panel(
      "Latest",
      lines(latest),
      h("button", { class: "button", onclick: () => download(path, signal).catch(notifyFailure) }, "Download as CSV"),
    ),
    note("It is all play gold. Nothing is bought, sold or paid out."),
  ];
});

/** @param {string} id */
const emptyLedger = (id) =>
  panel(
    "A clean page",
    h("p", {}, "Play Deathroll at a guild table, and the ledger keeps who won what from whom."),
    h("a", { class: "button gold", href: `#/friends/deathroll?guild=${id}` }, "Open a table"),
  );

/** @param {import("api").Total} total */
function balanceNote({ gold, balance }) {
  if (balance === 0) return gold !== 0 && "settled";
  return `${balance < 0 ? "still to pay" : "still to get"} ${figure(Math.abs(balance))}`;
}

/**
 * @param {number} amount
 * @param {boolean} [signed]
 */
function gold(amount, signed = false) {
  const sign = signed && amount ? (amount > 0 ? "+" : "-") : "";
  return h("span", { class: "gold-won", "data-sign": sign }, sign, figure(Math.abs(amount)), spoken(" gold"));
}

const lines = (/** @type {Child[]} */ rows) => h("ul", { class: "ledger-lines" }, rows);

/**
 * @param {Child[]} words
 * @param {Child} note
 * @param {...Child} after
 */
const line = (words, note, ...after) =>
  h("li", {}, h("span", { class: "ledger-words" }, h("span", {}, words), note && h("small", {}, note)), after);

/**
 * @param {Path} path
 * @param {Ledger} ledger
 * @param {Names} name
 * @param {AbortSignal} signal
 */
function pairsPanel(path, ledger, name, signal) {
  const list = h("div");
  /** @param {import("api").Pair[]} pairs */
  function draw(pairs) {
    const rows = pairs.map((pair) =>
      line(
        [name(pair.ahead), " against ", name(pair.behind)],
        `Won ${figure(pair.wins)}, lost ${figure(pair.losses)}`,
        gold(pair.gold, true),
      ),
    );
    fill(list, rows.length ? lines(rows) : note("No games yet."));
  }

  async function onchange() {
    const member = whose.value;
    const shown = member
      ? await get(`${path}?member=${member}`, { signal }).catch(notifyFailure)
      : { pairs: ledger.pairs.slice(0, PAIRS_SHOWN) };
    if (shown && member === whose.value) draw(shown.pairs);
  }

  const whose = h(
    "select",
    { class: "field", "aria-label": "Whose record", onchange },
    h("option", { value: "" }, ledger.pairs.length > PAIRS_SHOWN ? "Those who met most" : "Everybody"),
    ledger.totals.map((total) => h("option", { value: total.tag }, total.name ?? "Name hidden")),
  );
  onchange();
  return panel("Head to head", ledger.pairs.length > 1 && whose, list);
}

/**
 * @param {Path} path
 * @param {Ledger} ledger
 * @param {Debt} debt
 * @param {Names} name
 */
function markPaid(path, { version }, { from, to, gold }, name) {
  /** @param {string} typed */
  async function send(typed) {
    try {
      await post(`${path}/payments`, { from, to, gold: withoutSeparators(typed), version });
      notify("Marked as paid.");
    } catch (error) {
      if (!(error instanceof Problem && error.status === 409)) throw error;
      notify("The ledger changed just now, so nothing was marked. Here it is as it stands.");
    }
    await showAgain();
  }

  const words = {
    label: "Gold paid: all of it, or a part",
    button: "Mark as paid",
    value: String(gold),
    numeric: true,
  };
  const about = h("p", {}, name(from), " owes ", name(to), ` ${figure(gold)} gold. A payment cannot be unmarked.`);
  openDialog("Mark a payment", about, oneFieldForm(words, send));
}

/**
 * @param {Path} path
 * @param {AbortSignal} signal
 */
async function download(path, signal) {
  const parts = [];
  for (let after = "0"; after; ) {
    const { file, link } = await get(`${path}.csv?after=${after}`, { signal });
    parts.push(file);
    after = /after=(\d+)/.exec(link ?? "")?.[1] ?? "";
  }
  saveFile("ledger.csv", new Blob(parts, { type: "text/csv" }));
  notify("Downloading ledger.csv.");
}
