/** What stands on the street: a duellist's corner, the bank, and the queue along the wall. */

import { fill, h, playerName, spoken } from "../../shell/dom.js";
import { count, figure, shortFigure } from "../../shell/format.js";
import { face } from "../../tables/faces.js";
import { nameOf, presence } from "../../tables/seats.js";
import { picture } from "./cards.js";
import { createDice } from "./dice.js";
import { SLANG } from "./slang.js";

/** @import { Deuces as Scene, Seat, Table } from "api" */

const CHIPS_IN_A_PILE = 6;
const PILES = 5;

export const bustedToken = () => h("span", { class: "busted-token", title: "Busted Token" }, spoken("Busted Token"));

const crown = () => h("span", { class: "crown", title: "Stacked" }, picture(SLANG.stacked[2]), spoken("Stacked"));

/**
 * @param {Scene} scene
 * @param {number} seat
 */
const badge = (scene, seat) => (scene.busted.includes(seat) ? bustedToken() : scene.stacked === seat && crown());

/** @param {"far" | "near"} side */
export function createCorner(side) {
  const dice = createDice();
  const portrait = h("div", { class: "portrait" });
  const mark = h("span", { class: "portrait-badge" });
  const dot = h("span");
  const title = h("h2");
  const chips = h("p", { class: "chip-count" });
  const wins = h("p", { class: "round-wins" });
  const note = h("p", { class: "corner-note" });
  const element = h(
    "div",
    { class: `corner ${side}` },
    h("div", { class: "plate" }, portrait, title, chips, wins, note),
    dice.element,
  );
  return {
    element,
    dice,
    note,
    /** @type {number | null} */
    seat: null,

    /**
     * @param {number} seat
     * @param {Seat} player
     */
    take(seat, player) {
      if (this.seat === seat) return;
      this.seat = seat;
      fill(portrait, face(player), mark, dot);
    },

    /**
     * @param {Scene} scene
     * @param {Table} table
     */
    show(scene, table) {
      if (this.seat === null) return;
      const player = table.seats[this.seat];
      fill(title, playerName(nameOf(table, this.seat)));
      fill(dot, presence(table, player));
      fill(chips, figure(scene.chips[this.seat]), spoken(" chips"));
      fill(mark, badge(scene, this.seat));
      if (!scene.duel) return;
      const won = scene.duel.wins[scene.duel.seats.indexOf(this.seat)];
      fill(
        wins,
        `${won} won`,
        scene.duel.leader === this.seat && h("b", {}, " · leads"),
        player.removed && " · removed",
      );
    },
  };
}

export function createBank() {
  const piles = h("div", { class: "bank-piles" });
  const sum = h("b");
  const element = h("div", { class: "bank" }, piles, h("p", {}, h("span", {}, "Bank "), sum));
  return {
    element,

    /** @param {Scene} scene */
    show({ bank, wager }) {
      fill(sum, bank < 100_000 ? figure(bank) : shortFigure(bank));
      // One chip for each wager, for as long as the piles have room.
      const wanted = Math.min(Math.ceil(bank / wager), CHIPS_IN_A_PILE * PILES);
      while (piles.children.length > wanted) piles.lastElementChild?.remove();
      for (let place = piles.children.length; place < wanted; place++) {
        const chip = h("i", { "data-pile": place < 12 ? Math.floor(place / 4) : place % PILES });
        const below = piles.querySelectorAll(`[data-pile="${chip.dataset.pile}"]`).length;
        chip.style.setProperty("--height", String(below));
        piles.append(chip);
      }
    },
  };
}

/**
 * Everybody who is not in a corner: the queue from its head, then those who are out.
 * @param {Scene} scene
 * @param {Table} table
 * @param {(number | null)[]} cornered
 */
export function lineup(scene, table, cornered) {
  const { seats } = table;
  const waiting = [...scene.queue, ...scene.busted.toReversed()].filter((seat) => !cornered.includes(seat));
  return waiting.map((seat, place) => {
    const out = scene.busted.includes(seat);
    const chips = scene.chips[seat];
    return h(
      "li",
      { class: `${out ? "out" : ""} ${seats[seat].you ? "own" : ""}`, "data-mood": out && "glum" },
      h(
        "div",
        { class: "portrait" },
        face(seats[seat]),
        h("span", { class: "portrait-badge" }, badge(scene, seat)),
        presence(table, seats[seat]),
      ),
      playerName(nameOf(table, seat)),
      h("small", { "aria-hidden": "true" }, chips < 10_000 ? figure(chips) : shortFigure(chips)),
      spoken(count(chips, "chip")),
      place === 0 && !out && h("em", {}, "Next"),
    );
  });
}
