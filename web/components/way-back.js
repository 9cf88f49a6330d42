/** Takes the player from a run's replay, review or check back to the list that they came from, and their place in it. */

const ABOUT_A_RUN = /^#\/(replay|review|check)\//;

/** @type {{ address: string, label: string, scroll: number, rows: any } | null} */
let list = null;

addEventListener("hashchange", () => {
  if (!ABOUT_A_RUN.test(location.hash) && location.hash !== list?.address) list = null;
});

/**
 * For a screen that lists runs.
 * @template Rows
 * @param {import("../shell/router.js").ScreenContext} context
 * @param {string} label of the arrow that leads back here
 * @param {() => Rows} [rows] what has been loaded so far, asked for as the player leaves
 * @returns {Rows | undefined} those rows, if the player is coming back
 */
export function keepPlace({ signal, shown }, label, rows) {
  const address = location.hash;
  const before = list?.address === address ? list : null;
  list = null;
  shown.then(() => {
    if (before) scrollTo(0, before.scroll);
    signal.addEventListener("abort", () => {
      if (ABOUT_A_RUN.test(location.hash)) list = { address, label, scroll: scrollY, rows: rows?.() };
    });
  });
  return before?.rows;
}

/**
 * The top bar's arrow on a screen about this run.
 * @param {import("api").Run | null} run
 */
export function wayBack(run) {
  if (run && list) return { back: list.address, backLabel: list.label };
  return run?.yours ? { back: `#/run/${run.id}`, backLabel: "Back to the run" } : {};
}
