/** The house's commitment, shown before the first stake and kept for checking afterwards, and the player's seed. */

import { randomId } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { readLocal, writeLocal } from "../shell/storage.js";
import { notifyNotLoaded } from "../shell/updates.js";

/** @import { Run } from "api" */

const KEPT_RUNS = 200;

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

  const seeds = { kept: () => sealOf(run), pick: (/** @type {string} */ seed) => keep(run, { seed }) };
  const explain = () =>
    import("./seal-dialog.js").then(
      ({ explainSeal }) => explainSeal(commitment, endless && seeds),
      () => notifyNotLoaded("The seal"),
    );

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
