/** High-low in play: this browser's part in it. Roll goes by the table, however far behind the show is. */

import { enable, fill, h, keyCap, playerName } from "../../../shell/dom.js";
import { figure } from "../../../shell/format.js";
import { onKeys } from "../../../shell/keys.js";
import { face } from "../../../tables/faces.js";
import { departure, nameOf, soleSeat } from "../../../tables/seats.js";
import { createControls } from "../crowd/controls.js";
import { Show } from "./show.js";
import { endOf, unrolled } from "./standing.js";

/** @import { Table } from "api" */

const TOO_LATE = "The table had just rolled for you. It is the roll that you would have made.";

/** @type {import("../../contract.js").MakeView} */
export function createGame(feed, first, signal) {
  let table = first;
  /** @type {Set<number>} the seats whose rolls are on their way */
  const pressed = new Set();
  const go = h("button", {
    class: "button gold main-move",
    "data-plays": true,
    "data-focus": true,
    // Also as Skip, so that a double press does not skip the last roll.
    "data-repeat": "paced",
    onclick: () => void press(),
  });
  const controls = createControls(feed, first, signal, go, { label: "Scores", roomy: false, inFull });
  const show = new Show(first, controls, signal, drawControls);
  onKeys(signal, press, { " ": "go", r: "go" });

  /** @type {(now: Table, seat: number) => boolean} */
  const awaits = (now, seat) => now.games === first.games && !!now.high_low?.awaited.includes(seat);

  /** Of several on this device, they roll in the order of their seats. */
  function nextSeat() {
    const isReady = (/** @type {number} */ seat) => table.seats[seat].you && !pressed.has(seat);
    return table.allowed.includes("roll") ? table.high_low?.awaited.find(isReady) : undefined;
  }

  async function press() {
    const seat = nextSeat();
    if (seat === undefined) return table.status === "playing" ? undefined : show.skip();
    pressed.add(seat);
    show.tumble(seat);
    drawControls();
    await feed.move("roll", { seat }, { holds: (now) => awaits(now, seat), tooLate: TOO_LATE });
    pressed.delete(seat);
    if (signal.aborted || !awaits(table, seat)) return;
    show.cancel(seat);
    drawControls();
  }

  function drawControls() {
    const [seat, over] = [nextSeat(), table.status !== "playing"];
    const whose = seat !== undefined && soleSeat(table) === null && playerName(nameOf(table, seat));
    const label = h("span", {}, over ? "Skip" : ["Roll ", whose || keyCap("Space")]);
    // Not at every roll, since a press is lost if what is under the finger is replaced.
    if (go.innerHTML !== label.innerHTML) fill(go, [...label.childNodes]);
    enable(go, over || seat !== undefined);
    const allowed = table.allowed.filter((move) => move !== "roll" || seat !== undefined);
    controls.draw({ ...table, allowed, clock: over ? null : table.clock }, stateOf(seat), false);
  }

  /**
   * @param {number | undefined} next
   * @returns {import("../../../shell/dom.js").Child[]}
   */
  function stateOf(next) {
    const [sole, { standing }] = [soleSeat(table), show];
    const [last, ...others] = unrolled(table, standing);
    if (next !== undefined) return next === sole ? ["You are up!"] : [playerName(nameOf(table, next)), " is up!"];
    const own = standing.rolls.find(({ seat }) => seat === sole);
    if (!own || sole === null) {
      if (last === undefined || last === sole) return [];
      return others.length ? ["The lowest pays the highest."] : [playerName(nameOf(table, last)), " rolls last."];
    }
    const end = endOf(standing, sole);
    if (!standing.gold) return [`You rolled ${figure(own.value)}.`];
    if (!end) return [`You are safe with ${figure(own.value)}.`];
    return [`You are ${standing[end].length > 1 ? "joint " : ""}${end}est with ${figure(own.value)}.`];
  }

  /** Everybody by name, as far as the show has got. */
  function inFull() {
    const { standing } = show;
    /** @type {(seat: number, value?: number) => HTMLElement} */
    const row = (seat, value) => {
      const end = endOf(standing, seat);
      const note = value ? end && { high: "Highest", low: "Lowest" }[end] : "To roll";
      return h(
        "li",
        {},
        face(table.seats[seat]),
        h("div", {}, playerName(nameOf(table, seat)), h("small", {}, note || departure(table, table.seats[seat]))),
        h("b", {}, value && figure(value)),
      );
    };
    return h(
      "ol",
      { class: "seat-list", tabindex: 0 },
      standing.rolls.toSorted((one, other) => other.value - one.value).map(({ seat, value }) => row(seat, value)),
      unrolled(table, standing).map((seat) => row(seat)),
    );
  }

  /** @type {(next: Table, pacer?: import("../../../shell/pace.js").Pacer) => Promise<void>} */
  function follow(next, pacer) {
    table = next;
    drawControls();
    return show.follow(table, pacer);
  }

  return {
    element: show.element,
    // Only the end is waited for, since the result would take its place.
    play: async (next, pacer) => (next.status === "playing" ? undefined : follow(next, pacer)),
    draw: (next) => void follow(next),
  };
}
