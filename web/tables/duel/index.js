/** Deathroll between friends, on the tavern's own stage. */

import { enable, fill, h, keyCap, playerName, spoken } from "../../shell/dom.js";
import { count, figure } from "../../shell/format.js";
import { settingsButton, topBar } from "../../shell/frame.js";
import { onKeys } from "../../shell/keys.js";
import { announce } from "../../shell/notices.js";
import { Beat } from "../../shell/pace.js";
import { Stage, stageStyles } from "../../stage/stage.js";
import { createCountdown, leaveTable, menuButton, soleSeat, wasAway } from "../furniture.js";

/** @typedef {import("../types.js").Table} Table */
/** @typedef {import("../types.js").Friendly} Friendly */
/** @typedef {import("../../shell/types.js").Roll} Roll */

export const styles = [...stageStyles, new URL("./duel.css", import.meta.url)];

/** @type {[string, string][]} */
const KEYS = [
  ["Space R", "Roll, or skip a tumble"],
  ["Esc", "Close a dialog"],
];

/** @type {import("../types.js").MakeView} */
export function playing(feed, first, signal) {
  let table = first;
  const sole = soleSeat(table);
  const near = sole ?? 0;
  const nameOf = (/** @type {number} */ seat) => (seat === sole ? "You" : table.seats[seat].name);
  const sideOf = (/** @type {number} */ seat) => (seat === near ? "player" : "grix");
  const withGrix = table.seats[1 - near].bot !== null;

  const countdown = createCountdown(signal);
  const state = h("span");
  const slate = h("div", { class: "slate" });
  const leave = h("button", { class: "button", onclick: () => may("leave") && leaveTable(feed) }, "Leave");
  const rematch = h("button", { class: "button", onclick: () => may("rematch") && feed.ask("rematch") }, "Rematch");
  const onclick = feed.onClick(roll);
  const go = h("button", { class: "button gold main-move", "data-plays": true, "data-focus": true, onclick });
  const controls = h(
    "div",
    { class: "friendly-controls" },
    slate,
    h("p", { class: "friendly-state" }, state, countdown.element),
    h("div", { class: "friendly-moves" }, leave, go, rematch),
  );
  const bar = topBar(`Duel ${table.games}`, { tools: [menuButton(feed, () => table), settingsButton(KEYS)] });
  const stage = new Stage({ bar, controls, names: { player: nameOf(near), grix: nameOf(1 - near) }, withGrix });
  if (!withGrix) stage.scene.element.append(h("div", { class: "stranger" }));
  onKeys(signal, roll, { " ": "go", r: "go" });

  /** @type {{ beat: Beat, land: (roll: Roll | null) => void, landed: Promise<void> } | null} a tumble begun on the press */
  let early = null;
  let told = "";
  /** The duel that the stage shows. Showing it again would have Grix say something new. */
  let staged = "";

  /** @param {string} move */
  const may = (move) => table.allowed.includes(move);

  function roll() {
    if (feed.busy) {
      early?.beat.skip();
      return feed.skip();
    }
    if (!may("roll") || table.turn === null || !table.deathroll) return;
    const beat = new Beat(signal);
    /** @type {(roll: Roll | null) => void} */
    let land = () => {};
    const result = new Promise((resolve) => {
      land = resolve;
    });
    const landed = stage.roll({ by: sideOf(table.turn), from: table.deathroll.showing }, result, beat).catch(() => {});
    early = { beat, land, landed };
    staged = "";
    showBusy();
    feed.move("roll");
  }

  function showBusy() {
    countdown.show(null);
    fill(state);
    fill(go, "Skip");
    enable(go, true);
  }

  /**
   * @param {Friendly} friendly
   * @returns {import("../../stage/stage.js").Duel}
   */
  function duelOf({ rolls, loser }) {
    return {
      number: table.games,
      stake: table.wager,
      rolls: rolls.map(({ seat, from, value }) => ({ by: sideOf(seat), from, value, loaded: false })),
      winner: loser === null ? null : sideOf(1 - loser),
    };
  }

  /** @param {Friendly} friendly */
  function drawSlate({ wins }) {
    const entry = (/** @type {number} */ seat) => {
      const gold = table.seats[seat].chips - table.stack;
      const sum = gold ? `${gold > 0 ? "up" : "down"} ${figure(Math.abs(gold))}` : "even";
      return h("p", {}, playerName(nameOf(seat)), h("b", {}, wins[seat], spoken(" won, ")), h("small", {}, sum));
    };
    fill(slate, entry(near), entry(1 - near));
  }

  /** @returns {import("../../shell/dom.js").Child[]} */
  function stateOf() {
    const other = table.seats.findIndex((seat) => !seat.you);
    const { name, wants_rematch } = table.seats[other] ?? {};
    if (table.turn !== null) {
      const { missed, name } = table.seats[table.turn];
      const away = missed ? ` Missed ${missed} of ${table.max_missed}.` : "";
      return table.turn === sole ? [`Your roll.${away}`] : [playerName(name), ` to roll.${away}`];
    }
    const gone = table.seats.find((seat) => seat.left && seat.you) ?? table.seats.find((seat) => seat.left);
    if (gone) {
      const own = table.seats.indexOf(gone) === sole;
      if (wasAway(table, gone)) return [own ? "You" : playerName(gone.name), " missed too many turns."];
      return own ? ["You no longer have a seat."] : [playerName(gone.name), " left the table."];
    }
    if (!may("leave")) return [`${count(table.games, "duel")} played. You are watching.`];
    if (!may("rematch")) return ["Waiting for ", playerName(name), " to agree."];
    return wants_rematch ? [playerName(name), " wants a rematch."] : ["Again? You take turns to open."];
  }

  return {
    element: stage.element,

    async play(next, beat) {
      showBusy();
      const throws = next.events.filter(({ kind }) => kind === "throw").length;
      for (const { kind, seat = 0, forced, deathroll } of next.events) {
        if (!deathroll) continue;
        const duel = duelOf(deathroll);
        if (kind === "duel") {
          stage.openDuel(duel.stake);
          drawSlate(deathroll);
          announce(`Duel ${duel.number}, for ${figure(duel.stake)} gold.`);
        }
        if (forced === "clock" && kind === "throw") announce(`The table rolls for ${table.seats[seat].name}.`);
        early?.land(kind === "throw" ? (duel.rolls.at(-1) ?? null) : null);
        await early?.landed;
        early?.beat.skip();
        // Somebody back from far behind is not made to watch it all while their own countdown runs.
        if (throws > 3) beat.skip();
        early = null;
        await stage.playOn(duel, beat);
        staged = JSON.stringify(deathroll);
      }
    },

    draw(next) {
      early?.land(null);
      early?.beat.skip();
      early = null;
      table = next;
      if (!table.deathroll) return;
      if (staged !== JSON.stringify(table.deathroll)) stage.showDuel(duelOf(table.deathroll));
      staged = JSON.stringify(table.deathroll);
      if (table.turn !== null) {
        const whose = table.turn === sole ? ["Your roll"] : [playerName(nameOf(table.turn)), " to roll"];
        stage.caption(...whose, `: 1 to ${figure(table.deathroll.showing)}`);
      }
      drawSlate(table.deathroll);
      fill(state, stateOf());
      const news = `${state.textContent} ${table.turn === null || table.version}`;
      if (news !== told) announce(state.textContent ?? "");
      told = news;
      countdown.show(table.clock, may("roll") ? "to roll" : "");
      fill(go, "Roll", keyCap("Space"));
      enable(go, may("roll"));
      enable(leave, may("leave"));
      // With the other seat empty, it leads back to the lobby.
      fill(rematch, table.seats.some((seat) => seat.left) ? "Reopen" : "Rematch");
      enable(rematch, may("rematch"));
      rematch.classList.toggle("gold", may("rematch"));
    },
  };
}

export const ended = playing;
