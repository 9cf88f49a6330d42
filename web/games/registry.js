/** Every game and format that a table can have. The first, and each game's first, is what a new table starts with. */

import { bracket } from "./deathroll/bracket/index.js";
import { circle } from "./deathroll/circle/index.js";
import { duel } from "./deathroll/duel/index.js";
import { highLow } from "./deathroll/high-low/index.js";
import { deuces } from "./deuces/index.js";

/** @type {import("./contract.js").Game[]} */
export const GAMES = [duel, circle, bracket, highLow, deuces];

/**
 * Undefined for one that is newer than this page, as in a tab left open across an upgrade.
 * @param {{ game: string, format: string | null }} table
 */
export const gameOf = ({ game, format }) => GAMES.find((each) => each.game === game && each.format === format);

/** @param {{ game: string }} table */
export const gameName = ({ game }) => GAMES.find((each) => each.game === game)?.name ?? game;
