/** The parts that the tables' forms share. */

import { shownPlayer } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { keepName, lastName } from "./saved.js";

/** The server's limit, in characters. A field's own `maxlength` would count an emoji as two. */
const LONGEST_NAME = 24;

/** @param {string} [value] */
export function nameField(value = "") {
  const field = h("input", { class: "field", value, autocomplete: "nickname", dir: "auto", enterkeyhint: "go" });
  field.addEventListener("input", () => {
    const letters = [...field.value];
    if (letters.length > LONGEST_NAME) field.value = letters.slice(0, LONGEST_NAME).join("");
  });
  return field;
}

/** Left blank, it seats an account under the account's name, or a member under their label in the guild. */
export function createOwnName() {
  const field = nameField();
  let typed = false;
  /** @type {boolean | undefined} */
  let byLabel;
  field.addEventListener("input", () => {
    typed = true;
  });

  return {
    field,

    /** @param {boolean} inGuild if so, the name from another table must not take the label's place */
    async suggest(inGuild) {
      if (byLabel === inGuild) return;
      byLabel = inGuild;
      if (!typed) field.value = byLabel ? "" : lastName();
      const { name } = await shownPlayer();
      field.placeholder = byLabel ? "As in the guild" : (name ?? "");
    },

    /** The name to send, which is remembered for the next table. */
    take() {
      if (!byLabel) keepName(field.value);
      return field.value;
    },
  };
}

/**
 * @param {string} label
 * @param {HTMLElement} field
 */
export const labelled = (label, field) => h("label", { class: "labelled" }, h("span", {}, label), field);

/**
 * One choice of a few.
 * @param {string} legend
 * @param {Record<string, string>} labels by value
 * @param {(value: string) => void} [pick]
 */
export function choice(legend, labels, pick = () => {}) {
  const inputs = Object.keys(labels).map((value) =>
    h("input", { type: "radio", name: legend, value, onchange: () => pick(value) }),
  );
  const options = inputs.map((input) => h("label", {}, input, labels[input.value]));
  return {
    element: h("fieldset", {}, h("legend", {}, legend), h("div", { class: "segments" }, options)),

    get value() {
      return inputs.find((input) => input.checked)?.value ?? "";
    },

    set value(value) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}

/**
 * A form that the page sends itself.
 * @param {() => unknown} send
 * @param {...(import("../shell/dom.js").Child | import("../shell/dom.js").Child[])} children
 */
export function form(send, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return send();
  };
  return h("form", { class: "table-form", onsubmit }, ...children);
}
