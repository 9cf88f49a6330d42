/** The lobby's house rules. The host picks them as cards, and everybody else sees what was picked. */

import { fill, h } from "../../shell/dom.js";
import { choice } from "../../tables/fields.js";
import { cardFace } from "./cards.js";
import { HOUSE_RULES } from "./slang.js";

/** @import { Rules } from "api" */

const NAMES = /** @type {(keyof typeof HOUSE_RULES)[]} */ (Object.keys(HOUSE_RULES));
const FIRST_ROLLERS = { dice: "Dice roll", coin: "Coin flip", previous_winner: "Last winner" };
const USUAL_ROUNDS = 5;

/** @param {(changes: object) => void} change */
export function createHouseRules(change) {
  const preset = choice("Preset", { classic: "Classic", party: "Party" }, (preset) => change({ preset }));
  const first = choice("Who throws first", FIRST_ROLLERS, (first_roller) => change({ first_roller }));
  const rounds = choice("Rounds in a duel", { 1: "1", 3: "3", 5: "5", 7: "7", 10: "10" }, (rounds) =>
    change({ rounds }),
  );
  const advice = h("p", { class: "faded" });
  const boxes = NAMES.map((name) => {
    const box = h("input", { type: "checkbox" });
    box.addEventListener("change", () =>
      change({ [name]: name === "rounds" ? +box.checked * USUAL_ROUNDS : box.checked }),
    );
    return box;
  });
  const cards = NAMES.map((name, place) =>
    h("label", { class: "slang-card" }, boxes[place], cardFace(HOUSE_RULES[name])),
  );
  const picker = h(
    "div",
    { class: "table-form" },
    preset.element,
    advice,
    h("div", { class: "slang-cards" }, cards),
    rounds.element,
    first.element,
  );
  const picked = h("div", { class: "table-form" });

  return {
    element: h("section", { class: "panel house-rules" }, h("h2", {}, "House rules"), picker, picked),

    /** @param {import("api").Table} table */
    show({ rules, hosting }) {
      if (!rules) return;
      picker.hidden = !hosting;
      picked.hidden = hosting;
      fill(picked, !hosting && rulesInForce(rules));
      preset.value = rules.preset ?? "";
      first.value = rules.first_roller;
      rounds.value = String(rules.rounds);
      rounds.element.hidden = !rules.rounds;
      for (const [place, name] of NAMES.entries()) boxes[place].checked = !!rules[name];
      const suggest = rules.suggested_preset === "party" && rules.preset !== "party";
      advice.classList.toggle("advice", suggest);
      fill(
        advice,
        suggest
          ? "With this many people, try Party: hardly anybody is knocked out early."
          : "Classic has no house rule. Party suits four people or more. Or pick your own cards.",
      );
    },
  };
}

/** @param {Rules} rules */
export function rulesInForce(rules) {
  const cards = NAMES.filter((name) => rules[name]).map((name) => {
    const [title, meaning, strokes] = HOUSE_RULES[name];
    const exact = meaning.replace(
      "a set number of rounds",
      rules.rounds === 1 ? "one round" : `${rules.rounds} rounds`,
    );
    return h("li", { class: "slang-card held" }, cardFace([title, exact, strokes]));
  });
  const preset = { classic: "Classic: no house rules. ", party: "Party. ", own: "" }[rules.preset ?? "own"];
  return [
    h("p", {}, `${preset}Who throws first: ${FIRST_ROLLERS[rules.first_roller].toLowerCase()}.`),
    cards.length > 0 && h("ul", { class: "slang-cards" }, cards),
  ];
}
