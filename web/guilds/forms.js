/** A guild's forms, which show the server's refusal under their fields. */

import { forAPlayer } from "../components/typed.js";
import { Problem } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { notifyFailure } from "../shell/notices.js";

/** @import { Attributes, Child } from "../shell/dom.js" */

let ids = 0;

/** @param {Attributes} [attributes] */
export const textField = (attributes) =>
  h("input", { class: "field", dir: "auto", autocomplete: "off", enterkeyhint: "go", ...attributes });

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} field
 */
export function labelled(label, field) {
  field.id = `guild-field-${++ids}`;
  return h("div", { class: "guild-field" }, h("label", { for: field.id }, label), field);
}

/**
 * A refusal takes the focus to the last field whose `name` it mentions, or that has none.
 * @param {Child[]} fields
 * @param {HTMLElement} buttons
 * @param {(button: HTMLElement | null) => Promise<unknown>} send a string that it resolves to is shown as a refusal
 */
export function form(fields, buttons, send) {
  const fault = h("p", { class: "error", id: `guild-fault-${++ids}`, role: "alert" });
  const element = h("form", { class: "guild-form", onsubmit, oninput: () => complain("") }, fields, fault, buttons);
  const inputs = [...element.querySelectorAll("input")];
  for (const input of inputs) input.setAttribute("aria-describedby", fault.id);

  /** @param {string} words */
  function complain(words) {
    fill(fault, words);
    const wrong = inputs.findLast(({ name }) => words !== "" && words.includes(name));
    for (const input of inputs) input.setAttribute("aria-invalid", String(input === wrong));
    wrong?.focus();
  }

  async function onsubmit(/** @type {SubmitEvent} */ event) {
    event.preventDefault();
    try {
      const refusal = await send(event.submitter);
      if (typeof refusal === "string") complain(refusal);
    } catch (error) {
      if (error instanceof Problem) complain(forAPlayer(error.message));
      else notifyFailure(error);
    }
  }

  return element;
}

/**
 * @param {{ label: string, button: string, value?: string, look?: string }} words
 * @param {(typed: string) => Promise<unknown>} send as for `form`
 */
export function oneFieldForm({ label, button, value = "", look = "gold" }, send) {
  const field = textField({ value });
  return form([labelled(label, field)], h("button", { class: `button ${look}` }, button), () => send(field.value));
}
