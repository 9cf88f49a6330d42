/** `#/guilds/<id>/ledger?view=&member=`: the player's debts, everybody's, the history, and the totals. */

import { note, panel } from "../../components/report.js";
import { get, Problem } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { showAgain } from "../../shell/router.js";
import { onWake } from "../../shell/time.js";
import { guildStyles, guildTab } from "../layout.js";
import { addDebtButton, downloadButton, settleButton } from "./actions.js";
import { Book } from "./book.js";
import { debtsPanel } from "./debts.js";
import { isWriting } from "./entering.js";
import { memberFilter } from "./filter.js";
import { entryList } from "./history.js";
import { outcomeBar } from "./outcome.js";
import { who } from "./parts.js";
import { pairsPanel, totalsPanel } from "./totals.js";

/** @import { Child } from "../../shell/dom.js" */

export const styles = [...guildStyles, new URL("./ledger.css", import.meta.url)];

/**
 * A view with two lists starts each short, so that a phone reaches the second.
 * @type {Record<string, { label: string, limit: number, build: (book: Book, id: string) => Promise<Child[]> }>}
 */
const VIEWS = {
  yours: { label: "Yours", limit: 10, build: yours },
  debts: { label: "All debts", limit: 50, build: allDebts },
  history: { label: "History", limit: 20, build: history },
  totals: { label: "Totals", limit: 10, build: totals },
};

export const show = guildTab("/ledger", async ({ params: { id }, query, signal }, me) => {
  const asked = query.get("view") ?? "";
  const view = Object.hasOwn(VIEWS, asked) ? asked : "yours";
  const { limit, build } = VIEWS[view];
  const path = /** @type {const} */ (`/guilds/${id}/ledger`);
  const book = new Book(path, limit, await get(`${path}?limit=${limit}`, { signal }), me.player.id, signal);
  const parts = await build(book, id);
  await book.show(book.ledger);
  onWake(signal, () => catchUp(book));

  const tabs = Object.entries(VIEWS).map(([name, { label }]) =>
    h(
      "a",
      { href: `#${path}${name === "yours" ? "" : `?view=${name}`}`, "aria-current": name === view && "page" },
      label,
    ),
  );
  return [
    h("nav", { class: "segments guild-views", "aria-label": "Ledger" }, tabs),
    outcomeBar(),
    parts,
    note("It is all play gold. Nothing is bought, sold or paid out."),
  ];
});

/**
 * Nothing changes under an open dialog: its entry must be checked against what the player saw.
 * @param {Book} book
 */
async function catchUp(book) {
  try {
    const ledger = await book.read();
    const busy = isWriting(book) || document.querySelector("dialog[open]");
    const news = ledger.version >= book.ledger.version && JSON.stringify(ledger) !== JSON.stringify(book.ledger);
    if (news && !busy) await book.show(ledger);
  } catch (error) {
    if (error instanceof Problem && error.status === 404 && !book.signal.aborted) showAgain();
  }
}

/**
 * @param {Book} book
 * @param {string} id
 */
async function yours(book, id) {
  const owing = debtsPanel(book, "You owe", "You owe nobody.", {
    filter: { from: book.you },
    first: ({ you_owe, next }) => ({ rows: you_owe, next: next.you_owe }),
  });
  const owed = debtsPanel(book, "You are owed", "Nobody owes you.", {
    filter: { to: book.you },
    first: ({ owed_to_you, next }) => ({ rows: owed_to_you, next: next.owed_to_you }),
  });
  const clean = panel(
    "A clean page",
    h("p", {}, "Play Deathroll at a guild table, and the ledger keeps who won what from whom."),
    h("a", { class: "button gold", href: `#/friends/deathroll?guild=${id}` }, "Open a table"),
    note("Coming from a spreadsheet? Add each opening balance as a debt."),
  );
  book.parts.add(owing.part).add(owed.part);
  book.parts.add(async ({ version }) => () => {
    clean.hidden = version > 0;
    owing.element.hidden = owed.element.hidden = version === 0;
  });
  return [clean, owing.element, owed.element, addDebtButton(book)];
}

/** @param {Book} book */
async function allDebts(book) {
  const { field, shown } = await memberFilter(book, "Debts of", (member) =>
    member
      ? [
          debtsPanel(book, [who(book, member), " owes"], "Nobody.", { filter: { from: member } }),
          debtsPanel(book, [who(book, member), " is owed by"], "Nobody.", { filter: { to: member } }),
        ]
      : [
          debtsPanel(book, "Open debts", "Everybody is even.", {
            first: ({ debts, next }) => ({ rows: debts, next: next.debts }),
          }),
        ],
  );
  return [h("div", { class: "buttons" }, addDebtButton(book), book.ledger.officer && settleButton(book)), field, shown];
}

/** @param {Book} book */
async function history(book) {
  const { field, shown } = await memberFilter(book, "Entries of", (member) => {
    const { elements, part } = entryList(book, member ? { member } : undefined);
    return [{ element: panel("History", elements), part }];
  });
  return [field, shown, downloadButton(book)];
}

/** @param {Book} book */
async function totals(book) {
  const { field, shown } = await memberFilter(book, "Record of", (member) => [
    totalsPanel(book, member),
    pairsPanel(book, member),
  ]);
  return [field, shown];
}
