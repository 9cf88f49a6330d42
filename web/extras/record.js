/** `#/record`: the player's streak, scores, tally against Grix and past runs. */

import { signInButton } from "../lobby/sign-in.js";
import { dailyButton, endlessButton } from "../lobby/sitting-down.js";
import { get, openSession } from "../shell/api.js";
import { enable, fill, h, spoken } from "../shell/dom.js";
import { count, dayName, ENDINGS, figure } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { notifyFailure } from "../shell/notices.js";
import { downloadData } from "./download.js";
import { histogram } from "./histogram.js";
import { gain, grixSays, note, panel, screen, sheets, stack, tiles } from "./parts.js";

/** @typedef {import("../shell/types.js").Me} Me */
/** @typedef {import("./types.js").PlayerRecord} PlayerRecord */
/** @typedef {import("./types.js").PastRun} PastRun */
/** @typedef {{ runs: PastRun[], next: string | null }} PastRuns */

export const styles = sheets("record.css");

const FIRST_RUNS = 10;

/** @param {import("../shell/router.js").Visit} visit */
export async function show({ signal }) {
  const me = await openSession();
  /** @type {[PlayerRecord, PastRuns]} */
  const [record, past] = await Promise.all([
    get("/me/record", { signal }),
    get(`/me/runs?limit=${FIRST_RUNS}`, { signal }),
  ]);
  if (past.runs.length === 0)
    return screen(
      "My record",
      null,
      h("div", { class: "across narrow stacked" }, blank(me, signal), keeping(me, signal)),
    );
  return screen(
    "My record",
    null,
    stack(streaks(record, me, signal), againstGrix(record.grix), scores(record, past.runs)),
    stack(pastRuns(past, signal), keeping(me, signal)),
  );
}

/**
 * @param {Me} me
 * @param {AbortSignal} signal
 */
const blank = (me, signal) =>
  h(
    "div",
    {},
    grixSays("hungry", "A clean page. I do love a clean page."),
    h(
      "section",
      { class: "parchment centred" },
      h("h2", {}, "Nothing in the ledger yet"),
      h("p", {}, "Finish a run, and your streak, your scores and your tally against Grix start here."),
      me.open_run
        ? h("a", { class: "button gold", href: `#/run/${me.open_run}` }, "Continue your run")
        : me.daily.played
          ? endlessButton(me, signal)
          : dailyButton(me, signal),
    ),
  );

/**
 * @param {PlayerRecord} record
 * @param {Me} me
 * @param {AbortSignal} signal
 */
function streaks({ streak, best_streak, daily, endless, grix }, me, signal) {
  const lead = grix.gold_won - grix.gold_lost;
  const heckle =
    lead > 0
      ? grixSays("sulking", "I'm keeping count too, you know.")
      : lead < 0
        ? grixSays("gloating", "My favourite book.")
        : grixSays("suspicious", "All square. That won't last.");
  return h(
    "div",
    {},
    heckle,
    h(
      "section",
      { class: "parchment centred" },
      h("h2", {}, streak ? `${count(streak, "day")} in a row` : "No streak running"),
      tiles(
        ["Streak", figure(streak)],
        ["Best streak", figure(best_streak)],
        ["Runs", figure(daily.runs + endless.runs)],
      ),
      !me.daily.played && [note(`Today's daily ${streak ? "keeps it going" : "starts one"}.`), dailyButton(me, signal)],
    ),
  );
}

/** @param {PlayerRecord["grix"]} tally */
function againstGrix({ duels_won, duels_lost, gold_won, gold_lost }) {
  /**
   * @param {string} name
   * @param {number} yours
   * @param {number} his
   */
  function tug(name, yours, his) {
    const rope = h("span", { class: "rope" });
    rope.style.setProperty("--share", String(yours + his ? yours / (yours + his) : 0.5));
    return h(
      "p",
      { class: "tug" },
      h("span", { class: "faded" }, name),
      h("b", {}, spoken(": you "), figure(yours)),
      h("b", {}, spoken(", Grix "), figure(his)),
      rope,
    );
  }
  return panel(
    "Against Grix",
    h("p", { class: "sides", "aria-hidden": "true" }, h("span", {}, "You"), h("span", {}, "Grix")),
    tug("Duels won", duels_won, duels_lost),
    tug("Gold won", gold_won, gold_lost),
    h("p", { class: "centred" }, "All told: ", gain(gold_won - gold_lost), " gold"),
  );
}

/**
 * @param {PlayerRecord} record
 * @param {PastRun[]} recent
 */
function scores(record, recent) {
  const chart = h("div");
  /** @param {"daily" | "endless"} mode */
  function draw(mode) {
    const { runs, bands } = record[mode];
    const latest = recent.find((run) => (run.day !== null) === (mode === "daily"));
    fill(
      chart,
      runs
        ? histogram(bands, "Runs", latest && { score: latest.score, name: "Latest" })
        : note(`No ${mode === "daily" ? "dailies" : "Endless runs"} yet.`),
    );
  }
  const first = record.daily.runs ? "daily" : "endless";
  const choices = /** @type {const} */ ([
    ["daily", "Daily"],
    ["endless", "Endless"],
  ]).map(([mode, label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "mode", checked: mode === first, onchange: () => draw(mode) }),
      `${label} (${figure(record[mode].runs)})`,
    ),
  );
  draw(first);
  return panel("Scores", h("div", { class: "segments", role: "radiogroup", "aria-label": "Mode" }, choices), chart);
}

/**
 * @param {PastRuns} first
 * @param {AbortSignal} signal
 */
function pastRuns({ runs, next }, signal) {
  const list = h("ol", { class: "past-runs" }, runs.map(pastRun));
  const more = slowButton("Show more", async () => {
    /** @type {PastRuns} */
    const page = await get(`/me/runs?cursor=${encodeURIComponent(next ?? "")}`, { signal });
    const rows = page.runs.map(pastRun);
    list.append(...rows);
    next = page.next;
    more.hidden = !next;
    (rows[0] ?? list.lastElementChild).querySelector("a")?.focus();
  });
  more.hidden = !next;
  return panel("Past runs", list, more);
}

/** @param {PastRun} run */
function pastRun({ id, day, day_number, ended_at, ending, score, duels_won, duels_lost, kept }) {
  const story = kept
    ? `${ENDINGS[ending]} · won ${duels_won} of ${duels_won + duels_lost}`
    : "Abandoned: its moves are gone";
  const parts = [
    h(
      "span",
      {},
      h("b", {}, day ? `Daily #${day_number} ` : "Endless "),
      h("small", {}, dayName(day ?? ended_at).slice(4), " "),
      h("small", { class: "how" }, story, " "),
    ),
    h("span", { class: "takings" }, figure(score), spoken(" gold")),
  ];
  return h(
    "li",
    {},
    kept ? h("a", { href: `#/review/${id}` }, parts, spoken(". Review"), icon("next")) : h("div", {}, parts),
  );
}

/**
 * @param {Me} me
 * @param {AbortSignal} signal
 */
const keeping = (me, signal) =>
  panel(
    "Your data",
    !me.player.signed_in && [
      h("p", {}, "As a visitor, only this browser can reach your record."),
      me.sign_in !== "off" && signInButton(me, "Your record comes along"),
    ],
    note("One JSON file with your record and every roll of every run, as the API shows them."),
    slowButton("Download my data", () => downloadData(signal)),
  );

/**
 * A button that waits for its work before it can be pressed again.
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
function slowButton(label, work) {
  const button = h("button", { class: "button" }, label);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    enable(button, false);
    work()
      .catch(notifyFailure)
      .finally(() => enable(button, true));
  });
  return button;
}
