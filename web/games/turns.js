/**
 * For a game that awaits one seat at a time.
 * @param {import("api").Table} table
 */
export const isYourTurn = ({ turn, seats }) => turn !== null && seats[turn].you;
