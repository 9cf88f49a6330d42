/** A television cannot scroll, and nobody there can point at a name to read the rest. So things shrink until they fit. */

const STEP = 0.92;
const [SMALLEST_LISTS, SMALLEST_NAME] = [0.33, 0.3];

/**
 * Keeps any game's view whole, for as long as `element` has the class `tv`.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function keepWhole(element, signal) {
  const names = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".name")]);
  const isTelevision = () => element.matches(".tv") && element.isConnected;
  const fits = () => element.offsetHeight <= innerHeight;

  /** Lists take their size from `--lists`, and flow into more columns as it falls. */
  function fitAfresh() {
    for (let scale = 1; scale > SMALLEST_LISTS; scale *= STEP) {
      for (const name of names()) name.classList.remove("squeezed");
      if (!isTelevision()) return;
      element.style.setProperty("--lists", String(scale));
      if (!fits()) continue;
      fitNames(names());
      if (fits()) return;
    }
    fitNames(names());
  }

  const hasName = (/** @type {Node} */ node) => node instanceof Element && node.matches(".name, :has(.name)");
  const changes = new MutationObserver((all) => {
    if (!isTelevision() || !all.some(({ addedNodes }) => [...addedNodes].some(hasName))) return;
    // A game in play changes at every roll, and keeps its layout.
    if (element.querySelector(".page")) fitAfresh();
    else fitNames(names());
  });
  // A frame later, when the view has laid itself out for the new size.
  const refit = () => requestAnimationFrame(fitAfresh);
  const sizes = new ResizeObserver(refit);
  changes.observe(element, { childList: true, subtree: true });
  sizes.observe(element);
  document.fonts.addEventListener("loadingdone", refit, { signal });
  signal.addEventListener("abort", () => {
    changes.disconnect();
    sizes.disconnect();
  });
}

/**
 * A name that is cut wraps and shrinks inside the box that it had, or one `--name-lines` times as high.
 * @param {HTMLElement[]} names
 */
function fitNames(names) {
  let cut = names.filter((name) => name.clientWidth > 1 && name.scrollWidth > name.clientWidth);
  const boxes = cut.map((name) => [name.offsetWidth, name.offsetHeight, getComputedStyle(name).fontSize]);
  for (const [at, name] of cut.entries()) {
    name.style.setProperty("--name-width", `${boxes[at][0]}px`);
    name.style.setProperty("--name-height", `${boxes[at][1]}px`);
    name.style.setProperty("--name-type", `${boxes[at][2]}`);
    name.classList.add("squeezed");
  }
  for (let scale = 1; cut.length && scale > SMALLEST_NAME; scale *= STEP) {
    for (const name of cut) name.style.setProperty("--name-scale", String(scale));
    cut = cut.filter((name) => name.scrollHeight > name.clientHeight + 1);
  }
}
