/** `#/`: Grix, the ways to play, and today's board. */

import { avatar, boardRows, noNamesYet } from "../components/board-rows.js";
import { dailyButton, endlessButton, nextDaily } from "../components/play-buttons.js";
import { signInAddress } from "../components/sign-in.js";
import { timeLeft } from "../components/time-left.js";
import { get, openSession } from "../shell/api.js";
import { fill, h, playerName } from "../shell/dom.js";
import { figure, rankName, runName } from "../shell/format.js";
import { icon, iconButton } from "../shell/icons.js";
import { settingsButton } from "../shell/layout.js";
import { notify } from "../shell/notices.js";
import { loadStyles, showAgain } from "../shell/router.js";
import { readLocal, writeLocal } from "../shell/storage.js";
import { onWake } from "../shell/time.js";
import { createScene, sceneStyles } from "../stage/scene.js";

/** @import { Me, Run } from "api" */

export const styles = [
  ...sceneStyles,
  new URL("./start.css", import.meta.url),
  new URL("../components/board-rows.css", import.meta.url),
];

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ signal }) {
  const seen = await loadState(signal);
  const { me, open, guild, lost } = seen;
  if (lost) tellLostSeat(lost);
  const scene = createScene();
  scene.react(["smug", open ? "back" : "welcome"]);

  const board = h("div", { class: "today-rows" });
  showToday(board, me, signal);
  const yesterday = playedYesterday(me) && link("#/yesterday", "Yesterday's result");
  if (yesterday) showYesterday(yesterday, me, signal);
  onWake(signal, async () => {
    const now = await loadState(signal).catch(() => seen);
    if (signal.aborted) return;
    if (now.lost) tellLostSeat(now.lost);
    if (JSON.stringify(now) === JSON.stringify(seen)) showToday(board, me, signal);
    else showAgain();
  });
  for (const sign of ["pointermove", "pointerdown", "keydown"])
    addEventListener(sign, preloadRunScreen, { once: true, signal });

  return h(
    "div",
    { class: "tavern start" },
    h(
      "header",
      { class: "start-header" },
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
        guild?.banner() ??
          h("p", { class: "pitch" }, "Take turns rolling lower. ", h("b", {}, "Roll a 1 and you pay.")),
        waysToPlay(seen, signal),
        nextDaily(me, signal),
        yesterday,
      ),
      guild?.panel(),
      h(
        "section",
        { class: "panel today" },
        h("h2", {}, "Today's board"),
        board,
        h("div", { class: "buttons" }, link("#/boards/daily", "All the boards"), !guild && link("#/guilds", "Guilds")),
      ),
      !guild && lesson(),
      h(
        "nav",
        { class: "small-print", "aria-label": "About" },
        link("#/account", "Account"),
        me.discord_install_url && link(me.discord_install_url, "Add to Discord"),
        link("#/api", "API"),
        link("#/privacy", "Privacy"),
      ),
    ),
  );
}

/** @param {AbortSignal} signal */
async function loadState(signal) {
  const me = await openSession();
  const run = me.open_run ? await get(`/runs/${me.open_run}`, { signal }) : null;
  const [seats, guild] = await Promise.all([
    loadSeats(signal).catch(() => ({ table: null, lost: null })),
    me.guilds.length
      ? import("../guilds/on-start.js").then(({ leadingGuild }) => leadingGuild(me, signal)).catch(() => null)
      : null,
  ]);
  return { me, open: run?.status === "open" ? run : null, ...seats, guild };
}

/**
 * The tables' code is fetched only for a player who has a seat at one.
 * @param {AbortSignal} signal
 */
