/** What the ledger's views share: gold, lines, and the fields for a person and a note. */

import { h, spoken } from "../../shell/dom.js";
import { figure } from "../../shell/format.js";
import { icon } from "../../shell/icons.js";
import { labelled, textField } from "../forms.js";
import { nameInText, nameOf, plainName } from "../layout.js";

/** @import { Book } from "./book.js" */
/** @import { Attributes, Child } from "../../shell/dom.js" */
/** @import { GuildPerson, Total } from "api" */

const LONGEST_NOTE = 200;

export const GONE = { member: "", left: "Has left", removed: "Removed", deleted: "Account deleted" };

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** @type {(one: GuildPerson, other: GuildPerson) => number} */
export const byName = (one, other) => compare(plainName(one), plainName(other));

/** @type {(book: Book, tag: string) => HTMLElement} */
export const who = (book, tag) => nameOf(book.person(tag));

/** @type {(book: Book, tag: string) => string} */
export const whoInText = (book, tag) => nameInText(book.person(tag));

/**
 * @param {number} amount
 * @param {boolean} [signed]
 */
export function gold(amount, signed = false) {
  const sign = signed && amount ? (amount > 0 ? "+" : "-") : "";
  return h("span", { class: "gold-won", "data-sign": sign }, sign, figure(Math.abs(amount)), spoken(" gold"));
}

/**
 * @param {Child | Child[]} main
 * @param {Child} [small]
 */
export const words = (main, small) =>
  h("span", { class: "ledger-words" }, h("span", {}, main), small ? h("small", {}, small) : null);

/**
 * A whole line that opens a dialog.
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const lineButton = (attributes, ...children) =>
  h(
    "button",
    { class: "ledger-line", type: "button", "aria-haspopup": "dialog", ...attributes },
    children,
    icon("next"),
  );

export function noteField() {
  const field = textField({ name: "note" });
  const element = labelled(`Note (optional, up to ${LONGEST_NOTE} characters)`, field);
  return { element, typed: () => field.value.trim() || undefined };
}

/**
 * The player comes first, then the members and then the others, each by name.
 * @param {Total[]} people
 * @param {string} nobody the words for no choice
 * @param {string} [chosen] a tag
 */
export function personPicker(people, nobody, chosen = "") {
  const rank = (/** @type {Total} */ { you, status }) => Number(!you) + Number(status !== "member");
  const options = people
    .toSorted((one, other) => rank(one) - rank(other) || byName(one, other))
    .map((person) => {
      const aside = person.you ? "you" : GONE[person.status].toLowerCase();
      const label = aside ? `${nameInText(person)} (${aside})` : plainName(person);
      return h("option", { value: person.tag, selected: person.tag === chosen }, label);
    });
  return h("select", { class: "field" }, h("option", { value: "" }, nobody), options);
}
