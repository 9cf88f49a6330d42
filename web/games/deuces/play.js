export { createGame as playing } from "./game.js";
export { createStandings as ended } from "./standings.js";

export const styles = [
  "./street.css",
  "./pieces.css",
  "./lineup.css",
  "./lights.css",
  "./dice.css",
  "./standings.css",
].map((name) => new URL(name, import.meta.url));
