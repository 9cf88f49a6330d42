import { stageStyles } from "../../../stage/stage.js";
import { createResults } from "../crowd/results.js";
import { createGame } from "./game.js";
import { proof } from "./replay.js";
import { ending } from "./results.js";

/** @type {import("../../contract.js").Play} */
export const play = {
  styles: [
    ...stageStyles,
    ...["../crowd/game.css", "../crowd/results.css", "./game.css", "./results.css"].map(
      (sheet) => new URL(sheet, import.meta.url),
    ),
  ],
  playing: createGame,
  ended: (feed, table, signal) => createResults(ending, feed, table, signal),
  proof,
  lobby: null,
  onArrival: null,
};
