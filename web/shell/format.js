/** Numbers, times and days as the page writes them. */

/** `3,276,800` */
export const figure = (/** @type {number} */ number) => number.toLocaleString("en-US");

/** `+1,200`, `−100` or `0` */
export const signed = (/** @type {number} */ gold) =>
  `${gold > 0 ? "+" : gold < 0 ? "−" : ""}${figure(Math.abs(gold))}`;

/** `2.5K`, where there is no room for more. */
export const shortFigure = (/** @type {number} */ number) => number.toLocaleString("en-US", { notation: "compact" });

/** `61.8%` */
export const percent = (/** @type {number} */ chance) => `${(chance * 100).toFixed(1)}%`;

/** `1 duel`, `2 duels` */
export const count = (/** @type {number} */ number, /** @type {string} */ thing) =>
  `${figure(number)} ${thing}${number === 1 ? "" : "s"}`;

/**
 * `14:05:09`, or `5:09` under an hour.
 * @param {number} ms
 */
export function countdown(ms) {
  const seconds = Math.ceil(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  return parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
}

/**
 * `Mon 4 Jan 2027`, in every time zone.
 * @param {string} day such as 2027-01-04
 */
export function dayName(day) {
  const [weekday, date, month, year] = new Date(day).toUTCString().replace(",", "").split(" ");
  return `${weekday} ${Number(date)} ${month} ${year}`;
}

/**
 * `January 2027`
 * @param {string} month such as 2027-01
 */
export const monthName = (month) =>
  new Date(`${month}-01`).toLocaleString("en-US", { month: "long", year: "numeric", timeZone: "UTC" });

/**
 * `#12`, or `about #4,200` for an estimate.
 * @param {{ rank: number, exact: boolean }} standing
 */
export const rankName = ({ rank, exact }) => `${exact ? "" : "about "}#${figure(rank)}`;

export const WHAT_PAR_IS = "Par is what a bot with one fixed, sensible strategy scores on the same dice.";

/**
 * `30 above par`, `30 below par` or `level with par`
 * @type {(score: number, par: number) => string}
 */
export const againstPar = (score, par) =>
  score === par ? "level with par" : `${figure(Math.abs(score - par))} ${score > par ? "above" : "below"} par`;

/** `Daily #4` or `Endless` */
export const runName = (/** @type {import("api").Run} */ run) =>
  run.mode === "daily" ? `Daily #${run.day_number}` : "Endless";

export const ENDINGS = {
  cashed_out: "Cashed out",
  completed: "Went the distance",
  bust: "Bust",
  abandoned: "Left the table",
};
