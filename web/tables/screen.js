/** #/t/:id. Shows whichever face of the table fits, and changes it as the table moves on. */

import { get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { message } from "../shell/frame.js";
import { notify } from "../shell/notices.js";
import { arriveAt, closeDialogs, loadStyles } from "../shell/router.js";
import { Feed } from "./feed.js";
import { createLobby } from "./lobby.js";
import { noteTable, takeHandedOver } from "./memory.js";
import { tableStyles } from "./styles.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").MakeView} MakeView */

export const styles = tableStyles;

/** @param {import("../shell/router.js").Visit} visit */
export async function show({ params, signal, shown }) {
  /** @type {Table} */
  const first = takeHandedOver(params.id) ?? (await get(`/tables/${params.id}`, { signal }));
  const game = await (first.game === "deuces" ? import("./deuces/index.js") : import("./duel/index.js"));
  await loadStyles(game.styles);

  const element = h("div", { class: "at-table" });
  let leave = new AbortController();
  /** @type {{ make: MakeView, games: number, view: import("./types.js").View } | undefined} */
  let open;
  signal.addEventListener("abort", () => leave.abort());

  /**
   * @param {Table} table
   * @param {boolean} inPlay whether its events are still to be shown
   */
  function viewOf(table, inPlay) {
    const ended = table.deuces || table.deathroll ? game.ended : closed;
    const make = inPlay ? game.playing : { waiting: createLobby, playing: game.playing, ended }[table.status];
    if (open?.make === make && open.games === table.games) return open.view;
    leave.abort();
    leave = new AbortController();
    open = { make, games: table.games, view: make(feed, table, leave.signal) };
    element.replaceChildren(open.view.element);
    if (element.isConnected) {
      closeDialogs();
      arriveAt(element);
    }
    return open.view;
  }

  const feed = new Feed(first, signal, async (table, beat) => {
    noteTable(table);
    element.dataset.version = "";
    if (table.events.length) await viewOf(table, true).play?.(table, beat);
    viewOf(table, false).draw(table);
    tellOfRemoval(table);
    element.dataset.version = String(table.version);
  });
  const view = viewOf(first, first.events.length > 0);
  if (!first.events.length) view.draw(first);
  shown.then(() => feed.begin());
  return element;
}

/**
 * The game tells it only in passing.
 * @param {Table} table
 */
function tellOfRemoval({ events, seats }) {
  const removed = events.find(({ forced, kind, seat = 0 }) => kind === "leave" && forced === "host" && seats[seat].you);
  if (removed) notify("The host removed your seat. You can still watch.");
}

/** @type {MakeView} */
const closed = () => ({
  element: message(
    "Table closed",
    "Everybody left before the game began.",
    h("a", { class: "button gold", href: "#/friends" }, "New table"),
  ),
  draw() {},
});
