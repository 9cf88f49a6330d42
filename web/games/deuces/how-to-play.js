import { openDialog } from "../../shell/dialog.js";
import { fill, h } from "../../shell/dom.js";
import { count } from "../../shell/format.js";
import { rulesInForce } from "./house-rules.js";

/** @typedef {Partial<import("api").Rules>} Rules none is on in Classic */

/** @param {import("../../tables/feed.js").Feed} [feed] a table's, whose house rules it then follows */
export function openHowToPlay(feed) {
  const manual = h("div", { class: "table-form" });
  let drawn = "";

  function draw() {
    const rules = feed?.table.rules ?? null;
    if (drawn === JSON.stringify(rules)) return;
    drawn = JSON.stringify(rules);
    fill(
      manual,
      h(
        "p",
        {},
        "Two duel while the rest queue. Each throws two dice, and the loser of the round stacks the bank with one wager.",
      ),
      h("ul", { class: "throw-ranks" }, throws(rules ?? {}).map(rank)),
      paragraphs(rules ?? {}).map((words) => h("p", {}, words)),
      rules
        ? [h("h3", {}, "At this table"), ...rulesInForce(rules)]
        : h("p", { class: "faded" }, "This is Classic. A table's host can change it with house rules."),
    );
  }

  draw();
  const dialog = openDialog("How to play", manual);
  dialog.classList.add("roomy");
  feed?.addEventListener("change", draw);
  dialog.addEventListener("close", () => feed?.removeEventListener("change", draw));
}

/** @type {(rules: Rules) => [dice: number[], name: string, does: string][]} */
const throws = ({ soft_deuces, deadly_snake_eyes }) => [
  [[6, 6], "Roll Deuces.", `You take the bank, and your opponent ${soft_deuces ? "goes to the back" : "is busted"}.`],
  [[4, 4], "A double", "beats any plain throw, and a lower double."],
  [[5, 3], "A plain throw", "beats a lower total. Equal throws go again."],
  [
    [1, 1],
    "Snake Eyes.",
    `You pay two wagers${deadly_snake_eyes ? " and are busted" : ""}, and your opponent takes the bank.`,
  ],
];

/** @type {(rules: Rules) => string[]} */
function paragraphs({ rounds, rising_wager, second_wind }) {
  const stopping = [
    "Offer to stop, once a round. If both agree when the round is over, whoever has won more rounds takes the bank.",
    "If level, each takes their own back.",
    rounds && `Otherwise a duel ends after ${count(rounds, "round")}, or as soon after as somebody leads.`,
    rounds && "The leader takes the bank.",
  ];
  const lasting = [
    "The winner stays on, and the loser goes to the back.",
    rising_wager && "The wager doubles every six duels.",
    "If you cannot pay, you are bust.",
    second_wind && "Once a game, if you are busted and can cover the wager, a second wind puts you back in the queue.",
    "The last player in wins.",
  ];
  return [stopping, lasting].map((sentences) => sentences.filter(Boolean).join(" "));
}

/** @param {ReturnType<typeof throws>[number]} kind */
const rank = ([dice, name, does]) =>
  h(
    "li",
    {},
    h(
      "span",
      { role: "img", "aria-label": dice.join(" and ") },
      dice.map((pips) => h("i", { class: "pips", "data-pips": pips })),
    ),
    h("p", {}, h("b", {}, name), ` ${does}`),
  );
