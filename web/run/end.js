/** The end of a run: the score, its rank, the story of the purse, and what to do next. */

import { boardAddress, boardQuery, weekOf } from "../lobby/periods.js";
import { signInButton } from "../lobby/sign-in.js";
import { dailyButton, endlessButton, nextDaily } from "../lobby/sitting-down.js";
import { get, openSession } from "../shell/api.js";
import { fill, h, ignoreTaps } from "../shell/dom.js";
import { dayName, ENDINGS, figure, rankName, runName } from "../shell/format.js";
import { topBar } from "../shell/frame.js";
import { icon } from "../shell/icons.js";
import { announce, notify } from "../shell/notices.js";
import { toEnding } from "../stage/reactions.js";
import { createScene } from "../stage/scene.js";
import { createTrack } from "../stage/track.js";
import { purseChart } from "./chart.js";
import { duelOn, purses } from "./reading.js";
import { settleSeal } from "./seal.js";

/** @typedef {import("../shell/types.js").Run} Run */
/** @typedef {import("../shell/types.js").Me} Me */
/** @typedef {import("../shell/types.js").Standing} Standing */

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 */
export async function endScreen(run, signal) {
  const [board, period] = run.day ? ["daily", run.day] : ["weekly", weekOf(run.ended_at ?? run.started_at)];
  /** @type {[Me, Standing | null]} */
  const [me, standing] = await Promise.all([
    openSession(),
    // The score matters more than its rank: show it even if the board fails.
    get(`/boards/${board}/me?${boardQuery(board, period)}`, { signal }).catch(() => null),
  ]);
  settleSeal(run);
  const score = run.score ?? run.gold;
  const scene = createScene();
  scene.react(toEnding(run, score - purses(run)[0]));
  const ending = ENDINGS[run.ending ?? "abandoned"];
  const rank = rankLine(run, me, standing);
  announce(`${ending}. Score: ${figure(score)} gold. ${rank}`);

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
    h("p", { class: "billhead" }, `Deathroll · ${dayName(run.day ?? run.started_at.slice(0, 10))}`),
    h("h2", {}, ending),
    amount,
    h("a", { class: "rank", href: boardAddress(board, period) }, icon("trophy"), rank),
    story(run),
  );
  const next = h(
    "div",
    { class: "what-next" },
    h("div", { class: "buttons" }, run.mode === "daily" && shareButton(run, true), ...playOn(run, me, signal)),
    run.mode === "daily" && !me.player.signed_in && !run.fair.key && signInButton(me, "to join the board"),
    h(
      "nav",
      { "aria-label": "This run" },
      run.mode === "endless" && shareButton(run, false),
      h("a", { class: "link", href: `#/review/${run.id}` }, icon("chart"), "Review"),
      h("a", { class: "link", href: `#/check/${run.id}` }, icon("seal"), "Check the dice"),
    ),
    me.daily.played && nextDaily(me, signal),
  );
  ignoreTaps(next, 600);
  return h(
    "div",
    { class: "tavern end" },
    h("div", { class: "lintel" }, topBar(runName(run))),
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
    return standing.listed ? `You are ${rank} ${when}` : `You would be ${rank} ${when}`;
  }
  const when = weekOf(run.ended_at ?? run.started_at) === me.week ? "this week" : "that week";
  if (standing.score !== run.score)
    return `Your best ${when}: ${figure(standing.score)}${standing.listed ? `, ${rank}` : ""}`;
  return standing.listed ? `Your best ${when}: you are ${rank}` : `Unranked. It would be ${rank}`;
}

/**
 * Folded away while the key is still secret: a screenshot would tell others how the day's duels fall.
 * @param {Run} run
 */
function story(run) {
  if (run.duels.length === 0) return h("p", { class: "faded" }, "Not a single die was rolled.");
  const track = createTrack();
  track.show(run);
  const lost = duelOn(run);
  const note = lost && h("p", { class: "faded" }, `The ${figure(lost.stake)} gold on the table went to Grix.`);
  const parts = [purseChart(run), track.element, note];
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
  if (daily) daily.classList.remove("gold");
  return [endless, daily];
}

/**
 * Its code is fetched now, because browsers only share or copy in the very moment of a press.
 * @param {Run} run
 * @param {boolean} prominent
 */
function shareButton(run, prominent) {
  const loading = import("../extras/share.js");
  loading.then(({ prepare }) => prepare(run)).catch(() => {});
  const failed = () => notify("Sharing did not load. Check your connection and reload.");
  const button = h("button", { class: prominent ? "button gold" : "link" });
  button.addEventListener("click", () => loading.then(({ share }) => share(run), failed));
  fill(button, icon("share"), "Share");
  return button;
}
