/** `#/`: Grix, the ways to play, and today's board. */

import { get, openSession } from "../shell/api.js";
import { fill, h, playerName } from "../shell/dom.js";
import { figure, GAME_NAMES, runName } from "../shell/format.js";
import { iconButton, settingsButton } from "../shell/frame.js";
import { icon } from "../shell/icons.js";
import { loadStyles, showAgain } from "../shell/router.js";
import { recall } from "../shell/storage.js";
import { onWake } from "../shell/time.js";
import { createScene, sceneStyles } from "../stage/scene.js";
import { avatar, boardRows } from "./rows.js";
import { SIGN_IN } from "./sign-in.js";
import { dailyButton, endlessButton, nextDaily, timeLeft } from "./sitting-down.js";

/** @typedef {import("../shell/types.js").Me} Me */
/** @typedef {import("../shell/types.js").Run} Run */

export const styles = [...sceneStyles, new URL("./start.css", import.meta.url), new URL("./rows.css", import.meta.url)];

/** @param {import("../shell/router.js").Visit} visit */
export async function show({ signal }) {
  const seen = await lookAround(signal);
  const { me, open } = seen;
  const scene = createScene();
  scene.react(["smug", open ? "back" : "welcome"]);

  const board = h("div", { class: "today-rows" });
  showToday(board, me, signal);
  onWake(signal, async () => {
    const now = await lookAround(signal).catch(() => seen);
    if (signal.aborted) return;
    if (JSON.stringify(now) === JSON.stringify(seen)) showToday(board, me, signal);
    else showAgain();
  });
  for (const sign of ["pointermove", "pointerdown", "keydown"])
    addEventListener(sign, fetchTheTable, { once: true, signal });

  return h(
    "div",
    { class: "tavern start" },
    h(
      "header",
      { class: "doorway" },
      accountLink(me),
      h("div", { class: "tools" }, iconButton("help", "How to play", "#/rules"), settingsButton()),
      h("h1", {}, "Deathroll"),
    ),
    scene.element,
    h(
      "div",
      { class: "tabletop" },
      h(
        "div",
        { class: "ways" },
        h("p", { class: "pitch" }, "Take turns rolling lower. ", h("b", {}, "Roll a 1 and you pay.")),
        waysToPlay(seen, signal),
        nextDaily(me, signal),
      ),
      h(
        "section",
        { class: "panel today" },
        h("h2", {}, "Today's board"),
        board,
        link("#/boards/daily", "All the boards"),
      ),
      lesson(),
      h(
        "nav",
        { class: "small-print", "aria-label": "About" },
        link("#/account", "Account"),
        link("#/api", "API"),
        link("#/privacy", "Privacy"),
      ),
    ),
  );
}

/** @param {AbortSignal} signal */
async function lookAround(signal) {
  const me = await openSession();
  /** @type {Run | null} */
  const run = me.open_run ? await get(`/runs/${me.open_run}`, { signal }) : null;
  return { me, open: run?.status === "open" ? run : null, table: await keptSeat(signal).catch(() => null) };
}

/**
 * The tables' code is fetched only for a browser that has sat at one.
 * @param {AbortSignal} signal
 */
async function keptSeat(signal) {
  if (!recall("tables").tables?.length) return null;
  const { tableWithFriends } = await import("../tables/memory.js");
  return tableWithFriends(signal);
}

/**
 * @param {Awaited<ReturnType<typeof lookAround>>} seen
 * @param {AbortSignal} signal
 */
function waysToPlay({ me, open, table }, signal) {
  const { played, run_id, score, number } = me.daily;
  const daily = played ? open?.id !== run_id && playedDaily(number, run_id, score) : dailyButton(me, signal);
  const endless = endlessButton(me, signal);
  if ((open || table) && daily) daily.classList.remove("gold");
  endless.classList.toggle("gold", played && !open && !table);
  return [
    table &&
      h(
        "a",
        { class: `button two-lines ${open ? "" : "gold"}`, href: `#/t/${table.id}` },
        "Back to your table ",
        h("small", {}, `${GAME_NAMES[table.game]} with friends`),
      ),
    open && continueButton(open, signal),
    daily,
    endless,
    h(
      "a",
      { class: "button two-lines deuces-door", href: "#/deuces/bots" },
      "DEUCE$ ",
      h("small", {}, "Street dice against bots"),
    ),
    h(
      "nav",
      { "aria-label": "The rest of the tavern" },
      link("#/boards/daily", icon("trophy"), "Boards"),
      link("#/friends", icon("friends"), "Friends"),
      link("#/yesterday", icon("hourglass"), "Yesterday"),
      link("#/record", icon("chart"), "My record"),
    ),
  ];
}

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 */
function continueButton(run, signal) {
  const note = h("small", {}, `${figure(run.gold)} gold · `, timeLeft(run.closes_at, signal), " left");
  return h(
    "a",
    { class: "button two-lines gold continue", href: `#/run/${run.id}` },
    `Continue ${runName(run)} `,
    note,
  );
}

/**
 * @param {number} number
 * @param {string | null} id null when this browser spent the try as somebody else
 * @param {number | null} score
 */
function playedDaily(number, id, score) {
  const note = score === null ? "Today's try is spent" : `You left with ${figure(score)} gold`;
  const href = id ? `#/run/${id}` : "#/boards/daily";
  return h("a", { class: "button two-lines daily", href }, `Daily #${number} played `, h("small", {}, note));
}

/** @param {Me} me */
function accountLink({ player, sign_in }) {
  const way = (/** @type {string} */ href, /** @type {import("../shell/dom.js").Child[]} */ ...label) =>
    h("a", { class: "account-link", href }, label);
  if (player.signed_in) return way("#/account", avatar(player), playerName(player.name ?? "Your account"));
  if (sign_in === "off") return way("#/account", icon("player"), "Sign-in is off");
  return way(SIGN_IN, icon("player"), sign_in === "discord" ? "Sign in" : "Sign in (stand-in)");
}

/**
 * @param {HTMLElement} board
 * @param {Me} me
 * @param {AbortSignal} signal
 */
async function showToday(board, me, signal) {
  const { day, played } = me.daily;
  const say = (/** @type {string} */ words) => fill(board, h("p", { class: "faded" }, words));
  try {
    const [{ entries }, mine] = await Promise.all([
      get(`/boards/daily?day=${day}&limit=3`, { signal }),
      played ? get(`/boards/daily/me?day=${day}`, { signal }) : null,
    ]);
    if (entries.length || mine) fill(board, boardRows(entries, mine, me));
    else say("No names on the slate yet. The top spot is going cheap.");
  } catch {
    say("The board cannot be read just now.");
  }
}

function lesson() {
  const steps = [
    ["250", "Stake gold. The stake is the first number."],
    ["61", "You and Grix roll in turn, each from 1 to the last roll."],
    ["1", "Whoever rolls a 1 pays. Leave while you are rich."],
  ];
  return h(
    "section",
    { class: "parchment lesson" },
    h("h2", {}, "How it goes"),
    steps.map(([face, words]) => h("p", {}, h("b", { "aria-hidden": "true" }, face), words)),
    link("#/rules", "The full rules"),
  );
}

/**
 * @param {string} href
 * @param {...import("../shell/dom.js").Child} label
 */
const link = (href, ...label) => h("a", { class: "link", href }, label);

/** At the first sign of life, so that the table's code travels while the player chooses and the server seats them. */
function fetchTheTable() {
  if (navigator.onLine) import("../run/screen.js").then(({ styles }) => loadStyles(styles)).catch(() => {});
}
