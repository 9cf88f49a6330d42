import { stageStyles } from "../../../stage/stage.js";
import { createGame } from "./game.js";
import { proof } from "./replay.js";

/** @type {import("../../contract.js").Play} */
export const play = {
  styles: [
    ...stageStyles,
    ...["../crowd/game.css", "../crowd/results.css", "./high-low.css"].map((sheet) => new URL(sheet, import.meta.url)),
  ],
  playing: createGame,
  ended: () => ({ element: document.createElement("div"), draw() {} }),
  proof,
  lobby: null,
  onArrival: null,
};
