import { syncCards } from "../../components/card-collection.js";
import { lobbyParts } from "./before-start.js";
import { fetchEarlier } from "./earlier.js";
import { createGame } from "./game.js";
import { createStandings } from "./standings.js";

const SHEETS = ["./street.css", "./pieces.css", "./lineup.css", "./lights.css", "./dice.css", "./standings.css"];

/** @type {import("../contract.js").Play} */
export const play = {
  styles: SHEETS.map((name) => new URL(name, import.meta.url)),
  playing: createGame,
  ended: createStandings,
  proof: null,
  lobby: lobbyParts,
  onArrival(table, signal) {
    syncCards();
    return fetchEarlier(table, signal);
  },
};
