/** Deathroll for a crowd: a circle or a bracket. */

import { stageStyles } from "../../../stage/stage.js";

export { createGame as playing } from "./game.js";
export { createResults as ended } from "./results.js";

export const styles = [
  ...stageStyles,
  ...["./game.css", "../circle/circle.css", "../bracket/bracket.css", "./results.css"].map(
    (name) => new URL(name, import.meta.url),
  ),
];
