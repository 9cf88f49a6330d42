/** Shows how a run's unplayed duels would have gone. */

import { h, spoken } from "../shell/dom.js";
import { count, figure } from "../shell/format.js";
import { note, outcome, panel, rollStrip, stripKey } from "./report.js";

/**
 * @param {import("api").Run} run
 * @param {import("api").Duel[]} duels at least one
 */
export function unplayedDuels(run, duels) {
  const wins = duels.filter((duel) => duel.winner === "player").length;
  const losses = duels.length - wins;
  const stake = `${run.duels.length ? "the last stake" : "the least stake"}, ${figure(duels[0].stake)} gold`;
  const held = `${count(wins, "win")} and ${losses} ${losses === 1 ? "loss" : "losses"}`;
  const cards = duels.map(({ number, winner }) => h("li", {}, spoken("Duel "), number, " ", outcome(winner)));
  const rolls = duels.map((duel) =>
    h("li", {}, h("span", { class: "faded" }, `Duel ${duel.number} `), rollStrip(run, duel)),
  );
  return panel(
    run.yours ? "Had you played on" : "Had they played on",
    h("p", {}, `At ${stake}, the ${count(duels.length, "duel")} left held `, h("b", {}, held), "."),
    h("ol", { class: "unplayed" }, cards),
    h("details", {}, h("summary", {}, "Their rolls"), h("ol", { class: "strips" }, rolls), stripKey(run)),
    note("With plain rolls, and whatever the purse could have paid."),
  );
}
