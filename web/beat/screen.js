/** `#/beat/<id>`: where a shared Daily's link leads. Who scored what, and the way to the same dice. */

import { dailyButton, endlessButton, nextDaily } from "../components/play-buttons.js";
import { redrawIfChanged } from "../components/redraw.js";
import { prepare, share } from "../components/share.js";
import { signInAddress } from "../components/sign-in.js";
import { timeLeft } from "../components/time-left.js";
import { get, getIfThere, openSession } from "../shell/api.js";
import { h, spoken } from "../shell/dom.js";
import { dayName, figure, runName } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { topBar } from "../shell/layout.js";
import { boardAddress } from "../shell/periods.js";
import { createScene } from "../stage/scene.js";
import { stageStyles } from "../stage/stage.js";
import { addRival, nameOf, rivalStyles, verdicts } from "./rivals.js";

/** @import { Run, ScoreToBeat } from "api" */
/** @import { Child } from "../shell/dom.js" */
/** @typedef {Awaited<ReturnType<typeof loadState>>} State */

export const styles = [
  ...stageStyles,
  new URL("../run/end.css", import.meta.url),
  ...rivalStyles,
  new URL("./beat.css", import.meta.url),
];

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params: { id }, signal }) {
  const state = await loadState(id, signal);
  const { me, shared, mine, live } = state;
  const rivals = shared ? await addRival(shared, signal) : [];
  redrawIfChanged(signal, () => loadState(id, signal).catch(() => state), state);
  const scene = createScene();
  scene.say(remark(state));
  const card = shared ? scoreCard(shared, state, rivals, signal) : nothingThere();
  return h(
    "div",
    { class: "tavern end beat" },
    h("div", { class: "scene-header" }, topBar(live && !mine ? "A score to beat" : "A shared score")),
    scene.element,
    h(
      "div",
      { class: "tabletop" },
      h("section", { class: "parchment receipt" }, card),
      h("div", { class: "what-next" }, await waysOn(state, signal), links(state), nextDaily(me, signal)),
    ),
  );
}

/**
 * `mine` is the reader's own score on that day. `live` says whether they still can play its dice, or could today.
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function loadState(id, signal) {
  const me = await openSession();
  const [shared, run] = await Promise.all([
    getIfThere(`/runs/${id}/score`, signal),
    me.open_run ? get(`/runs/${me.open_run}`, { signal }) : null,
  ]);
  const day = shared?.day;
  const place = day ? await get(`/boards/daily/me?day=${day}`, { signal }) : null;
  const open = run?.status === "open" && (run.day === me.daily.day || (day && run.day === day)) ? run : null;
  const mine = place && { score: place.score, run_id: place.run_id };
  return { me, shared, open, mine, live: Boolean(day && (day === me.daily.day || day === open?.day)) };
}

/** @param {State} state */
function remark({ shared, mine, live }) {
  if (!shared) return "Wiped off the slate. Sit anyway.";
  if (shared.yours) return "Admiring it, are we?";
  if (mine) return "I do love a falling-out.";
  return live ? "Think you can do better? Sit." : "Those dice are put away. I've more.";
}

const nothingThere = () => [
  h("h2", {}, "That score is not here"),
  h("p", {}, "The link may be cut short. Or the run is gone: deleted, or abandoned over a week ago."),
];

/**
 * @param {ScoreToBeat} shared
 * @param {State} state
 * @param {ScoreToBeat[]} rivals
 * @param {AbortSignal} signal
 */
function scoreCard(shared, state, rivals, signal) {
  const { day, day_number, score, yours, secret_until } = shared;
  const { mine, live } = state;
  const amount = h("p", { class: "score" }, h("i", { class: "coin" }), figure(score), spoken(" gold"));
  amount.style.setProperty("--characters", String(figure(score).length + 1));
  const others = rivals.filter(({ id }) => id !== shared.id);
  const also = others.flatMap((rival, place) => [
    place ? ", " : " ",
    nameOf(rival, "a friend"),
    `\u00a0(${figure(rival.score)})`,
  ]);
  return [
    h(
      "p",
      { class: "receipt-heading" },
      day ? `Deathroll Daily #${day_number} · ${dayName(day)}` : "Deathroll Endless",
    ),
    h("h2", {}, yours ? "You" : h("span", { class: shared.name && "sharer" }, nameOf(shared)), " scored"),
    amount,
    mine && rivals.length > 0 && verdicts(rivals, mine.score),
    h("p", { class: "terms" }, terms(shared, state)),
    live && !mine && others.length > 0 && h("p", { class: "faded" }, "Also to beat:", also),
    !live && secret_until && h("p", { class: "faded" }, "Its replay opens in ", timeLeft(secret_until, signal)),
  ];
}

/**
 * @param {ScoreToBeat} shared
 * @param {State} state
 */
function terms({ day, yours }, { me, open, mine, live }) {
  if (!day) return "An Endless run has dice of its own. In the Daily, everybody has the same.";
  if (!live) return `That day is over. Today's Daily #${me.daily.number} has other dice.`;
  if (yours) return "This is your link. Friends see your score to beat, and none of your rolls.";
  if (mine) return "The dice were the same for everybody.";
  if (open?.day === day) return "You are at the table with the same dice. Leave with more to win.";
  if (me.daily.played) return "Today's try is spent in this browser. There is one a day.";
  return "Start with 100 gold and the same dice. Stake it, roll against Grix, and leave with more. Roll a 1 and you pay.";
}

/**
 * The first is the one thing to do next.
 * @param {State} state
 * @param {AbortSignal} signal
 */
async function waysOn({ me, shared, open, mine, live }, signal) {
  const played = live && mine?.run_id ? await getIfThere(`/runs/${mine.run_id}`, signal) : null;
  const ways = [
    open && button(`#/run/${open.id}`, `Continue ${runName(open)}`),
    !open && !me.daily.played && dailyButton(me, signal),
    played && shareButton(played, shared?.yours ? "Share" : "Share back"),
    shared && !shared.secret_until && button(`#/replay/${shared.id}`, icon("play"), "Watch the replay"),
    !open && me.daily.played && endlessButton(me, signal),
  ].filter((way) => way instanceof Element);
  ways[0].classList.add("gold");
  return ways;
}

/**
 * @param {Run} run
 * @param {string} label
 */
function shareButton(run, label) {
  prepare(run);
  return h("button", { class: "button", onclick: () => share(run) }, icon("share"), label);
}

/** @param {State} state */
const links = ({ me, shared, mine }) =>
  h(
    "nav",
    { "aria-label": "More" },
    mine?.run_id ? link(`#/run/${mine.run_id}`, icon("die"), "Your run") : link("#/rules", icon("help"), "How to play"),
    shared?.day && link(boardAddress("daily", shared.day), icon("trophy"), "The board"),
    !me.player.signed_in && me.sign_in !== "off" && link(signInAddress(), icon("player"), "Sign in"),
  );

/** @type {(href: string, ...label: Child[]) => HTMLElement} */
const link = (href, ...label) => h("a", { class: "link", href }, label);

/** @type {typeof link} */
const button = (href, ...label) => h("a", { class: "button", href }, label);
