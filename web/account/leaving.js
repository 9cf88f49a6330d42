/** Signing out and deleting. If the reply is lost, the next session says what became of the player. */

import { call, forgetPlayer, onPlayerChange, openSession, Problem, post } from "../shell/api.js";
import { notify } from "../shell/notices.js";
import { go } from "../shell/router.js";
import { clearLocal, readLocal, writeLocal } from "../shell/storage.js";

/** @typedef {NonNullable<import("api").Me["predecessor"]>} Fate */
/** @typedef {{ id: string, wish: Fate, what: "account" | "data" }} Leaving */

const AT_TABLES = ["table-name", "last-played", "table-games", "lost-seat", "guild", "to-beat"];
const COLLECTED = ["commitments", "slang-cards", "slang-cards-owner"];

/** @type {Leaving | null} what this tab has asked for, and not yet heard the end of */
let asked = null;

onPlayerChange((_, before, refused, fate) => {
  if (asked?.id !== before.id) return;
  if (refused) forget();
  else report(asked, fate ?? "unknown");
});

/** @param {Leaving} leaving */
export async function leave(leaving) {
  asked = leaving;
  writeLocal("leaving", leaving);
  try {
    if (leaving.wish === "deleted") await call("DELETE", "/me");
    else await post("/auth/sign-out", { everywhere: leaving.wish === "signed_out_everywhere" }, { repeatable: true });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    // A server can fail after it has done the work. A change of player is reported above, and ends this.
    const me = await openSession().catch((failure) => {
      if (!(failure instanceof Problem)) throw failure;
    });
    if (!me) return void notify("The tavern is not answering, so it is not known whether that was done. Try again.");
    forget();
    return void notify(`${notDone(leaving)} ${error.message}`);
  }
  forgetPlayer();
  report(leaving, leaving.wish);
}

/** For a page that was closed before it had its answer. */
export async function findOut() {
  const leaving = /** @type {Leaving} */ (readLocal("leaving"));
  const { player, predecessor } = await openSession();
  report(leaving, player.id === leaving.id ? null : (predecessor ?? "unknown"));
}

function forget() {
  asked = null;
  clearLocal("leaving");
}

/**
 * @param {Leaving} leaving
 * @param {Fate | "unknown" | null} fate null if the player is still here
 */
function report(leaving, fate) {
  const fromThisTab = asked !== null;
  forget();
  if (fate) clearLocal(...AT_TABLES);
  if (fate === "deleted") clearLocal(...COLLECTED);
  notify(words(leaving, fate));
  if (fromThisTab) go("#/");
}

/** @type {(leaving: Leaving, fate: Fate | "unknown" | null) => string} */
function words(leaving, fate) {
  const { wish, what } = leaving;
  if (fate === null) return `${notDone(leaving)} The request did not get through.`;
  if (fate === "deleted") return `Your ${what} has been deleted.`;
  if (wish === "signed_out") return "You are signed out.";
  if (fate === wish) return "You are signed out everywhere.";
  if (fate !== "unknown") return `${notDone(leaving)} This browser was signed out first. Sign in, and try again.`;
  const question = wish === "deleted" ? `your ${what} was deleted` : "your other devices were signed out";
  return `The reply was lost, and this browser has another player by now. So it cannot tell whether ${question}.`;
}

/** @param {Leaving} leaving */
const notDone = ({ wish, what }) =>
  ({
    deleted: `Your ${what} has not been deleted.`,
    signed_out: "You are still signed in.",
    signed_out_everywhere: "Your other devices are still signed in.",
  })[wish];
