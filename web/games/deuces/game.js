/** A game of DEUCE$ in play: takes the player's intents, sends moves, and has the street show what came of them. */

import { enable, fill, h, keyCap } from "../../shell/dom.js";
import { figure } from "../../shell/format.js";
import { iconButton } from "../../shell/icons.js";
import { onKeys } from "../../shell/keys.js";
import { settingsButton, topBar } from "../../shell/layout.js";
import { announce } from "../../shell/notices.js";
import { createCountdown } from "../../tables/countdown.js";
import { menuButton } from "../../tables/layout.js";
import { soleSeat, wasAway } from "../../tables/seats.js";
import { openCards } from "./cards.js";
import { worth } from "./dice.js";
import { earlierEvents } from "./earlier.js";
import { openHowToPlay } from "./how-to-play.js";
import { award, momentsOf, playBack, recap } from "./playback.js";
import { streetSounds } from "./sounds.js";
import { Street } from "./street.js";
import { createWords, plain } from "./words.js";

/** @import { Table } from "api" */
/** @import { Words } from "./words.js" */

/** @type {[string, string][]} */
const KEYS = [
  ["Space R", "Roll, play on, or skip a tumble"],
  ["S C", "Offer a stop, or agree to one"],
  ["Esc", "Close a dialog"],
];
const INTENTS = { " ": "go", r: "go", s: "stop", c: "stop" };
/** What each button does: the first of these that is allowed. */
const MOVES = /** @type {const} */ ({
  go: ["roll", "decline-stop", "second-wind"],
  stop: ["accept-stop", "offer-stop", "stay-out"],
});

