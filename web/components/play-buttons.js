/** The buttons that start a run, and the line with the streak and the countdown to the next daily. */

import { Problem, post, randomId } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { figure, runName } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { notify, notifyFailure } from "../shell/notices.js";
import { go, showAgain } from "../shell/router.js";
import { timeLeft } from "./time-left.js";

/** @import { Me, Run } from "api" */

/**
 * @param {Me} me
 * @param {AbortSignal} signal
 */
export function dailyButton(me, signal) {
  const button = sitDownButton("daily", signal, `Play Daily #${me.daily.number}`, "One try. Same dice for all.");
  button.classList.add("gold");
  return button;
}

/**
 * @param {Me} me
 * @param {AbortSignal} signal
 */
export function endlessButton(me, signal, name = "Endless") {
  const best = me.best.week === null ? "Fresh dice every run" : `Best this week: ${figure(me.best.week)}`;
  const unranked = me.sign_in === "off" ? "Fresh dice, unranked" : "Unranked until you sign in";
  return sitDownButton("endless", signal, name, me.player.signed_in ? best : unranked);
}

/**
 * @param {Me} me
 * @param {AbortSignal} signal
 */
export const nextDaily = ({ daily: { streak, next_at } }, signal) =>
  h(
    "p",
    { class: "faded next-daily" },
    streak > 0 && h("b", { class: "streak" }, icon("flame"), `${figure(streak)}-day streak `),
    h("span", {}, "Next daily in ", timeLeft(next_at, signal)),
  );

/**
 * @param {Run["mode"]} mode
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {string} note
 */
function sitDownButton(mode, signal, name, note) {
  const button = h("button", { class: `button two-lines ${mode}` }, name, " ", h("small", {}, note));
  let sitting = false;
  button.addEventListener("click", async () => {
    if (sitting) return;
    sitting = true;
    await sitDown(mode, signal).catch(notifyFailure);
    // On success the screen is about to go, and one more press must not start one more run.
    sitting = location.hash !== address;
  });
  const address = location.hash;
  return button;
}

/**
 * @param {Run["mode"]} mode
 * @param {AbortSignal} signal
 * @param {string[]} [may_end] the open run, once the player has agreed to end it
 * @returns {Promise<void>}
 */
async function sitDown(mode, signal, may_end = []) {
  try {
    const run = await post("/runs", { mode, may_end, request_id: randomId() }, { signal });
    go(`#/run/${run.id}`, { fetched: run });
  } catch (error) {
    if (!(error instanceof Problem && ["run_open", "daily_played"].includes(error.code))) throw error;
    const { run } = error.body;
    if (error.code === "run_open") return (await mayAbandon(run)) ? sitDown(mode, signal, [run.id]) : undefined;
    if (!run) {
      notify(error.message);
      return showAgain();
    }
    const done = run.status === "open" ? "began" : "played";
    notify(`You ${done} today's daily in another tab or on another device, and there is one try a day. Here it is.`);
    go(`#/run/${run.id}`);
  }
}

/** @param {Run} run */
function mayAbandon(run) {
  const stake = run.duels.find((duel) => !duel.winner)?.stake;
  const words = [
    `Your ${runName(run)} run is still open. Starting another ends it with a score of ${figure(run.gold)}.`,
    stake && ` The ${figure(stake)} gold on the table is lost.`,
    run.mode === "daily" && " There is no second try at that daily.",
  ];
  return ask({ title: "End your open run?", words, yes: "End it", no: "Keep it", danger: true, wary: true });
}
