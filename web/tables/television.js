/** A television cannot scroll, and nobody there can point at a name to read the rest. So things shrink until they fit. */

const STEP = 0.92;
const [SMALLEST_LISTS, SMALLEST_NAME] = [0.4, 0.3];

/**
 * Keeps any game's view whole, for as long as `element` has the class `tv`.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function keepWhole(element, signal) {
  function fit() {
    const names = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".name")]);
    for (const name of names) name.classList.remove("squeezed");
    if (!element.matches(".tv") || !element.isConnected) return;
    fitLists(element);
    fitNames(names);
  }

  const hasName = (/** @type {Node} */ node) => node instanceof Element && node.matches(".name, :has(.name)");
  const changes = new MutationObserver((all) => all.some(({ addedNodes }) => [...addedNodes].some(hasName)) && fit());
  // A frame later, when the view has laid itself out for the new size.
  const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
  changes.observe(element, { childList: true, subtree: true });
  sizes.observe(element);
  document.fonts.addEventListener("loadingdone", fit, { signal });
  signal.addEventListener("abort", () => {
    changes.disconnect();
    sizes.disconnect();
  });
}

/**
 * Lists take their size from `--lists`, and flow into more columns as it falls.
 * @param {HTMLElement} element
 */
function fitLists(element) {
  for (let scale = 1; scale > SMALLEST_LISTS; scale *= STEP) {
    element.style.setProperty("--lists", String(scale));
    if (element.offsetHeight <= innerHeight) break;
  }
}

/**
 * A name that is cut wraps and shrinks inside the height that it had, or `--name-lines` times that.
 * @param {HTMLElement[]} names
 */
function fitNames(names) {
  const heights = names.map((name) =>
    name.clientWidth > 1 && name.scrollWidth > name.clientWidth ? name.offsetHeight : 0,
  );
  let cut = names.filter((name, at) => {
    if (heights[at]) name.style.setProperty("--name-height", `${heights[at]}px`);
    return heights[at];
  });
  for (let scale = 1; cut.length && scale > SMALLEST_NAME; scale *= STEP) {
    for (const name of cut) {
      name.classList.add("squeezed");
      name.style.setProperty("--name-scale", String(scale));
    }
    cut = cut.filter((name) => name.scrollHeight > name.clientHeight + 1);
  }
}
