/** `#/join`: finds a table by its code or link. `#/join/<code>` goes straight there. */

import { get, Problem } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { page } from "../shell/layout.js";
import { notifyFailure } from "../shell/notices.js";
import { go } from "../shell/router.js";

export const styles = [new URL("./join.css", import.meta.url)];

const CODE_LENGTH = 6;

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
    const invitation = /#\/invite\/[\da-f]+/i.exec(field.value);
    if (invitation) return go(invitation[0].toLowerCase());
    const linked = /https?:\/\/([^/\s]+)\/?#\/(?:t|join)\//i.exec(field.value)?.[1].toLowerCase();
    const elsewhere = linked && linked !== location.host ? ` That link is for ${linked}: open it as it is.` : "";
    const wanted = read(field.value);
    if (!wanted) return complain(`A code is ${CODE_LENGTH} letters and digits. A table's link works here too.`);
    try {
      const id = wanted.id ?? (await get(`/codes/${wanted.code}`, { signal })).table_id;
      if (elsewhere) await get(`/tables/${id}`, { signal });
      go(`#/t/${id}`, { replace: true });
    } catch (error) {
      if (error instanceof Problem) complain(error.message + elsewhere);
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

/**
 * Reads `K7M-Q2X`, `k7m q2x.`, `Code: K7MQ2X`, or a link with words around it.
 * @param {string} typed
 * @returns {{ id?: string, code?: string } | null}
 */
function read(typed) {
  const text = typed.normalize("NFKC");
  const id = /#\/t\/([\da-z]+)/i.exec(text)?.[1].toLowerCase();
  if (id) return { id };
  const named = /#\/join\/([\da-z-]+)/i.exec(text)?.[1] ?? /\bcode\b(?:\s+is\b)?(.{6,})/i.exec(text)?.[1];
  const code = (named ?? text).replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  return /^[\dA-Z]+$/.test(code) && code.length === CODE_LENGTH ? { code } : null;
}
