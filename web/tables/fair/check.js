/** Check the dice, for a game at a table. */

import { saveFile } from "../../components/download.js";
import { openDialog } from "../../shell/dialog.js";
import { h, spoken } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { notify } from "../../shell/notices.js";
import { findingsOn } from "./findings.js";
import { notesOn, rollsIn, takeNotes } from "./notes.js";

/** @import { Table } from "api" */
/** @import { LoadedGame } from "../../games/contract.js" */

const MARKS = /** @type {const} */ ({ passed: "seal", failed: "close", unchecked: "help", doubted: "help" });
const SPOKEN = { passed: "Passed: ", failed: "Failed: ", unchecked: "Not checked: ", doubted: "In doubt: " };

/**
 * @param {LoadedGame} game
 * @param {Table} table one whose key is out
 */
export async function checkDice({ proof }, table) {
  if (!proof) return;
  const notes = notesOn(table, table.games);
  const findings = await findingsOn(proof, table, notes, sealInTheLink(table));
  const any = (/** @type {string} */ wanted) => findings.some(([state]) => state === wanted);
  const saved = { ...table, live: null, events: rollsIn(notes).map((roll) => ({ kind: "throw", ...roll })) };
  const file = new Blob([JSON.stringify(saved)], { type: "application/json" });
  const save = () => saveFile(`deathroll-${table.id.slice(0, 8)}-game-${table.games}.json`, file);
  const fact = (/** @type {string} */ name, /** @type {string | null | undefined} */ value) => [
    h("dt", {}, name),
    h("dd", {}, h("code", {}, value)),
  ];
  openDialog(
    any("failed") ? "The dice do not check out" : any("doubted") ? "Your seat had another seed" : "The dice were fair",
    ...(table.games > 1 ? [h("p", { class: "faded" }, `This is game ${table.games} at this table.`)] : []),
    h(
      "ul",
      { class: "table-findings" },
      findings.map(([state, words]) =>
        h("li", { "data-state": state }, icon(MARKS[state]), h("span", {}, spoken(SPOKEN[state]), words)),
      ),
    ),
    h("p", { class: "faded" }, "Whoever runs this server could know the dice beforehand. No check can rule that out."),
    h(
      "details",
      {},
      h("summary", {}, "The seal, the key and the seed"),
      h("dl", {}, fact("Seal", table.fair?.commitment), fact("Key", table.fair?.key), fact("Seed", table.fair?.seed)),
      h(
        "p",
        { class: "faded" },
        "To check without this page, give the proof to ",
        h("code", {}, "deathroll verify"),
        ".",
      ),
    ),
    h("button", { class: "button", onclick: save }, "Save the proof"),
  );
}

/**
 * For a link that asks for the check. By the time that it is opened, a rematch may have cleared the table.
 * @param {LoadedGame} game
 * @param {Table} table
 */
export function checkOnArrival(game, table) {
  takeNotes(game, table);
  const ended = table.fair?.key ? table : lastGame(game, table);
  if (ended) checkDice(game, ended);
  else notify("The table has moved on, and no longer has that game's rolls. A game can be checked until the rematch.");
}

/**
 * A link from Discord has `seal1=`, by the game's number. A restore gives games other seals.
 * @param {Table} table
 */
const sealInTheLink = ({ games, restored_at }) =>
  restored_at ? undefined : location.hash.match(`[?&]seal${games}=([0-9a-f]{64})(?:&|$)`)?.[1];

/**
 * The game before the one that is on or coming, if this browser saw it end.
 * @type {(game: LoadedGame, table: Table) => Table | undefined}
 */
export const lastGame = (game, table) => notesOn(table, game.stateOf(table) ? table.games - 1 : table.games).ended;

/**
 * The lobby's line about the coming game's dice.
 * @param {Table} table
 */
export const sealLine = ({ fair }) =>
  fair &&
  h(
    "p",
    { class: "faded table-seal" },
    icon("seal"),
    h("span", {}, "The dice are sealed: ", h("code", { title: fair.commitment }, fair.commitment.slice(0, 16))),
  );
