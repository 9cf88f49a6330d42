/** The house's commitment, shown before the first stake and kept for checking afterwards, and the player's seed. */

import { randomId } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { recall, remember } from "../shell/storage.js";

/** @typedef {import("../shell/types.js").Run} Run */

const KEPT_RUNS = 200;
const SEED = /^[\w-]{0,64}$/;

/** @param {Run} run */
export function createSeal(run) {
  const endless = run.mode === "endless";
  /** @type {{ commitment: string, seed: string }} */
  const kept = { commitment: run.fair.commitment, seed: endless ? randomId() : "", ...recall("commitments")[run.id] };

  // Only what was seen before the first stake proves anything, and a later sight never replaces it.
  function keep() {
    const others = Object.entries(recall("commitments")).filter(([id]) => id !== run.id);
    remember("commitments", Object.fromEntries([...others, [run.id, kept]].slice(-KEPT_RUNS)));
  }
  if (run.version === 0) keep();

  function seedForm() {
    const field = h("input", {
      class: "field",
      id: "seed",
      value: kept.seed,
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
      kept.seed = seed;
      keep();
      form.closest("dialog")?.close();
    });
    return form;
  }

  function explain() {
    const when = endless ? "when the run ends" : "when the day closes";
    openDialog(
      "The dice are sealed",
      h("p", {}, `Every roll comes from a key that is already fixed. This is its SHA-256. You get the key ${when}.`),
      h("code", {}, kept.commitment),
      endless && seedForm(),
    );
  }

  return {
    element: h(
      "button",
      { class: "seal", onclick: explain },
      icon("seal"),
      "Dice sealed ",
      h("code", {}, kept.commitment.slice(0, 8)),
    ),

    /** @param {Run} now */
    toSend(now) {
      if (!endless || now.version > 0) return {};
      keep();
      return { seed: kept.seed };
    },
  };
}
