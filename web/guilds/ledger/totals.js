/** What each person has won and lost, and each pair's record. */

import { note, panel } from "../../components/report.js";
import { fill, h } from "../../shell/dom.js";
import { figure } from "../../shell/format.js";
import { notifyFailure } from "../../shell/notices.js";
import { personRow } from "../layout.js";
import { LONGEST_PAGE, moreButton, pagedList } from "./paged.js";
import { openPair } from "./pair.js";
import { GONE, gold, lineButton, who, words } from "./parts.js";

/** @import { Book } from "./book.js" */
/** @import { Pair, Total } from "api" */

const MORE_TOTALS = 50;

/**
 * @param {Book} book
 * @param {string} member a tag, or "" for the leaders and the player
 */
export function totalsPanel(book, member) {
  let shown = book.limit;
  /** @type {Total[]} */
  let totals = [];
  const list = h("ul", { class: "board-rows guild-people" });
  const more = moreButton("totals", list, () => {
    shown += MORE_TOTALS;
    draw();
  });

  function draw() {
    const rows = totals.filter((total, place) => place < shown || total.you);
    fill(list, rows.map(totalRow));
    more.hidden = rows.length === totals.length;
  }

  /** @type {import("./book.js").Part} */
  async function part(ledger) {
    const all = await book.totals(ledger);
    return () => {
      totals = all.filter(({ tag }) => !member || tag === member);
      draw();
    };
  }

  return { element: panel("Won and lost", list, more), part };
}

const totalRow = (/** @type {Total} */ total) =>
  personRow(total, [total.you && "You", GONE[total.status], balanceNote(total)], gold(total.gold, true));

/** @param {Total} total */
function balanceNote({ gold, balance }) {
  if (balance === 0) return gold !== 0 && "settled";
  return `${balance < 0 ? "still to pay" : "still to get"} ${figure(Math.abs(balance))}`;
}

/**
 * @param {Book} book
 * @param {string} member a tag, or "" for everybody
 */
export function pairsPanel(book, member) {
  /** @param {Pair} pair */
  function row(pair) {
    const { ahead, behind, wins, losses } = pair;
    // A member's own record is told from their side.
    const side =
      behind === member ? { ahead: behind, behind: ahead, wins: losses, losses: wins, gold: -pair.gold } : pair;
    const line = lineButton(
      {
        "data-spot": `pair-${[ahead, behind].sort().join("-")}`,
        onclick: () => openPair(book, side).catch(notifyFailure),
      },
      words(
        [who(book, side.ahead), " against ", who(book, side.behind)],
        `Won ${figure(side.wins)}, lost ${figure(side.losses)}`,
      ),
      gold(side.gold, true),
    );
    return h("li", {}, line);
  }

  /** @type {import("./paged.js").Source<Pair>} */
  const source = member
    ? { route: "pairs", filter: { member }, limit: LONGEST_PAGE.pairs }
    : { route: "pairs", first: ({ pairs, next }) => ({ rows: pairs, next: next.pairs }) };
  const { elements, part } = pagedList(book, source, { row, empty: note("No games yet."), things: "pairs" });
  return { element: panel("Head to head", elements), part };
}
