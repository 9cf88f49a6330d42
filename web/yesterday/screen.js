/** `#/yesterday`: the last day to have closed, or with `?day=` any other. */

import { boardRows } from "../components/board-rows.js";
import { histogram } from "../components/histogram.js";
import { dailyButton } from "../components/play-buttons.js";
import { HOW_PAR_PLAYS } from "../components/prose.js";
import { grixSays, note, panel, reportStyles, screen, stack, tiles } from "../components/report.js";
import { prepare, share } from "../components/share.js";
import { timeLeft } from "../components/time-left.js";
import { unplayedDuels } from "../components/unplayed.js";
import { keepPlace } from "../components/way-back.js";
import { get, getIfThere, openSession } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { againstPar, count, dayName, figure, rankName, WHAT_PAR_IS } from "../shell/format.js";
import { icon, pagingArrow } from "../shell/icons.js";
import { message } from "../shell/layout.js";
import { addDays, boardAddress } from "../shell/periods.js";
import { showAgain } from "../shell/router.js";
import { onWake } from "../shell/time.js";

/** @import { Day, Me, Place, Run, Spread } from "api" */

export const styles = [
  ...reportStyles,
  new URL("../components/board-rows.css", import.meta.url),
  new URL("../components/histogram.css", import.meta.url),
  new URL("./yesterday.css", import.meta.url),
];

const BEST = 10;

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show(context) {
  const { query, signal } = context;
  keepPlace(context, "Back to the day");
  const me = await openSession();
  const yesterday = addDays(me.daily.day, -1);
  const day = await get(`/days/${encodeURIComponent(query.get("day") || yesterday)}`, { signal });
  if (day.number < 1) return message("Before our time", "The tavern was not open on that day.");
  if (day.day > me.daily.day) return message("Still to come", "Nobody has played that day yet.");
  onWake(signal, async () => {
    const now = await openSession().catch(() => me);
    if (now.daily.day !== me.daily.day && !signal.aborted) showAgain();
  });
  const title = day.day === yesterday ? "Yesterday" : "The dailies";
  const sections = day.key ? await closedDay(day, me, signal) : stillOpen(day, signal);
  return screen(title, null, calendar(day, yesterday), sections);
}

const address = (/** @type {Day} */ { day }, /** @type {number} */ by) => `#/yesterday?day=${addDays(day, by)}`;

/**
 * @param {Day} day
 * @param {string} yesterday
 */
const calendar = (day, yesterday) =>
  h(
    "nav",
    { class: "panel days across", "aria-label": "Days" },
    day.number > 1 && pagingArrow("back", "The day before", address(day, -1)),
    h("p", {}, h("b", {}, `Daily #${day.number} `), h("span", { class: "faded" }, dayName(day.day))),
    day.day < yesterday && pagingArrow("next", "The day after", address(day, 1)),
  );

/**
 * @param {Day} day
 * @param {AbortSignal} signal
 */
const stillOpen = (day, signal) =>
  h(
    "div",
    { class: "across narrow" },
    grixSays("suspicious", "There's folk still playing. Hush."),
    h(
      "section",
      { class: "parchment centred" },
      h("h2", {}, "Not closed yet"),
      h(
        "p",
        {},
        "A run begun before midnight can be finished until 02:00 UTC. Then the dice and the replays come out.",
      ),
      tiles(["Time left", timeLeft(day.closes_at, signal)]),
      h(
        "div",
        { class: "buttons" },
        day.number > 1 && h("a", { class: "button gold", href: address(day, -1) }, "The day before"),
        h("a", { class: "button", href: boardAddress("daily", day.day) }, "The board so far"),
      ),
    ),
  );

/**
 * @param {Day} day
 * @param {Me} me
 * @param {AbortSignal} signal
 */
async function closedDay({ day, par, par_run_id }, me, signal) {
  const [{ entries, next }, spread, mine] = await Promise.all([
    get(`/boards/daily?day=${day}&limit=${BEST}`, { signal }),
    get(`/boards/daily/spread?day=${day}`, { signal }),
    get(`/boards/daily/me?day=${day}`, { signal }),
  ]);
  const [run, review] = mine?.run_id
    ? await Promise.all([getIfThere(`/runs/${mine.run_id}`, signal), getIfThere(`/runs/${mine.run_id}/review`, signal)])
    : [null, null];

  const winner = entries.find((entry) => entry.run_id && entry.rank === 1);
  const best = panel(
    "The best runs",
    winner && h("a", { class: "button gold", href: `#/replay/${winner.run_id}` }, icon("play"), "Watch the winner"),
    entries.length
      ? boardRows(entries, entries.some(({ tag }) => tag === mine?.tag) ? mine : null, me)
      : [h("div", { class: "snuffed" }), h("p", { class: "centred" }, "Nobody's name is on that day's slate.")],
    next && h("a", { class: "link", href: boardAddress("daily", day) }, "The whole board"),
  );
  const scores =
    spread.players > 0 &&
    panel(
      "The spread of scores",
      histogram(spread.bands, "Players", mine && { score: mine.score, name: "You" }),
      note(
        `${spread.exact ? "" : "About "}${count(spread.players, "player")} on the board${mine && !mine.listed ? ", not counting you" : ""}.`,
      ),
    );
  const rest = run && review?.unplayed?.length ? unplayedDuels(run, review.unplayed) : null;
  const mark =
    par !== null &&
    panel(
      `Par: ${figure(par)} gold`,
      mine && h("p", {}, "You were ", h("b", {}, againstPar(mine.score, par)), "."),
      note(`${WHAT_PAR_IS} ${HOW_PAR_PLAYS}`),
      h("a", { class: "button", href: `#/replay/${par_run_id}` }, icon("play"), "Watch par play"),
    );
  return [stack(mine ? yourDay(mine, run, spread) : missed(me, signal), best), stack(mark, scores, rest)];
}

/**
 * @param {Place} mine
 * @param {Run | null} run
 * @param {Spread} spread
 */
function yourDay(mine, run, spread) {
  const field = figure(Math.max(spread.players + Number(!mine.listed), mine.rank));
  const link = (
    /** @type {string} */ name,
    /** @type {"play" | "chart" | "seal"} */ picture,
    /** @type {string} */ label,
  ) => h("a", { class: "link", href: `#/${name}/${run?.id}` }, icon(picture), label);
  if (run) prepare(run);
  return h(
    "section",
    { class: "parchment centred" },
    h("h2", {}, "Your run"),
    tiles(
      ["Gold", figure(mine.score)],
      [mine.listed ? `Rank among ${field}` : `Would rank, among ${field}`, rankName(mine)],
    ),
    run
      ? h(
          "nav",
          { class: "run-links", "aria-label": "Your run" },
          link("replay", "play", "Replay"),
          link("review", "chart", "Review"),
          link("check", "seal", "Check"),
          h("button", { class: "link", onclick: () => share(run) }, icon("share"), "Share"),
        )
      : note("Its moves are gone: an abandoned run keeps them for a week."),
  );
}

/**
 * @param {Me} me
 * @param {AbortSignal} signal
 */
const missed = (me, signal) =>
  h(
    "div",
    {},
    grixSays("sulking", "I kept your stool warm for nothing."),
    h(
      "section",
      { class: "parchment centred" },
      h("h2", {}, "You did not play that day"),
      h("p", {}, "Play a daily, and the next day this shows your place and what the duels you left would have held."),
      !me.daily.played && dailyButton(me, signal),
    ),
  );