/** @type {import("../contract.js").MakeView} */
export function createGame(feed, first, signal) {
  let table = first;
  let prompted = -1;
  let words = createWords(table);
  /** Whether an offer of a stop has been pressed, and not yet sent or refused. */
  let offering = false;
  const countdown = createCountdown(signal);
  const click = (/** @type {string} */ intent) => () => act(intent);
  const go = h("button", { class: "button gold", "data-plays": true, "data-focus": true, onclick: click("go") });
  const stop = h("button", { class: "button", "data-key": "s", onclick: click("stop") });
  const help = iconButton("help", "How to play", () => openHowToPlay(feed));
  const menu = menuButton(feed, { "Slang Cards": openCards });
  const bar = topBar("DEUCE$", { tools: [help, menu, settingsButton(KEYS)] });
  const street = new Street(table, bar, h("div", { class: "street-moves" }, stop, go));
  const opening = momentsOf(table)[0]?.scene;
  if (opening) street.show(opening);
  if (table.games === 1) street.explain(["Throw high. Doubles beat totals."]);
  const earlier = earlierEvents(table);
  recap(street, { ...table, events: earlier });
  showBusy(false);

  onKeys(
    signal,
    (intent) => (intent === "stop" && moveFor("stop") === "stay-out" ? stop.focus() : act(intent)),
    INTENTS,
  );

  /** @param {string} intent */
  function moveFor(intent) {
    return MOVES[intent === "go" ? "go" : "stop"].find((move) => table.allowed.includes(move));
  }

  /** @param {string} intent */
  function act(intent) {
    const move = moveFor(intent);
    if (move === "offer-stop") return void offerStop();
    if (feed.busy) return intent === "go" && feed.skip();
    if (!move) return;
    const duel = table.deuces?.duel;
    countdown.show(null);
    showBusy(false);
    if (move === "roll" && duel) street.tumble(duel.thrower, duel.thrower === duel.first);
    feed.move(move);
  }

  /** It may be pressed while dice are still tumbling, and holds for as long as this duel lasts. */
  async function offerStop() {
    if (offering) return;
    offering = true;
    enable(stop, false);
    const { games, deuces, turn, seats } = table;
    const holds = (/** @type {Table} */ now) =>
      now.allowed.includes("offer-stop") && now.games === games && now.deuces?.duel?.number === deuces?.duel?.number;
    // On a shared device, the offer comes from whoever holds it.
    const body = turn !== null && seats[turn].you ? { seat: turn } : {};
    const tooLate = "Your offer came too late: the duel had ended, or a stop had been offered already.";
    await feed.move("offer-stop", body, { holds, tooLate });
    offering = false;
    enable(stop, !!moveFor("stop"));
  }

  /** @param {boolean} botsOnly */
  function showBusy(botsOnly) {
    label(go, "Space", "Skip", botsOnly ? ["the bots' duel"] : []);
    go.classList.add("skips");
    go.dataset.repeat = "free";
    enable(go, true);
    enable(stop, !botsOnly && !offering && moveFor("stop") === "offer-stop");
    label(stop, "S", "Offer stop", []);
  }

  /**
   * What the main button says: its word, and a smaller line.
   * @param {import("api").Deuces} scene
   * @returns {[string, Words]}
   */
  function goLabel({ duel, queue }) {
    const move = moveFor("go");
    const turn = table.turn ?? 0;
    const sole = soleSeat(table);
    const whose = turn === sole ? [] : [words.name(turn), " is up"];
    if (move === "second-wind") return ["Second wind", whose.length ? whose : ["Back into the queue"]];
    if (move && duel?.offer !== null) return [move === "roll" ? "Roll on" : "Play on", whose];
    if (move) return ["Roll", whose.length ? whose : [toBeat(duel)]];
    if (sole !== null && table.seats[sole].removed) return ["Watching", ["The host removed you"]];
    const place = sole === null ? -1 : queue.indexOf(sole);
    if (place >= 0) return ["In the queue", [place ? `${place} ahead of you` : "You are next"]];
    const playing = table.seats.some((seat) => seat.you && !seat.busted && !seat.left);
    if (playing) return ["Waiting", ["for ", words.name(turn)]];
    const own = table.seats.find((seat) => seat.you);
    return ["Watching", own ? [wasAway(table, own) ? "Out for being away" : "You are out"] : whose];
  }

  /**
   * @param {import("api").Deuces} scene
   * @returns {[string, Words]}
   */
  function stopLabel({ duel, bank }) {
    const move = moveFor("stop");
    if (move === "stay-out") return ["Stay out", []];
    if (duel && duel.next_offer !== null) return ["Stop offered", ["After this round"]];
    if (move === "offer-stop" && duel?.round_winner === null) return ["Offer stop", ["After this round"]];
    const leader = duel?.leader ?? null;
    const outcome = leader === null ? ["Chips go back"] : [...words.does(leader, "take"), ` ${figure(bank)}`];
    return [move === "accept-stop" ? "Agree" : "Offer stop", move ? outcome : []];
  }

  return {
    element: street.element,

    async play(next, pacer) {
      // An offer that waits is only noted, so that it cannot turn Roll into Skip under the thrower's finger.
      if (next.events.every(({ kind }) => kind === "offer_next")) {
        const said = words.about(next.events[0], null);
        street.tell(said);
        return announce(plain(said));
      }
      /** @type {boolean | null} */
      let shown = null;
      countdown.show(null);
      street.point(null);
      await playBack(street, next, pacer, ({ bots, scene }) => {
        // For somebody who only looks on, a button that changed at every throw would be a blinking light.
        const involved = moveFor("go") || scene.duel?.seats.some((seat) => next.seats[seat].you);
        if (shown === null ? !bots && !involved : bots === shown) return;
        showBusy(bots);
        shown = bots;
      });
      award(street, ownCards(next));
    },

    draw(next) {
      const arriving = prompted < 0 && !next.events.length;
      const wasUp = table.turn !== null && table.seats[table.turn].you;
      table = next;
      words = createWords(table);
      street.table = table;
      const { deuces: scene, turn } = table;
      if (!scene || turn === null) return;
      const { duel } = scene;
      const mine = table.seats[turn].you;
      street.show(scene);
      if (duel) street.showDice(duel, true);
      if (arriving && !earlier.length && duel?.verdict) street.explain(words.why(duel));
      if (arriving && scene.heat) street.call(["heat_roll"]);
      if (duel && duel.offer !== null) street.tell(words.about({ kind: "offer", seat: duel.offer }, duel));
      if (!duel) street.tell([...words.does(turn, "are", "is"), " busted, but may take a second wind."]);

      const { missed } = table.seats[turn];
      street.point(turn, missed > 0 && `Away ${missed}/${table.max_missed} `, countdown.element);
      countdown.show(table.clock, mine ? "to move" : "");
      const [word, detail] = goLabel(scene);
      if (mine && prompted !== table.version) announce(`${word}? ${plain(detail)}`);
      if (mine && !wasUp && table.clock) streetSounds.yourTurn();
      prompted = table.version;
      label(go, "Space", word, detail);
      go.classList.remove("skips");
      // An answer to an offer, or a second wind, is a choice that tapping through the throws must not make.
      go.dataset.repeat = duel?.offer === null ? "paced" : "";
      label(stop, "S", ...stopLabel(scene));
      stop.setAttribute("aria-keyshortcuts", moveFor("stop") === "stay-out" ? "" : "S C");
      enable(go, !!moveFor("go"));
      enable(stop, !offering && !!moveFor("stop"));
      award(street, ownCards(table));
    },
  };
}

/** @param {Table} table */
const ownCards = ({ seats }) => [...new Set(seats.flatMap((seat) => (seat.you ? seat.cards : [])))];

/** @param {import("api").DeucesDuel | null} duel */
function toBeat(duel) {
  const thrown = duel?.throws.includes(null) && duel.throws.find(Boolean);
  return thrown ? `Against ${worth(thrown)}` : "Your turn";
}

/**
 * @param {HTMLElement} button
 * @param {string} key
 * @param {string} word
 * @param {Words} detail
 */
function label(button, key, word, detail) {
  fill(button, h("span", {}, `${word} `), detail.length > 0 && h("small", {}, detail), keyCap(key));
}
