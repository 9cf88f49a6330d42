/** The buttons that stand apart from any list: Add a debt, Settle up and Download as CSV. */

import { saveFile } from "../../components/download.js";
import { note } from "../../components/report.js";
import { withoutSeparators } from "../../components/typed.js";
import { get } from "../../shell/api.js";
import { fill, h } from "../../shell/dom.js";
import { figure } from "../../shell/format.js";
import { notify, notifyFailure } from "../../shell/notices.js";
import { form, labelled, textField } from "../forms.js";
import { enter } from "./entering.js";
import { ledgerDialog } from "./focus.js";
import { noteField, personPicker, who, whoInText } from "./parts.js";

/** @import { Book } from "./book.js" */

/** @type {(label: string, act: (book: Book) => Promise<unknown>) => (book: Book) => HTMLElement} */
const button = (label, act) => (book) =>
  h("button", { class: "button", onclick: () => act(book).catch(notifyFailure) }, label);

export const addDebtButton = button("Add a debt", async (book) => {
  const { officer } = book.ledger;
  const people = (await book.totals()).filter(({ status }) => status !== "deleted");
  const debtor = personPicker(people, "Choose…", officer ? "" : book.you);
  const creditor = personPicker(officer ? people : people.filter(({ you }) => !you), "Choose…");
  const amount = textField({ name: "gold", inputmode: "numeric" });
  const why = noteField();

  // A closed picker cuts a long name short.
  const whole = h("p", { hidden: true });
  for (const picker of [debtor, creditor])
    picker.addEventListener("change", () => {
      whole.hidden = !debtor.value || !creditor.value;
      fill(whole, who(book, debtor.value), " will owe ", who(book, creditor.value));
    });

  async function send() {
    const [from, to, gold] = [debtor.value, creditor.value, withoutSeparators(amount.value).trim()];
    if (!from || !to) return from ? "Choose who is owed." : "Choose who owes.";
    if (!gold) return "Type the gold that is owed.";
    const done = () => `Added ${figure(Number(gold))} gold that ${whoInText(book, from)} owes ${whoInText(book, to)}.`;
    return enter(book, [{ route: "debts", body: { from, to, gold, note: why.typed() } }], done);
  }

  const fields = [
    officer && labelled("Who owes", debtor),
    labelled(officer ? "Who is owed" : "Whom you owe", creditor),
    whole,
    labelled("Gold", amount),
    why.element,
  ];
  const about = "For a game played elsewhere, or an opening balance.";
  ledgerDialog(
    "Add a debt",
    note(officer ? about : `${about} A debt to you is added by whoever owes it, or by an officer.`),
    form(fields, h("button", { class: "button gold" }, "Add the debt"), send),
  );
});

export const settleButton = button("Settle up", async (book) => {
  const why = noteField();
  const done = (/** @type {number} */ made) =>
    made ? "Settled up. This list of debts now stays put." : "The list cannot get any shorter, so nothing has changed.";
  const send = () => enter(book, [{ route: "settle", body: { note: why.typed() } }], done);
  ledgerDialog(
    "Settle up?",
    h(
      "p",
      {},
      "The open debts become the shortest list with the same balances. Nobody gains or loses, and nothing is marked as paid.",
    ),
    h("p", {}, "People may then owe somebody they never played, so first mark any gold that has already been sent."),
    note("Debts to or from a deleted account stay as they are. The latest settling up can be undone."),
    form([why.element], h("button", { class: "button gold" }, "Settle up"), send),
  );
});

export const downloadButton = button("Download as CSV", async ({ path, signal }) => {
  const parts = [];
  for (let after = "0"; after; ) {
    const { file, link } = await get(`${path}.csv?after=${after}`, { signal });
    parts.push(file);
    after = /after=(\d+)/.exec(link ?? "")?.[1] ?? "";
  }
  saveFile("ledger.csv", new Blob(parts, { type: "text/csv" }));
  notify("Downloading ledger.csv.");
});
