/** What high-low puts on the table: the scale, who holds each end of it, who has yet to roll, and the roll-offs. */

import { fill, h, playerName } from "../../../shell/dom.js";
import { figure } from "../../../shell/format.js";
import { motionIsReduced } from "../../../shell/settings.js";
import { face } from "../../../tables/faces.js";
import { nameOf } from "../../../tables/seats.js";
import { createScale } from "./scale.js";
import { endOf, unrolled } from "./standing.js";
import { fit, token } from "./tokens.js";
import { verdict } from "./words.js";

/** @import { FriendlyRoll as Roll, Table } from "api" */
/** @import { Standing } from "./standing.js" */

const ENDS = /** @type {const} */ (["high", "low"]);
const LABELS = { high: "Highest", low: "Lowest" };
const MOODS = { high: "glad", low: "glum" };
const MOST_BADGES = 3;
const PAID_COINS = 14;

/**
 * @param {Table} first
 * @param {HTMLElement} die
 * @param {AbortSignal} signal
 */
export function createBoard(first, die, signal) {
  const scale = createScale(first);
  const plates = { high: h("div"), low: h("div") };
  const gold = h("b");
  const bench = h("div", { class: "rollers" });
  const rollOff = h("div", { class: "roll-off", hidden: true });
  const rider = h("div", { class: "rider" });
  const plaque = h("div", { class: "plaque" });
  const waiting = h("div", { class: "bench", "aria-hidden": "true" }, h("small", {}, "To roll"), bench);
  const baize = h("div", { class: "baize", "aria-hidden": "true" }, scale.element, rider, rollOff, plaque);
  const whole = h(
    "div",
    { class: "high-low" },
    baize,
    die,
    h("p", { class: "at-stake" }, h("small", {}, "At stake"), " ", h("span", {}, h("i", { class: "coin" }), gold)),
    waiting,
  );
  /** @type {Map<number, HTMLElement>} the token of each seat, on the bench or on the scale */
  const tokens = new Map();
  const resized = new ResizeObserver(fitAll);
  resized.observe(whole);
  signal.addEventListener("abort", () => resized.disconnect());

  function fitAll() {
    // Rolls bunch up, so the scale needs room to spare.
    fit(scale.element, 1.7 * tokens.size);
    for (const box of [bench, ...rollOff.querySelectorAll(".rollers")])
      if (box instanceof HTMLElement) fit(box, box.childElementCount);
  }

  /** @type {(table: Table, end: "high" | "low", rolls: Roll[]) => void} */
  function drawPlate(table, end, [holder, ...others]) {
    const plate = h(
      "div",
      { class: "crowd-plate badged", "data-end": end, "data-seat": holder?.seat, "data-mood": MOODS[end] },
      h("div", { class: "portrait" }, holder && face(table.seats[holder.seat])),
      h("small", {}, LABELS[end]),
      " ",
      h(
        "p",
        {},
        holder ? playerName(nameOf(table, holder.seat)) : "Nobody yet",
        others.length > 0 && ` +${others.length}`,
      ),
      " ",
      h("b", {}, holder && figure(holder.value)),
    );
    if (plate.textContent === plates[end].textContent) return;
    plate.classList.toggle("taken", plate.dataset.seat !== plates[end].dataset.seat);
    plates[end].replaceWith(plate);
    plates[end] = plate;
  }

  return {
    ends: h("div", { class: "crowd-players" }, plates.high, plates.low),
    whole,

    /**
     * @param {Table} table
     * @param {Standing} standing
     */
    draw(table, standing) {
      const toRoll = unrolled(table, standing);
      const landing = standing.rolls.filter(({ seat }) => !scale.element.contains(tokens.get(seat) ?? null));
      const starts = landing.map(({ seat }) => (rider.firstElementChild ?? tokens.get(seat))?.getBoundingClientRect());
      fill(rider);
      for (const seat of toRoll) if (!tokens.has(seat)) tokens.set(seat, bench.appendChild(token(table, seat)));
      const landed = landing.map(({ seat, value }) => {
        const fresh = token(table, seat, value);
        tokens.get(seat)?.remove();
        tokens.set(seat, fresh);
        scale.add(fresh, value);
        return fresh;
      });
      for (const [seat, each] of tokens) {
        const name = nameOf(table, seat);
        mark(each, standing, seat);
        if (each.children[1].textContent !== name) each.children[1].replaceWith(playerName(name));
      }
      for (const end of ENDS) drawPlate(table, end, standing[end]);
      if (standing.gold) scale.span(standing.low[0].value, standing.high[0].value);
      fill(gold, figure(standing.gold));
      waiting.dataset.left = String(toRoll.length);
      fitAll();
      for (const [at, each] of landed.entries()) fly(each, starts[at]);
    },

    /**
     * Sends a seat up and down the pole until its roll lands. Its path is always the same, and tells nothing.
     * @type {(table: Table, seat: number) => void}
     */
    ride: (table, seat) => fill(rider, !motionIsReduced() && face(table.seats[seat])),

    /**
     * One roll-off, laid over the scale. Until `after` is known, the rolls are hidden.
     * @param {Table} table
     * @param {Roll[]} rolls
     * @param {Standing} before
     * @param {Standing} [after]
     */
    showRollOff(table, rolls, before, after) {
      const contest = (/** @type {"high" | "low"} */ end) => {
        const rivals = rolls.flatMap(({ seat, value }) => {
          if (endOf(before, seat) !== end) return [];
          const rival = token(table, seat, value);
          if (after) mark(rival, after, seat);
          else rival.lastElementChild?.replaceChildren("?");
          rival.dataset.state = after ? "rolled" : "rolling";
          return [rival];
        });
        const title = h("p", {}, end === "high" ? "Who collects?" : "Who pays?");
        return rivals.length > 0 && h("div", { "data-end": end }, title, h("div", { class: "rollers" }, rivals));
      };
      fill(rollOff, ENDS.map(contest));
      rollOff.hidden = false;
      fitAll();
    },

    /**
     * Dims all but the two ends, and sends coins from one to the other.
     * @param {Table} table
     * @param {Standing} standing
     */
    showResult(table, { high, low, gold }) {
      fill(plaque, h("p", {}, verdict(table)), gold > 0 && h("b", {}, `${figure(gold)} gold`));
      rollOff.hidden = true;
      whole.dataset.result = gold ? "paid" : "even";
      const [from, to] = [low, high].map(([{ seat }]) => tokens.get(seat));
      if (!from || !to) return;
      plaque.style.top = `${widestGap(baize, gold ? [to, from] : [...tokens.values()])}px`;
      if (!gold || motionIsReduced()) return;
      for (let at = 0; at < PAID_COINS; at++) {
        const coin = to.appendChild(h("i", { class: "coin" }));
        fly(coin, from.getBoundingClientRect(), { delay: 90 * at, duration: 900, easing: "ease-in-out" });
      }
    },
  };
}

