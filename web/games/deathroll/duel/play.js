/** A duel between friends, on the tavern's own stage. */

import { enable, fill, h, playerName, spoken } from "../../../shell/dom.js";
import { count, figure } from "../../../shell/format.js";
import { icon } from "../../../shell/icons.js";
import { settingsButton, topBar } from "../../../shell/layout.js";
import { announce } from "../../../shell/notices.js";
import { Stage, stageStyles } from "../../../stage/stage.js";
import { createCountdown } from "../../../tables/countdown.js";
import { checkDice } from "../../../tables/fair/check.js";
import { createLedgerNote } from "../../../tables/for-guild.js";
import { menuButton } from "../../../tables/layout.js";
import { askForRematch, isSeated, leaveTable } from "../../../tables/seat-actions.js";
import { nameOf, presence, soleSeat } from "../../../tables/seats.js";
import { duelProof } from "../replay.js";
import { createRollButton, isAway, YOU_ARE_AWAY } from "../roll-button.js";
import { shareResult } from "../share.js";

/** @import { Friendly, Roll } from "api" */

/** @type {[string, string][]} */
const KEYS = [
  ["Space R", "Roll, or skip a tumble"],
  ["Esc", "Close a dialog"],
];

/** @type {import("../../contract.js").MakeView} */
function createDuel(feed, first, signal) {
  let table = first;
  const sole = soleSeat(table);
  const near = sole ?? 0;
  const namesNow = () => ({ player: nameOf(table, near), grix: nameOf(table, 1 - near) });
  const names = namesNow();
  // Counted as the slate is, which starts again when the table is reopened.
  const { wins = [0, 0], loser = null } = table.deathroll ?? {};
  const number = wins[0] + wins[1] + (loser === null ? 1 : 0);
  const sideOf = (/** @type {number} */ seat) => (seat === near ? "player" : "grix");
  const withGrix = table.seats[1 - near].bot !== null;

  const countdown = createCountdown(signal);
  const state = h("span");
  const ledger = createLedgerNote(feed.game, first, signal);
  const slate = h("div", { class: "slate" });
  const leave = h("button", { class: "button", onclick: () => isSeated(table) && leaveTable(feed) }, "Leave");
  const rematch = h("button", { class: "button", onclick: playOn }, "Rematch");
  const go = createRollButton(feed, signal, { tumble, onBusy });
  const controls = h(
    "div",
    { class: "friendly-controls" },
    slate,
    ledger.element,
    h("p", { class: "friendly-state" }, state, countdown.element),
    h("div", { class: "friendly-moves" }, leave, go.element, rematch),
  );
  const bar = topBar(`Duel ${number}`, { tools: [menuButton(feed), settingsButton(KEYS)] });
  const stage = new Stage({ bar, controls, names, withGrix });
  if (!withGrix) stage.scene.element.append(h("div", { class: "stranger" }));
  const check = h(
    "button",
    { class: "button", "aria-label": "Check the dice", onclick: () => checkDice(feed.game, table) },
    icon("seal"),
    "Check",
  );
  const share = h("button", { class: "button", onclick: () => shareResult(feed.game, table) }, icon("share"), "Share");
  const afterwards = h("div", { class: "after-duel", hidden: true }, check, share);
  stage.element.querySelector(".felt")?.append(afterwards);

  let told = "";
  /** The duel that the stage shows. Showing it again would have Grix say something new. */
  let staged = "";

  /** @param {import("api").TableMove} move */
  const may = (move) => table.allowed.includes(move);

  /** Somebody who was removed while ahead. The only way to play on is with them. */
  const barred = () =>
    table.hosting && table.status === "ended" && !may("rematch") && table.seats.some((seat) => seat.removed)
      ? table.removed.at(-1)
      : undefined;

  function playOn() {
    const removal = barred();
    return removal ? feed.request("let-back", { id: removal.id }) : askForRematch(feed);
  }

  /** @returns {import("../early-tumble.js").Tumble<Roll> | null} */
  function tumble() {
    if (!may("roll") || table.turn === null || !table.deathroll) return null;
    const by = sideOf(table.turn);
    const from = table.deathroll.showing;
    staged = "";
    return (result, pacer) => stage.roll({ by, from }, result, pacer);
  }

  function onBusy() {
    countdown.show(null);
    fill(state);
  }

  /**
   * @param {Friendly} friendly
   * @returns {import("../../../stage/stage.js").Duel}
   */
  function duelOf({ rolls, loser }) {
    return {
      number,
      stake: table.wager,
      start: table.start ?? table.wager,
      rolls: rolls.map(({ seat, from, value }) => ({ by: sideOf(seat), from, value, loaded: false })),
      winner: loser === null ? null : sideOf(1 - loser),
    };
  }

  /** @param {Friendly} friendly */
  function drawSlate({ wins }) {
    const entry = (/** @type {number} */ seat) => {
      const gold = table.seats[seat].chips - table.stack;
      const sum = gold ? `${gold > 0 ? "up" : "down"} ${figure(Math.abs(gold))}` : "even";
      return h(
        "p",
        {},
        playerName(nameOf(table, seat)),
        h("b", {}, wins[seat], spoken(" won, ")),
        h("small", {}, presence(table, table.seats[seat]), sum),
      );
    };
    fill(slate, entry(near), entry(1 - near));
  }

  /** @returns {import("../../../shell/dom.js").Child[]} */
  function stateOf() {
    const other = table.seats.findIndex((seat) => !seat.you);
    const { name, wants_rematch, away } = table.seats[other] ?? {};
    if (table.turn !== null) {
      const [{ name }, opponent] = [table.seats[table.turn], table.seats[1 - table.turn]];
      if (table.seats.some((seat) => seat.you && seat.removed)) return ["You were removed. The table rolls for you."];
      if (isAway(table)) return [YOU_ARE_AWAY];
      const absence = opponent.away ? [" ", playerName(opponent.name), " is away."] : [];
      return [...(table.turn === sole ? ["Your roll."] : [playerName(name), " to roll."]), ...absence];
    }
    const gone = table.seats.find((seat) => seat.left && seat.you) ?? table.seats.find((seat) => seat.left);
    if (gone) {
      const own = table.seats.indexOf(gone) === sole;
      if (gone.removed && isSeated(table) && !may("rematch")) {
        return [playerName(gone.name), " was removed while ahead, so the tally stays."];
      }
      if (gone.removed) return own ? ["The host removed you."] : [playerName(gone.name), " was removed."];
      return own ? ["You no longer have a seat."] : [playerName(gone.name), " left the table."];
    }
    if (!isSeated(table)) return [`${count(number, "duel")} played. You are watching.`];
    if (!may("rematch")) return ["Waiting for ", playerName(name), " to agree."];
    if (away) return [playerName(name), " is away."];
    return wants_rematch ? [playerName(name), " wants a rematch."] : ["Again? You take turns to open."];
  }

  return {
    element: stage.element,

    async play(next, pacer) {
      go.showBusy();
      const throws = next.events.filter(({ kind }) => kind === "throw").length;
      for (const { kind, seat = 0, forced, deathroll } of next.events) {
        if (!deathroll) continue;
        const duel = duelOf(deathroll);
        if (kind === "duel") {
          stage.openDuel(duel.stake, undefined, duel.start);
          drawSlate(deathroll);
          announce(`Duel ${duel.number}, for ${figure(duel.stake)} gold.`);
        }
        if (forced && kind === "throw") announce(`The table rolls for ${table.seats[seat].name}.`);
        await go.land(kind === "throw" ? (duel.rolls.at(-1) ?? null) : null);
        // Somebody back from far behind is not made to watch it all while their own countdown runs.
        if (throws > 3) pacer.skip();
        await stage.playOn(duel, pacer);
        staged = JSON.stringify(deathroll);
      }
    },

    draw(next) {
      go.cancel();
      table = next;
      Object.assign(names, namesNow());
      if (!table.deathroll) return;
      if (staged !== JSON.stringify(table.deathroll)) stage.showDuel(duelOf(table.deathroll));
      staged = JSON.stringify(table.deathroll);
      if (table.turn !== null) {
        const whose = table.turn === sole ? ["Your roll"] : [playerName(nameOf(table, table.turn)), " to roll"];
        stage.caption(...whose, `: 1 to ${figure(table.deathroll.showing)}`);
      }
      drawSlate(table.deathroll);
      ledger.draw(table);
      afterwards.hidden = table.status !== "ended";
      check.hidden = !table.fair;
      fill(state, stateOf());
      const news = `${state.textContent} ${table.turn === null || table.version}`;
      if (news !== told) announce(state.textContent ?? "");
      told = news;
      countdown.show(isAway(table) ? null : table.clock, may("roll") ? "to roll" : may("rematch") ? "to agree" : "");
      go.showReady(table);
      enable(leave, isSeated(table));
      // With the other seat empty, it leads back to the lobby.
      fill(rematch, barred() ? "Let back" : table.seats.some((seat) => seat.left) ? "Reopen" : "Rematch");
      enable(rematch, may("rematch") || !!barred());
      rematch.classList.toggle("gold", may("rematch"));
    },
  };
}

/** @type {import("../../contract.js").Play} */
export const play = {
  styles: [...stageStyles, new URL("./duel.css", import.meta.url)],
  playing: createDuel,
  ended: createDuel,
  proof: duelProof,
  lobby: null,
  onArrival: null,
};
