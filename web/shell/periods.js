/** The days and ISO weeks that name boards. All of it is UTC. */

const DAY_MS = 86_400_000;

/**
 * @param {string} day such as 2027-01-04
 * @param {number} days
 */
export const addDays = (day, days) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** @param {string} day */
const mondayOf = (day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));

/**
 * `2027-W01`. A week belongs to the year of its Thursday.
 * @param {string} time a day, or a UTC time
 */
export function weekOf(time) {
  const thursday = addDays(mondayOf(time.slice(0, 10)), 3);
  const year = thursday.slice(0, 4);
  const week = Math.floor((Date.parse(thursday) - Date.parse(`${year}-01-01`)) / (7 * DAY_MS)) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}

/** @param {string} week such as 2027-W01 */
export const firstDayOf = (week) => addDays(mondayOf(`${week.slice(0, 4)}-01-04`), (Number(week.slice(6)) - 1) * 7);

/**
 * @param {string} board
 * @param {string | null} period
 */
export const boardQuery = (board, period) =>
  new URLSearchParams(period ? { [board === "daily" ? "day" : "week"]: period } : {});

/**
 * @param {string} board
 * @param {string | null} period
 */
export const boardAddress = (board, period) => `#/boards/${board}${period ? `?${boardQuery(board, period)}` : ""}`;