/** @type {(token: HTMLElement, standing: Standing, seat: number) => void} */
function mark(token, standing, seat) {
  const end = endOf(standing, seat);
  Object.assign(token.dataset, { end: end ?? "", mood: end ? MOODS[end] : "" });
  token.classList.toggle("badged", !!end && standing[end].length <= MOST_BADGES);
}

/**
 * How far down a box is the middle of the tallest part that is clear of these.
 * @type {(box: HTMLElement, obstacles: HTMLElement[]) => number}
 */
function widestGap(box, obstacles) {
  const { top, height } = box.getBoundingClientRect();
  const middles = obstacles.map((each) => each.getBoundingClientRect()).map((at) => at.y + at.height / 2 - top);
  const edges = [0, ...middles.toSorted((one, other) => one - other), height];
  const gaps = edges.slice(1).map((edge, at) => edge - edges[at]);
  const widest = gaps.indexOf(Math.max(...gaps));
  return edges[widest] + gaps[widest] / 2;
}

/**
 * @param {HTMLElement} element where it lands
 * @param {DOMRect} [start]
 * @param {KeyframeAnimationOptions} [timing]
 */
function fly(element, start, timing = { duration: 480, easing: "cubic-bezier(0.3, 1.2, 0.5, 1)" }) {
  if (!start || motionIsReduced()) return;
  const { x, y } = element.getBoundingClientRect();
  element.animate({ translate: [`${start.x - x}px ${start.y - y}px`, "0 0"], opacity: [1, 1] }, timing);
}
