/**
 * For a game that awaits one seat at a time.
 * @param {import("../tables/types.js").Table} table
 */
export const isYourTurn = ({ turn, seats }) => turn !== null && seats[turn].you;
