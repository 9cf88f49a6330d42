/** The stake field, the chips and the move buttons. Each keeps its place whether or not it can be used. */

import { enable, fill, h, keyCap } from "../shell/dom.js";
import { figure, percent, shortFigure } from "../shell/format.js";
import { iconButton } from "../shell/icons.js";
import { duelOn, showing } from "../shell/run-state.js";
import { settings } from "../shell/settings.js";

const CHIP_KEYS = [1, 2, 3, 4, 5, 6];

/** @param {(intent: string, text?: string) => void} act */
export function createControls(act) {
  /** Whether the stake has had only the press that gave it the focus, and no typing. */
  let entering = false;

  const click = (/** @type {string} */ intent) => () => act(intent);

  /**
   * Space and Enter are pressed all through a run, so on the red button they roll neither die.
   * @param {KeyboardEvent} event
   */
  function refuseKeys(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keydown") act("explain-loaded");
  }

  const go = h("button", { class: "button gold go", "data-plays": true, "data-focus": true, onclick: click("go") });
  const cashOut = h("button", { class: "button cash-out", "aria-keyshortcuts": "C", onclick: click("cash-out") });
  const loaded = h("button", {
    class: "button red loaded-die",
    "data-key": "l",
    "aria-keyshortcuts": "L",
    "aria-description": "Press twice, or press L twice. Enter and Space do not roll it.",
    onclick: click("loaded"),
    onkeydown: refuseKeys,
    onkeyup: refuseKeys,
  });
  const chips = CHIP_KEYS.map((key) =>
    h("button", {
      class: "chip",
      "data-colour": key - 1,
      "data-repeat": "free",
      "aria-keyshortcuts": key,
      onclick: click(`chip-${key}`),
    }),
  );
  const field = h("input", {
    id: "stake",
    inputmode: "numeric",
    enterkeyhint: "go",
    autocomplete: "off",
    maxlength: 14,
    "aria-describedby": "hint",
    "aria-keyshortcuts": "S ArrowUp",
    onfocus: () => {
      // What is typed while a roll is being shown is kept for the next stake.
      if (element.dataset.busy === "true") field.readOnly = false;
      field.select();
      act("edit");
    },
    // Safari drops that selection just after the click, and typing 37 would then make 10 into 1037.
    onclick: () => setTimeout(() => entering && field.select()),
    oninput: (event) => act("type", event.target.value),
    onkeydown: ({ key }) => {
      if (key !== "Escape") return;
      go.focus();
      act("undo");
    },
  });
  const clear = iconButton("close", "Clear the stake", () => act("clear"));
  const form = h("form", { class: "stake-box" }, h("label", { for: "stake" }, "Stake"), field, clear, keyCap("S"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.getAttribute("aria-invalid") !== "true") go.focus();
    if (!field.readOnly) act("go");
  });
  const hint = h("p", { class: "hint", id: "hint" });
  const holdings = h("div", { class: "holdings" }, form);
  const element = h(
    "div",
    { class: "controls" },
    hint,
    holdings,
    h("div", { class: "chips", role: "group", "aria-label": "Chips" }, chips),
    h("div", { class: "moves" }, cashOut, go, loaded),
  );

  field.addEventListener("beforeinput", () => {
    entering = false;
  });
  element.addEventListener("pointerdown", () => {
    entering = document.activeElement !== field;
  });

  /** @param {boolean} staking */
  function allowStaking(staking) {
    for (const button of [...chips, clear, cashOut]) enable(button, staking);
    field.readOnly = !staking;
  }

  return {
    element,

    /** @param {HTMLElement} purse */
    holdPurse: (purse) => holdings.prepend(purse),

    /** @param {EventTarget | null} target */
    isLoadedButton: (target) => target === loaded,

    /**
     * After a key, Enter should do what Space does and not press whatever was last clicked.
     * @param {string} intent
     */
    takeFocus(intent) {
      if (intent !== "loaded") (intent === "edit" ? field : go).focus({ preventScroll: true });
    },

    /**
     * @param {import("api").Run} run
     * @param {import("./stake.js").Stake} stake
     * @param {boolean} armed
     * @param {string | null} advice
     */
    show(run, stake, armed, advice) {
      const duel = duelOn(run);
      const odds = (/** @type {number | null} */ chance) =>
        settings.odds && chance !== null && `${percent(chance)} to win`;
      element.dataset.busy = "false";
      element.dataset.version = String(run.version);
      go.dataset.repeat = duel ? "paced" : "";
      allowStaking(!duel);
      enable(loaded, run.allowed.includes("roll-loaded"));
      loaded.classList.toggle("armed", armed);
      loaded.dataset.repeat = armed ? "free" : "";

      if (duel) label(go, "Roll", odds(run.odds.roll) || `1 to ${figure(showing(duel))}`, "Space");
      else if (stake.fault) label(go, "Stake", "pick a chip", "Space");
      else label(go, stake.isAllIn ? "All in" : "Stake", `${figure(stake.gold)} gold`, "Space");
      label(cashOut, "Cash out", false, "C");
      label(loaded, armed ? "Again!" : "Loaded", odds(run.odds.roll_loaded) || dieNote(run, armed), "L L");

      for (const [place, chip] of chips.entries()) {
        const face = place < run.chips.length ? shortFigure(run.chips[place]) : "All in";
        chip.setAttribute("aria-label", face);
        fill(chip, h("span", { "data-length": face.length }, face), keyCap(String(place + 1)));
      }

      const text = duel ? figure(duel.stake) : (stake.typed ?? (stake.gold ? figure(stake.gold) : ""));
      if (field.value !== text) field.value = text;
      if (document.activeElement === field && stake.typed === null) field.select();
      field.dataset.key = stake.takesSpace ? "" : " ";
      field.setAttribute("aria-invalid", String(!duel && stake.fault !== null));
      const spaced = !duel && text.endsWith(" ") && (stake.fault ?? `Space again stakes ${figure(stake.gold)} gold.`);
      hint.classList.toggle("error", spaced === stake.fault);
      fill(hint, armed ? "Press again to roll the loaded die." : spaced || advice);
    },

    /**
     * The same whatever the move's outcome, so that the buttons give nothing away.
     * @param {boolean} tumbling
     */
    showBusy(tumbling) {
      element.dataset.busy = "true";
      go.dataset.repeat = "free";
      field.dataset.key = "";
      allowStaking(false);
      if (document.activeElement === field || document.activeElement === loaded) go.focus({ preventScroll: true });
      enable(loaded, false);
      fill(hint);
      if (tumbling) go.querySelector("small")?.replaceWith(h("small", { "aria-hidden": "true" }, "again to skip"));
    },

    /** @param {string} fault */
    complain(fault) {
      hint.classList.add("error");
      fill(hint, fault);
    },
  };
}

/**
 * @param {import("api").Run} run
 * @param {boolean} armed
 */
function dieNote(run, armed) {
  if (!run.loaded_die) return "spent";
  if (armed) return "to roll it";
  return run.allowed.includes("roll-loaded") ? "press twice" : "not yet";
}

/**
 * @param {HTMLElement} button
 * @param {string} name
 * @param {string | false} note
 * @param {string} key
 */
function label(button, name, note, key) {
  fill(button, h("span", {}, name), " ", note && h("small", {}, note), keyCap(key));
}
