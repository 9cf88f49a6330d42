import { openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { rulesInForce } from "./house-rules.js";

/** @type {[number[], string, string][]} */
const THROWS = [
  [[6, 6], "Roll Deuces.", "You take the bank, and your opponent is busted."],
  [[4, 4], "A double", "beats any plain throw, and a lower double."],
  [[5, 3], "A plain throw", "beats a lower total. Equal throws go again."],
  [[1, 1], "Snake Eyes.", "You pay two wagers, and your opponent takes the bank."],
];

/** @param {import("api").Rules | null} [rules] the table's own, if there is one */
export function openHowToPlay(rules) {
  const throws = THROWS.map(([dice, name, does]) =>
    h(
      "li",
      {},
      h(
        "span",
        { role: "img", "aria-label": dice.join(" and ") },
        dice.map((pips) => h("i", { class: "pips", "data-pips": pips })),
      ),
      h("p", {}, h("b", {}, name), ` ${does}`),
    ),
  );
  openDialog(
    "How to play",
    h(
      "p",
      {},
      "Two duel while the rest queue. Each throws two dice, and the loser of the round stacks the bank with one wager.",
    ),
    h("ul", { class: "throw-ranks" }, throws),
    h(
      "p",
      {},
      "Offer to stop, once a round. If both agree when the round is over, whoever has won more rounds takes the bank. If level, each takes their own back.",
    ),
    h(
      "p",
      {},
      "The winner stays on, and the loser goes to the back. If you cannot pay, you are bust. The last player in wins.",
    ),
    rules ? [h("h3", {}, "At this table"), ...rulesInForce(rules)] : [],
  ).classList.add("roomy");
}