async function loadSeats(signal) {
  const { tables, lost_by_absence } = await get("/tables", { signal });
  if (!tables.length && !lost_by_absence.length) return { table: null, lost: null };
  const [{ tableWithFriends }, { gameName }] = await Promise.all([
    import("../tables/saved.js"),
    import("../games/registry.js"),
  ]);
  const named = (/** @type {{ id: string, game: string } | null} */ table) =>
    table ? { id: table.id, name: gameName(table) } : null;
  const lost = named(lost_by_absence[0]);
  const now = lost && (await get(`/tables/${lost.id}`, { signal }).catch(() => null));
  const mayReturn = Boolean(now?.may_wait || now?.allowed.includes("join"));
  return { table: named(tableWithFriends(tables)), lost: lost && { ...lost, mayReturn } };
}

/**
 * Says once why the way back to a table has gone. A hidden tab leaves that until it is looked at.
 * @param {{ id: string, name: string, mayReturn: boolean }} table
 */
function tellLostSeat({ id, name, mayReturn }) {
  if (document.hidden || readLocal("lost-seat").id === id) return;
  writeLocal("lost-seat", { id });
  const words = `You were away too long, and lost your seat and the game at your ${name} table.`;
  notify(mayReturn ? `${words} Press Get back in to play the next.` : words).append(
    " ",
    h("a", { href: `#/t/${id}` }, "See the table"),
  );
}

/**
 * @param {Awaited<ReturnType<typeof loadState>>} seen
 * @param {AbortSignal} signal
 */
function waysToPlay({ me, open, table, lost }, signal) {
  const { played, run_id, score, number } = me.daily;
  const daily = played ? open?.id !== run_id && playedDaily(number, run_id, score) : dailyButton(me, signal);
  const endless = endlessButton(me, signal);
  if ((open || table) && daily) daily.classList.remove("gold");
  endless.classList.toggle("gold", played && !open && !table);
  return [
    table &&
      h(
        "a",
        { class: `button two-lines continue ${open ? "" : "gold"}`, href: `#/t/${table.id}` },
        "Back to your table ",
        h("small", {}, `${table.name} with friends`),
      ),
    lost?.mayReturn &&
      h(
        "a",
        { class: "button two-lines continue", href: `#/t/${lost.id}?seat` },
        "Get back in ",
        h("small", {}, `Put out of ${lost.name} for being away. Ask for a seat`),
      ),
    open && continueButton(open, signal),
    daily,
    h("a", { class: "button two-lines friends-link", href: "#/friends" }, "Friends ", h("small", {}, "Open a table")),
    endless,
    h(
      "a",
      { class: "button two-lines deuces-link", href: "#/deuces/bots" },
      "DEUCE$ ",
      h("small", {}, "Street dice vs bots"),
    ),
    h(
      "nav",
      { "aria-label": "The rest of the tavern" },
      link("#/boards/daily", icon("trophy"), "Boards"),
      link("#/yesterday", icon("hourglass"), "Yesterday"),
      link("#/record", icon("chart"), "My record"),
      link("#/join", icon("friends"), "Join with a code"),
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
  return way(signInAddress(), icon("player"), sign_in === "discord" ? "Sign in" : "Sign in (test name)");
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
    else say(noNamesYet(me));
  } catch {
    say("The board cannot be read just now.");
  }
}

/** Once today's daily has ended, it is one day of the streak. */
const playedYesterday = (/** @type {Me} */ { daily }) => daily.streak > Number(daily.score !== null);

/**
 * @param {HTMLElement} line
 * @param {Me} me
 * @param {AbortSignal} signal
 */
async function showYesterday(line, me, signal) {
  line.classList.add("last-place");
  const day = new Date(Date.parse(me.daily.day) - 1).toISOString().slice(0, 10);
  const mine = await get(`/boards/daily/me?day=${day}`, { signal }).catch(() => null);
  if (mine)
    fill(
      line,
      `Yesterday you ${mine.listed ? "came" : "would have come"} ${rankName(mine)}, with ${figure(mine.score)} gold`,
    );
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

/** Called at the first input, so that the run screen's code loads while the player chooses. */
function preloadRunScreen() {
  if (navigator.onLine) import("../run/screen.js").then(({ styles }) => loadStyles(styles)).catch(() => {});
}
