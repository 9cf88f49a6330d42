/** #/t/:id. Shows whichever view of the table fits, and changes it as the table moves on. `?seat` asks for one. */

import { gameOf } from "../games/registry.js";
import { get } from "../shell/api.js";
import { endCall, keepAwake } from "../shell/attention.js";
import { h } from "../shell/dom.js";
import { focusScreen, loadStyles } from "../shell/router.js";
import { callIfHidden, tellChanges } from "./changes.js";
import { createClosed } from "./closed.js";
import { checkOnArrival } from "./fair/check.js";
import { takeNotes } from "./fair/notes.js";
import { Feed } from "./feed.js";
import { unknownGame } from "./layout.js";
import { createLobby } from "./lobby.js";
import { keepLastPlayed } from "./saved.js";
import { isSeated } from "./seat-actions.js";
import { createStrip } from "./strip.js";
import { tableStyles } from "./styles.js";
import { keepWhole } from "./television.js";

/** @import { Table } from "api" */
/** @import { MakeView } from "../games/contract.js" */

export const styles = tableStyles;

const WIDE_SCREEN = matchMedia("(min-width: 900px) and (min-height: 521px) and (min-aspect-ratio: 5 / 4)");

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params, query, signal, shown, fetched: brought }) {
  /** @type {Table} */
  const fetched = brought ?? (await get(`/tables/${params.id}`, { signal }));
  const known = gameOf(fetched);
  if (!known) return unknownGame();
  const game = { ...known, ...(await known.load()) };
  await Promise.all([game.onArrival?.(fetched, signal), loadStyles(game.styles)]);

  const onTelevision = query.has("tv");
  const element = h("div", { class: "at-table" });
  let leave = new AbortController();
  /** @type {{ make: MakeView, games: number, view: import("../games/contract.js").View } | undefined} */
  let open;
  /** @type {AbortController | undefined} */
  let awake;
  signal.addEventListener("abort", () => {
    leave.abort();
    awake?.abort();
    endCall();
  });

  /**
   * @param {Table} table
   * @param {boolean} inPlay whether its events are still to be shown
   */
  function viewOf(table, inPlay) {
    const ended = game.stateOf(table) ? game.ended : createClosed;
    const make = inPlay ? game.playing : { waiting: createLobby, playing: game.playing, ended }[table.status];
    if (open?.make === make && open.games === table.games) return open.view;
    leave.abort();
    leave = new AbortController();
    open?.view.element.remove();
    open = { make, games: table.games, view: make(feed, table, leave.signal) };
    element.append(open.view.element);
    if (element.isConnected) {
      for (const dialog of document.querySelectorAll("dialog")) if (!("stays" in dialog.dataset)) dialog.close();
      focusScreen(element);
    }
    return open.view;
  }

  const fitScreen = () => element.classList.toggle("tv", onTelevision && WIDE_SCREEN.matches);

  /** @param {Table} table */
  function stayAwakeFor({ status }) {
    if (status !== "playing" && !onTelevision) awake?.abort();
    else if (!awake || awake.signal.aborted) {
      awake = new AbortController();
      keepAwake(awake.signal);
    }
  }

  /**
   * @param {Table} table
   * @param {import("../shell/pace.js").Pacer} pacer
   */
  async function present(table, pacer) {
    const before = feed.table;
    takeNotes(game, table);
    if (isSeated(table) && (table === before || !isSeated(before) || table.games > before.games)) keepLastPlayed(table);
    strip.draw(table);
    element.dataset.version = "";
    if (table.events.length) await viewOf(table, true).play?.(table, pacer);
    viewOf(table, false).draw(table);
    tellChanges(before, table);
    callIfHidden(game, before, table);
    stayAwakeFor(table);
    element.dataset.version = String(table.version);
  }

  const feed = new Feed(game, fetched, signal, present, onTelevision ? asWatched : undefined);
  const first = feed.table;
  const strip = createStrip(feed, signal);
  element.append(strip.element);
  fitScreen();
  keepWhole(element, signal);
  addEventListener("resize", fitScreen, { signal });
  const view = viewOf(first, first.events.length > 0);
  if (!first.events.length) view.draw(first);
  shown.then(() => {
    if (query.has("seat")) {
      history.replaceState(null, "", `#/t/${first.id}`);
      strip.ask();
    }
    if (query.has("check")) checkOnArrival(game, first);
    return feed.begin();
  });
  return element;
}

/**
 * With `?tv`, even a player's browser only watches.
 * @param {Table} table
 * @returns {Table}
 */
const asWatched = (table) => ({
  ...table,
  allowed: [],
  hosting: false,
  may_wait: false,
  waiting: table.waiting.map((person) => ({ ...person, you: false })),
  removed: table.removed.map((person) => ({ ...person, you: false })),
  seats: table.seats.map((seat) => ({ ...seat, you: false })),
});
