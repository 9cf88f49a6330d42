import { GAMES } from "../games/registry.js";

const sheet = (/** @type {string} */ name) => new URL(name, import.meta.url);

export const tableStyles = [
  sheet("./tables.css"),
  sheet("./totals.css"),
  sheet("./strip.css"),
  ...GAMES.flatMap(({ look }) => look.styles),
  sheet("./fair/fair.css"),
  sheet("./tv.css"),
];
