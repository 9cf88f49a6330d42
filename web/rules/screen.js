/** `#/rules` */

import { HOW_PAR_PLAYS, topic } from "../components/prose.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { WHAT_PAR_IS } from "../shell/format.js";
import { page } from "../shell/layout.js";
import { loadStyles } from "../shell/router.js";
import { keyReference } from "../shell/settings-dialog.js";

export const styles = [new URL("../components/prose.css", import.meta.url)];

const TITLE = "How to play";
const EXAMPLE = [
  ["Stake", 250],
  ["You", 61],
  ["Grix", 18],
  ["You", 3],
  ["Grix", 1],
];

export const show = () => page(TITLE, rules(), h("section", { class: "panel" }, h("h2", {}, "Keys"), keyReference()));

/** The same, without leaving the table. */
export async function openRules() {
  await loadStyles(styles);
  openDialog(TITLE, rules());
}

const rules = () =>
  h(
    "section",
    { class: "parchment prose" },
    topic(
      "A duel",
      "You and Grix roll in turn. The first roll is from 1 to the stake.",
      "Each roll after that is from 1 to the number just rolled.",
      "Whoever rolls a 1 pays the stake to the other. Here, Grix pays you 250:",
    ),
    h(
      "ol",
      { class: "example" },
      EXAMPLE.map(([who, face]) => h("li", {}, h("b", {}, face), who)),
    ),
    topic(
      "A run",
      "You sit down with 100 gold, for at most 15 duels. You open the odd ones, and Grix the even ones.",
      "Stake anything from 10 gold to your whole purse. With less than 10 you are bust.",
      "Cash out between duels whenever you like. Your score is the gold you leave with.",
    ),
    topic(
      "The loaded die",
      "Once a run, when you must roll from 10 or less, you may roll the red die instead. It never shows 1.",
      "Within one duel it helps from 4 or less, and from 2 it doubles your chance. Save it for your biggest stake.",
    ),
    topic(
      "The Daily",
      "One try a day, spent when you sit down. A new day starts at 00:00 UTC.",
      "Everyone has the same dice: the same stake in the same duel gives the same rolls.",
      "If you leave the table you have 30 minutes to come back. After that, or if you start another run, it ends with your purse as it stood, and a stake on the table is lost.",
      "A run begun before midnight can be finished until 02:00 UTC.",
      "Share gives friends your score to beat, and none of your rolls.",
    ),
    topic("Par", `${WHAT_PAR_IS} You see it once your Daily has ended.`, HOW_PAR_PLAYS),
    topic(
      "Endless",
      "Fresh dice every run. Your best counts for the week and for all time, if you were signed in when the run began.",
      "A run waits 24 hours for you.",
    ),
    topic(
      "The boards",
      "They list players who have signed in. Signing in brings today's daily along.",
      "Equal scores share a rank, and whoever got there first is listed first.",
      "An account whose daily scores prove that it looked at the dice first leaves the daily boards.",
    ),
    topic(
      "Guilds",
      "A guild is a private group with its own boards, tables and ledger. You join by its link.",
      "When a day closes, each member who played the Daily gets a point, and one more for each member they beat. The most points in a month make its champion.",
      "The ledger keeps who owes whom from Deathroll at the guild's tables. Whoever is owed marks a debt as paid or writes it off. A debt changes only by an entry that names its two people, or when an officer settles up.",
    ),
    h("a", { class: "link", href: "#/check" }, "How you can tell that the dice are fair"),
  );
