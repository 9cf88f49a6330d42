/** Deathroll for a crowd, which a format fills with a board of its own. */

import { stageStyles } from "../../../stage/stage.js";
import { championEnding } from "./champion.js";
import { createGame } from "./game.js";
import { createResults } from "./results.js";

/**
 * @param {import("./pieces.js").CrowdFormat} format
 * @returns {import("../../contract.js").Play}
 */
export const crowdPlay = (format) => ({
  styles: [
    ...stageStyles,
    new URL("./game.css", import.meta.url),
    format.sheet,
    new URL("./results.css", import.meta.url),
  ],
  playing: (feed, table, signal) => createGame(format, feed, table, signal),
  ended: (feed, table, signal) => createResults(championEnding(format), feed, table, signal),
  proof: format.proof,
  lobby: null,
  onArrival: null,
});
