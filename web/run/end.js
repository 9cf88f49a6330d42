/** The end of a run: the score, its rank, a chart of the purse, and what to do next. */

import { dailyButton, endlessButton, nextDaily } from "../components/play-buttons.js";
import { signInButton } from "../components/sign-in.js";
import { get, openSession } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { againstPar, dayName, ENDINGS, figure, rankName, runName, WHAT_PAR_IS } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { topBar } from "../shell/layout.js";
import { announce } from "../shell/notices.js";
import { boardAddress, boardQuery, weekOf } from "../shell/periods.js";
import { duelOn, purses } from "../shell/run-state.js";
import { notifyNotLoaded } from "../shell/updates.js";
import { toEnding } from "../stage/reactions.js";
import { createScene } from "../stage/scene.js";
import { createTrack } from "../stage/track.js";
import { purseChart } from "./chart.js";

/** @import { Me, Place as Standing, Run } from "api" */

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 * @param {HTMLElement} [verdicts] against friends' shared scores
 */
export async function endScreen(run, signal, verdicts) {
  const [board, period] = run.day ? ["daily", run.day] : ["weekly", weekOf(run.ended_at ?? run.started_at)];
  const [me, standing] = await Promise.all([
    openSession(),
    // The score matters more than its rank: show it even if the board fails.
    get(`/boards/${board}/me?${boardQuery(board, period)}`, { signal }).catch(() => null),
  ]);
  const { day } = run;
  const friends =
    day && standing?.listed && standing.run_id === run.id && me.guilds.length > 0
      ? await import("../guilds/among-friends.js")
          .then(({ amongFriends }) => amongFriends(day, me, signal))
          .catch(() => [])
      : [];
  const score = run.score ?? run.gold;
  const scene = createScene();
  scene.react(toEnding(run, score - purses(run)[0]));
  const ending = ENDINGS[run.ending ?? "abandoned"];
  const rank = rankLine(run, me, standing);
  const par = run.par !== null && `Par was ${figure(run.par)}: you are ${againstPar(score, run.par)}`;
  const against = [...(verdicts?.children ?? [])].map((line) => line.textContent);
  announce([ending, `Score: ${figure(score)} gold`, ...against, par, rank].filter(Boolean).join(". "));

  const amount = h(
    "p",
    { class: "score" },
    h("i", { class: "coin" }),
    figure(score),
    h("span", { class: "spoken" }, " gold"),
  );
  amount.style.setProperty("--characters", String(figure(score).length + 1));
  const receipt = h(
    "section",
    { class: "parchment receipt", "data-ending": run.ending },
    h("p", { class: "receipt-heading" }, `Deathroll · ${dayName(run.day ?? run.started_at.slice(0, 10))}`),
    h("h2", {}, ending),
    amount,
    verdicts,
    par && [h("p", { class: "par" }, icon("flag"), par), h("small", {}, WHAT_PAR_IS)],
    friends,
    h("a", { class: "rank", href: boardAddress(board, period) }, icon("trophy"), rank),
    day && me.scout && h("p", { class: "faded" }, me.scout),
    lostStake(run),
    story(run),
  );
  const rolled = run.duels.length > 0;
  const buttons = h("div", { class: "buttons" }, day && !verdicts && shareButton(run), ...playOn(run, me, signal));
  const signIn = !me.player.signed_in && offerSignIn(run, me);
  const next = h(
    "div",
    { class: "what-next" },
    verdicts ? [shareButton(run, "Share back"), signIn, buttons] : [buttons, signIn],
    h(
      "nav",
      { "aria-label": "This run" },
      !day && shareButton(run),
      rolled && h("a", { class: "link", href: `#/replay/${run.id}` }, icon("play"), "Replay"),
      h("a", { class: "link", href: `#/review/${run.id}` }, icon("chart"), "Review"),
      h("a", { class: "link", href: `#/check/${run.id}` }, icon("seal"), "Check the dice"),
    ),
    rolled && !run.fair.key && h("small", {}, "Others can watch the replay once the day closes, at 02:00 UTC."),
    (me.daily.played || me.daily.streak > 0) && nextDaily(me, signal),
  );
  return h(
    "div",
    { class: "tavern end" },
    h("div", { class: "scene-header" }, topBar(runName(run))),
    scene.element,
    h("div", { class: "tabletop" }, receipt, next),
  );
}

/**
 * @param {Run} run
 * @param {Me} me
 * @param {Standing | null} standing
 */
function rankLine(run, me, standing) {
  if (!standing) return run.ranked ? "See the board" : "Unranked. See the board";
  const rank = rankName(standing);
  if (run.day) {
    const when = run.day === me.daily.day ? "today" : "that day";
    if (standing.run_id !== run.id) return `A second try, on no board. Your ${figure(standing.score)} stands`;
    return standing.listed ? `You are ${rank} ${when}` : `You would be ${rank} ${when}`;
  }
  const when = weekOf(run.ended_at ?? run.started_at) === me.week ? "this week" : "that week";
  if (standing.score !== run.score)
    return `Your best ${when}: ${figure(standing.score)}${standing.listed ? `, ${rank}` : ""}`;
  return standing.listed ? `Your best ${when}: you are ${rank}` : `Unranked. It would be ${rank}`;
}

/**
 * @param {Run} run
 * @param {Me} me a visitor
 */
function offerSignIn(run, me) {
  if (run.day && !run.fair.key) return signInButton(me, "to join the board");
  return me.sign_in !== "off" && signInButton(me, "and your next run is ranked");
}

/** @param {Run} run */
function lostStake(run) {
  const duel = duelOn(run);
  return duel && h("p", { class: "faded" }, `The ${figure(duel.stake)} gold on the table went to Grix.`);
}

/**
 * Folded away while the key is still secret: a screenshot would tell others how the day's duels fall.
 * @param {Run} run
 */
function story(run) {
  if (run.duels.length === 0) return h("p", { class: "faded" }, "Not a single die was rolled.");
  const track = createTrack();
  track.show(run);
  const parts = [purseChart(run), track.element];
  if (run.fair.key) return h("div", { class: "story" }, parts);
  return h(
    "details",
    {},
    h("summary", {}, "Show the duels (spoils the day's dice)"),
    h("div", { class: "story" }, parts),
  );
}

/**
 * @param {Run} run
 * @param {Me} me
 * @param {AbortSignal} signal
 */
function playOn(run, me, signal) {
  const again = run.mode === "endless";
  const endless = endlessButton(me, signal, again ? "Play again" : "Endless");
  endless.classList.toggle("gold", again);
  const daily = !me.daily.played && dailyButton(me, signal);
  if (daily) {
    daily.classList.remove("gold");
    daily.toggleAttribute("data-once", true);
  }
  return [endless, daily];
}

/**
 * Its code is fetched now, because browsers only share or copy in the very moment of a press.
 * @param {Run} run
 */
function shareButton(run, label = "Share") {
  const loading = import("../components/share.js");
  loading.then(({ prepare }) => prepare(run)).catch(() => {});
  const failed = () => notifyNotLoaded("Sharing");
  const onclick = () => loading.then(({ share }) => share(run), failed);
  return h("button", { class: run.day ? "button gold" : "link", onclick }, icon("share"), label);
}
