/** A circle or a bracket in play: the show, and this browser's part in it. */

import { callPlayer } from "../../../shell/attention.js";
import { playerName } from "../../../shell/dom.js";
import { isSeated } from "../../../tables/seat-actions.js";
import { ordinal, soleSeat } from "../../../tables/seats.js";
import { createRollButton, isAway, YOU_ARE_AWAY } from "../roll-button.js";
import { createControls } from "./controls.js";
import { present } from "./moment.js";
import { Show } from "./show.js";

/** @import { FriendlyRoll as TableRoll } from "api" */

/** @type {import("./pieces.js").MakeCrowdView} */
export function createGame(format, feed, first, signal) {
  let table = first;
  const may = (/** @type {import("api").TableMove} */ move) => table.allowed.includes(move);
  const go = createRollButton(feed, signal, { tumble, onBusy: () => controls.showBusy() });
  const controls = createControls(feed, first, signal, go.element, { ...format.overview, inFull });
  const show = new Show(format, table, controls, signal);
  let calledTo = 0;

  /** @returns {import("../early-tumble.js").Tumble<TableRoll> | null} */
  function tumble() {
    if (!may("roll") || table.turn === null || !table.deathroll) return null;
    const coming = { seat: table.turn, from: table.deathroll.showing };
    return (result, pacer) => show.tumble(coming, result, pacer);
  }

  /** @returns {HTMLElement} */
  function inFull() {
    return show.inFull();
  }

  /** @returns {import("../../../shell/dom.js").Child[]} */
  function stateOf() {
    const { seats, turn } = table;
    const sole = soleSeat(table);
    if (turn === null) return [];
    if (may("roll")) return turn === sole ? ["You are up!"] : [playerName(seats[turn].name), " is up!"];
    if (isAway(table)) return [YOU_ARE_AWAY];
    if (sole === null || seats[sole].former) return [playerName(seats[turn].name), " to roll."];
    const own = seats[sole];
    if (own.removed && !own.busted) return ["You were removed. The table rolls for you."];
    if (own.busted) return [own.place ? `You are out, in ${ordinal(own.place)} place.` : "You have left."];
    return show.board.outlook(table, present(table), sole);
  }

  function callToDuel() {
    const duel = table.deathroll?.duel ?? 0;
    const own = show.board.duellists(table, present(table)).some((seat) => table.seats[seat].you);
    if (own && table.clock && isSeated(table) && duel !== calledTo) callPlayer("Your duel is on");
    calledTo = duel;
  }

  return {
    element: show.element,

    async play(next, pacer) {
      go.showBusy();
      const own = go.isTumbling() ? next.events[0].roll : null;
      await go.land(own ?? null);
      await show.play(next, pacer, !!own);
    },

    draw(next) {
      go.cancel();
      const newTurn = may("roll") !== next.allowed.includes("roll") || table.version !== next.version;
      table = next;
      show.draw(table);
      controls.draw(table, stateOf(), newTurn && may("roll"));
      go.showReady(table);
      callToDuel();
    },
  };
}
