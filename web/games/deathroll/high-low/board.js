/** What high-low puts on the table: the scale, who holds each end of it, who has yet to roll, and the roll-offs. */

import { fill, h, playerName } from "../../../shell/dom.js";
import { figure } from "../../../shell/format.js";
import { motionIsReduced } from "../../../shell/settings.js";
import { face } from "../../../tables/faces.js";
import { nameOf } from "../../../tables/seats.js";
import { createScale } from "./scale.js";
import { endOf, unrolled } from "./standing.js";
import { fit, token } from "./tokens.js";

/** @import { FriendlyRoll as Roll, Table } from "api" */
/** @import { Standing } from "./standing.js" */

const ENDS = /** @type {const} */ (["high", "low"]);
const LABELS = { high: "Highest", low: "Lowest" };
const MOODS = { high: "glad", low: "glum" };
const PAID_COINS = 14;

/**
 * @param {Table} first
 * @param {HTMLElement} die
 * @param {AbortSignal} signal
 */
export function createBoard(first, die, signal) {
  const scale = createScale(first.wager);
  const plates = { high: h("div"), low: h("div") };
  const gold = h("b");
  const bench = h("div", { class: "rollers" });
  const rollOff = h("div", { class: "roll-off", hidden: true });
  const waiting = h("div", { class: "bench", "aria-hidden": "true" }, h("small", {}, "To roll"), bench);
  const whole = h(
    "div",
    { class: "high-low" },
    h("div", { class: "baize", "aria-hidden": "true" }, scale.element, rollOff),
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
      { class: "crowd-plate", "data-end": end, "data-mood": MOODS[end] },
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
    // A plate flashes as it is put in.
    if (plate.textContent === plates[end].textContent) return;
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
      const starts = landing.map(({ seat }) => tokens.get(seat)?.getBoundingClientRect());
      for (const seat of toRoll) if (!tokens.has(seat)) tokens.set(seat, bench.appendChild(token(table, seat)));
      const landed = landing.map(({ seat, value }) => {
        const fresh = token(table, seat, value);
        tokens.get(seat)?.remove();
        tokens.set(seat, fresh);
        scale.add(fresh, value);
        return fresh;
      });
      for (const [seat, each] of tokens) {
        const [end, name] = [endOf(standing, seat), nameOf(table, seat)];
        Object.assign(each.dataset, { end: end ?? "", mood: end ? MOODS[end] : "" });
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
          const stays = after && endOf(after, seat) === end;
          if (!after) rival.lastElementChild?.replaceChildren("?");
          Object.assign(rival.dataset, stays ? { end, mood: MOODS[end] } : { state: after ? "out" : "rolling" });
          return [rival];
        });
        const title = h("p", {}, end === "high" ? "Who collects?" : "Who pays?");
        return rivals.length > 0 && h("div", { "data-end": end }, title, h("div", { class: "rollers" }, rivals));
      };
      fill(rollOff, ENDS.map(contest));
      rollOff.hidden = false;
      fitAll();
    },

    /** Dims all but the two ends, and sends coins from one to the other. */
    showResult(/** @type {Standing} */ { high, low, gold }) {
      rollOff.hidden = true;
      whole.dataset.result = gold ? "paid" : "even";
      const [from, to] = [low, high].map(([{ seat }]) => tokens.get(seat));
      if (!gold || !from || !to || motionIsReduced()) return;
      for (let at = 0; at < PAID_COINS; at++) {
        const coin = to.appendChild(h("i", { class: "coin" }));
        fly(coin, from.getBoundingClientRect(), { delay: 90 * at, duration: 900, easing: "ease-in-out" });
      }
    },
  };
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
