/** `#/join`: finds a table by its code or link. `#/join/<code>` goes straight there. */

import { Problem } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { page } from "../shell/layout.js";
import { codeIn, destination, linkIn } from "../shell/links.js";
import { notifyFailure } from "../shell/notices.js";
import { go } from "../shell/router.js";

export const styles = [new URL("./join.css", import.meta.url)];

/** @param {import("../shell/router.js").ScreenContext} context */
export function show({ params: { code = "" }, signal, shown }) {
  const field = h("input", {
    class: "field",
    id: "table-code",
    value: code,
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-describedby": "code-fault",
    "data-focus": true,
    oninput: () => complain(""),
  });
  const fault = h("p", { class: "error", id: "code-fault", role: "alert" });

  /** @param {string} words */
  function complain(words) {
    fill(fault, words);
    field.setAttribute("aria-invalid", String(words !== ""));
    if (words) field.focus();
  }

  async function join() {
    const typedCode = codeIn(field.value);
    const link = linkIn(field.value) ?? (typedCode && { address: `#/join/${typedCode}` });
    if (!link) return complain("A code is 6 letters and digits. A table's link works here too.");
    try {
      go(await destination(link, signal), { replace: true });
    } catch (error) {
      if (error instanceof Problem) complain(error.message);
      else notifyFailure(error);
    }
  }

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return join();
  };
  if (code) shown.then(join);
  return page(
    "Join with a code",
    h(
      "form",
      { class: "panel join-form", onsubmit },
      h("label", { for: "table-code" }, "The code on any player's screen"),
      field,
      fault,
      h("button", { class: "button gold" }, "Join the table"),
      h("p", { class: "faded" }, "You can paste the table's link too. Nobody needs an account."),
    ),
    h("a", { class: "link", href: "#/friends" }, "No code? Open a table of your own"),
  );
}
