/** The choice of one member, which narrows a view and is kept in the address. */

import { fill, h } from "../../shell/dom.js";
import { notifyFailure } from "../../shell/notices.js";
import { labelled } from "../forms.js";
import { readParts } from "./book.js";
import { personPicker } from "./parts.js";

/** @import { Book, Part } from "./book.js" */
/** @typedef {{ element: HTMLElement, part: Part }[]} View */

/**
 * It changes the view in place, so that the picker keeps the focus while its arrow keys are pressed.
 * @param {Book} book
 * @param {string} label
 * @param {(member: string) => View} viewOf given a tag, or "" for everybody
 */
export async function memberFilter(book, label, viewOf) {
  const [path, search] = location.hash.split("?");
  const query = new URLSearchParams(search);
  const picker = personPicker(await book.totals(), "Everybody", query.get("member") ?? "");
  let member = picker.value;
  let view = viewOf(member);
  const shown = h(
    "div",
    { class: "ledger-stack" },
    view.map(({ element }) => element),
  );

  /** @type {(view: View, ledger: import("api").Ledger) => ReturnType<Part>} */
  function read(panels, ledger) {
    const parts = panels.map(({ part }) => part);
    return readParts(parts, ledger);
  }

  async function choose() {
    const chosen = picker.value;
    const next = viewOf(chosen);
    const draw = await read(next, book.ledger).catch(notifyFailure);
    if (chosen !== picker.value || book.signal.aborted) return;
    if (!draw) {
      picker.value = member;
      return;
    }
    [member, view] = [chosen, next];
    draw();
    fill(
      shown,
      view.map(({ element }) => element),
    );
    if (member) query.set("member", member);
    else query.delete("member");
    history.replaceState(history.state, "", `${path}?${query}`);
  }

  picker.addEventListener("change", choose);
  book.parts.add((ledger) => read(view, ledger));
  const field = labelled(label, picker);
  field.classList.add("ledger-filter");
  return { field, shown };
}
