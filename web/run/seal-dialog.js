/** Explains a run's seal, and lets the player pick the seed of an Endless run. */

import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";

/** @typedef {{ kept: () => { seed: string, taken?: string }, pick: (seed: string) => void }} Seeds */

const SEED = /^[\w-]{0,64}$/;

/**
 * @param {string} commitment
 * @param {Seeds | false} seeds only for an Endless run
 */
export function explainSeal(commitment, seeds) {
  const when = seeds ? "when the run ends" : "when the day closes";
  openDialog(
    "The dice are sealed",
    h("p", {}, `Every roll comes from a key that is already fixed. This is its SHA-256. You get the key ${when}.`),
    h("code", {}, commitment),
    seeds && seedForm(seeds),
  );
}

/** @param {Seeds} seeds */
function seedForm({ kept, pick }) {
  const field = h("input", {
    class: "field",
    id: "seed",
    value: kept().seed,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-describedby": "seed-fault",
  });
  const fault = h("p", { class: "error", id: "seed-fault", role: "alert" });
  const form = h(
    "form",
    { class: "seed-form" },
    h("label", { for: "seed" }, "Your seed is mixed into every roll. Change it if you like."),
    field,
    fault,
    h("button", { class: "button gold" }, "Use this seed"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const seed = field.value.trim();
    field.setAttribute("aria-invalid", String(!SEED.test(seed)));
    if (!SEED.test(seed)) return fill(fault, "A seed is up to 64 of A–Z, a–z, 0–9, _ and -, with no spaces.");
    const { taken = seed } = kept();
    if (taken !== seed) return fill(fault, `The first stake went down in another tab, with the seed "${taken}".`);
    pick(seed);
    form.closest("dialog")?.close();
  });
  return form;
}
