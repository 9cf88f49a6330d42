/** `#/record`: the player's streak, scores, tally against Grix and past runs. */

import { downloadData } from "../components/download.js";
import { histogram } from "../components/histogram.js";
import { dailyButton, endlessButton } from "../components/play-buttons.js";
import { gain, grixSays, note, panel, reportStyles, screen, signed, stack, tiles } from "../components/report.js";
import { signInButton, visitorsYear } from "../components/sign-in.js";
import { keepPlace } from "../components/way-back.js";
import { get, openSession } from "../shell/api.js";
import { fill, h, spoken } from "../shell/dom.js";
import { count, dayName, ENDINGS, figure, WHAT_PAR_IS } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { notifyFailure } from "../shell/notices.js";

/** @import { Me, PastRun, PastRuns, Record as PlayerRecord } from "api" */

export const styles = [
  ...reportStyles,
  new URL("../components/histogram.css", import.meta.url),
  new URL("./record.css", import.meta.url),
];

const FIRST_RUNS = 10;

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show(context) {
  const { signal } = context;
  const me = await openSession();
  const [record, first] = await Promise.all([
    get("/me/record", { signal }),
    get(`/me/runs?limit=${FIRST_RUNS}`, { signal }),
  ]);
  /** @type {PastRuns} */
  const past = keepPlace(context, "Back to my record", () => past) ?? first;
  if (past.runs.length === 0)
    return screen(
      "My record",
      null,
      h("div", { class: "across narrow stacked" }, blank(me, signal), yourData(me, signal)),
    );
  return screen(
    "My record",
    null,
    stack(streaks(record, me, signal), howYouPlay(record), againstGrix(record.grix), scores(record, past.runs)),
    stack(pastRuns(past, signal), yourData(me, signal)),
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
      h("h2", {}, "Nothing on record yet"),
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
  const remark =
    lead > 0
      ? grixSays("sulking", "I'm keeping count too, you know.")
      : lead < 0
        ? grixSays("gloating", "My favourite book.")
        : grixSays("suspicious", "All square. That won't last.");
  return h(
    "div",
    {},
    remark,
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

/** @param {PlayerRecord} record */
function howYouPlay({ mean_score, form }) {
  const mean = figure(Math.round((mean_score ?? 0) * 10) / 10);
  if (!form)
    return panel(
      "Your form",
      tiles(["Mean score", mean]),
      note(WHAT_PAR_IS),
      note("Par, choices and luck count from your next run."),
    );
  const { since, runs, choices, luck, dailies, at_par } = form;
  const figures = tiles(
    ["Mean score", mean],
    ["Days at or above par", `${figure(at_par)}/${figure(dailies)}`],
    ["Gold from choices", signed(choices)],
    ["Gold from luck", signed(luck)],
  );
  figures.classList.add("in-pairs");
  return panel(
    "Your form",
    figures,
    note(WHAT_PAR_IS),
    note(
      `Par, choices and luck count from ${dayName(since).slice(4)}: ${count(runs, "run")}. The mean is of all your runs.`,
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
  function comparison(name, yours, his) {
    const split = h("span", { class: "split-bar" });
    split.style.setProperty("--share", String(yours + his ? yours / (yours + his) : 0.5));
    return h(
      "p",
      { class: "comparison" },
      h("span", { class: "faded" }, name),
      h("b", {}, spoken(": you "), figure(yours)),
      h("b", {}, spoken(", Grix "), figure(his)),
      split,
    );
  }
  return panel(
    "Against Grix",
    h("p", { class: "sides", "aria-hidden": "true" }, h("span", {}, "You"), h("span", {}, "Grix")),
    comparison("Duels won", duels_won, duels_lost),
    comparison("Gold won", gold_won, gold_lost),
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
    const latest = recent.find((run) => !run.second_try && (run.day !== null) === (mode === "daily"));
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
 * @param {PastRuns} past grows as more are shown
 * @param {AbortSignal} signal
 */
function pastRuns(past, signal) {
  const list = h("ol", { class: "past-runs" }, past.runs.map(pastRun));
  const more = button("Show more", async () => {
    const page = await get(`/me/runs?cursor=${encodeURIComponent(past.next ?? "")}`, { signal });
    const rows = page.runs.map(pastRun);
    list.append(...rows);
    past.runs.push(...page.runs);
    past.next = page.next;
    more.hidden = !past.next;
    (rows[0] ?? list.lastElementChild).querySelector("a")?.focus();
  });
  more.hidden = !past.next;
  return panel("Past runs", list, more);
}

/** @param {PastRun} run */
function pastRun({ id, day, day_number, ended_at, ending, score, duels_won, duels_lost, kept, second_try }) {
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
      second_try && h("small", { class: "how" }, "A second try: in your totals, but on no board "),
    ),
    h("span", { class: "past-score" }, figure(score), spoken(" gold")),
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
const yourData = (me, signal) =>
  panel(
    "Your data",
    !me.player.signed_in && [
      h("p", {}, "Only this browser can reach your record."),
      h("p", {}, visitorsYear(me)),
      me.sign_in !== "off" && signInButton(me, "Your record comes along"),
    ],
    note("One JSON file with your record and every roll of every run, as the API shows them."),
    button("Download my data", () => downloadData(signal)),
  );

/**
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
const button = (label, work) => h("button", { class: "button", onclick: () => work().catch(notifyFailure) }, label);
