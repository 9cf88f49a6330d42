/** The house's commitment, shown before the first stake and kept for checking afterwards, and the player's seed. */

import { randomId } from "../shell/api.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { readLocal, writeLocal } from "../shell/storage.js";

/** @import { Run } from "api" */

const KEPT_RUNS = 200;
const SEED = /^[\w-]{0,64}$/;

/**
 * Only what was seen before the first stake proves anything, so nothing seen later replaces it.
 * @param {Run} run
 * @returns {import("../check/findings.js").Seen & { commitment: string, seed: string }}
 */
const sealOf = (run) =>
  readLocal("commitments")[run.id] ?? {
    commitment: run.fair.commitment,
    seed: run.mode === "endless" ? randomId() : "",
  };

/**
 * @param {Run} run
 * @param {object} [change]
 */
function keep(run, change = {}) {
  const seal = { ...sealOf(run), ...change };
  const others = Object.entries(readLocal("commitments")).filter(([id]) => id !== run.id);
  writeLocal("commitments", Object.fromEntries([...others, [run.id, seal]].slice(-KEPT_RUNS)));
  return seal;
}

/** @param {Run} run */
export function createSeal(run) {
  const endless = run.mode === "endless";
  const { commitment } = run.version === 0 ? keep(run) : run.fair;

  function seedForm() {
    const field = h("input", {
      class: "field",
      id: "seed",
      value: sealOf(run).seed,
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
      const { taken = seed } = sealOf(run);
      if (taken !== seed) return fill(fault, `The first stake went down in another tab, with the seed "${taken}".`);
      keep(run, { seed });
      form.closest("dialog")?.close();
    });
    return form;
  }

  function explain() {
    const when = endless ? "when the run ends" : "when the day closes";
    openDialog(
      "The dice are sealed",
      h("p", {}, `Every roll comes from a key that is already fixed. This is its SHA-256. You get the key ${when}.`),
      h("code", {}, commitment),
      endless && seedForm(),
    );
  }

  return {
    element: h(
      "button",
      { class: "seal", onclick: explain },
      icon("seal"),
      "Dice sealed ",
      h("code", {}, commitment.slice(0, 8)),
    ),

    /** @param {Run} now */
    toSend(now) {
      if (!endless || now.version) return {};
      const { seed, tried = [] } = sealOf(run);
      keep(run, { seed, tried: [...new Set([...tried, seed])] });
      return { seed };
    },

    /**
     * Only this seed can be held against the run. The first stake may have come from another device.
     * @param {{ seed?: string }} body of a stake that was accepted
     */
    noteTaken({ seed }) {
      if (seed !== undefined) keep(run, { taken: seed });
    },
  };
}
