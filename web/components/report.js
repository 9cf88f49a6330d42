/** The layout and parts of the screens that are read: review, check, record, yesterday and the API reference. */

import { h, spoken } from "../shell/dom.js";
import { figure, runName } from "../shell/format.js";
import { message, topBar } from "../shell/layout.js";
import { createScene, sceneStyles } from "../stage/scene.js";
import { wayBack } from "./way-back.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { Roll, Run } from "api" */

export const reportStyles = [...sceneStyles, new URL("./report.css", import.meta.url)];

/**
 * A scrolling screen, which is two columns wide where there is room.
 * @param {string} title
 * @param {Run | null} run the one that it is about
 * @param {...(Child | Child[])} children
 */
export function screen(title, run, ...children) {
  return h("div", { class: "page report" }, topBar(title, wayBack(run)), h("div", { class: "column" }, ...children));
}

/** Sections that stay under one another when the screen is two columns wide. */
export const stack = (/** @type {Child[]} */ ...sections) => h("div", { class: "stacked" }, sections);

/**
 * @param {string} heading
 * @param {...(Child | Child[])} children
 */
export const panel = (heading, ...children) => h("section", { class: "panel" }, h("h2", {}, heading), ...children);

/** @param {...Child} words */
export const note = (...words) => h("p", { class: "faded" }, words);

export const noSuchRun = () =>
  message(
    "No run to show",
    "Somebody else's run shows once it has ended, and a daily from 02:00 UTC the day after. " +
      "Otherwise it is gone: deleted, or abandoned over a week ago.",
  );

/**
 * @param {Run} run
 * @param {string} current
 */
export function runTabs(run, current) {
  const tabs = Object.entries({ replay: "Replay", review: "Review", check: "Check" }).map(([name, label]) =>
    h("a", { href: `#/${name}/${run.id}`, "aria-current": name === current && "page" }, label),
  );
  return h("nav", { class: "segments across", "aria-label": runName(run) }, tabs);
}

/**
 * Grix, leaning over the top of whatever comes next.
 * @param {import("../stage/reactions.js").Mood} mood
 * @param {string} line
 */
export function grixSays(mood, line) {
  const scene = createScene();
  scene.react([mood]);
  const bubble = h("p", {}, spoken("Grix says: "), line);
  return h("div", { class: "grix-says" }, scene.element.querySelector(".grix"), bubble);
}

/** `+12`, `-3.5` or `0`: expected gold, which needs its decimal only when it is small. */
export const signed = (/** @type {number} */ gold) =>
  gold.toLocaleString("en-US", { signDisplay: "exceptZero", maximumFractionDigits: Math.abs(gold) < 10 ? 1 : 0 });

/** @param {number} gold */
export const gain = (gold) => h("b", { class: gold < 0 ? "down" : "up" }, signed(gold));

/**
 * @param {Run} run
 * @param {Roll["by"]} side
 */
export const sideName = (run, side) => (side === "grix" ? "Grix" : run.yours ? "You" : "The player");

/** @param {Roll} roll */
export const kindOf = ({ by, loaded }) => (loaded ? "loaded" : by);

/** A coin for a duel won, and a skull for one lost or walked away from. */
export const outcome = (/** @type {Roll["by"] | null} */ winner) =>
  h("i", {
    class: winner === "player" ? "coin" : "skull",
    role: "img",
    "aria-label": winner === "player" ? "Won" : "Lost",
  });

/**
 * A duel's stake and rolls in a row, in the table's own shapes and colours.
 * @param {Run} run
 * @param {import("api").Duel} duel
 * @param {number} [falseAt] the index of a roll to mark as false
 */
export function rollStrip(run, { stake, rolls }, falseAt) {
  const links = rolls.map((roll, index) =>
    h(
      "span",
      { "data-kind": kindOf(roll), class: index === falseAt && "false-roll" },
      spoken(`, ${sideName(run, roll.by)}${roll.loaded ? ", loaded" : ""} `),
      figure(roll.value),
    ),
  );
  return h("span", { class: "strip" }, h("span", { "data-kind": "stake" }, spoken("Stake "), figure(stake)), links);
}

/** @param {Run} run */
export function stripKey(run) {
  const names = { stake: "Stake", player: sideName(run, "player"), grix: "Grix", loaded: "Loaded die" };
  const keys = Object.entries(names).map(([kind, name]) => h("span", { "data-kind": kind }, name));
  return h("p", { class: "strip key", "aria-hidden": "true" }, keys);
}

/**
 * Big numbers over their names.
 * @param {...[name: string, value: Child]} figures
 */
export const tiles = (...figures) =>
  h(
    "dl",
    { class: "tiles" },
    figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/**
 * A sum that comes out: what was started with, choices and luck, in whole gold.
 * @param {number} start
 * @param {{ choices: number, luck: number }} parts
 */
export function splitTiles(start, { choices, luck }) {
  const [change, wholeLuck] = [Math.round(choices + luck), Math.round(luck)];
  const element = tiles(
    ["Sat down with", figure(start)],
    ["Choices", signed(change - wholeLuck)],
    ["Luck", signed(wholeLuck)],
  );
  element.classList.add("split");
  return element;
}

/**
 * @param {number} share from 0 to 1
 * @param {...Child} label
 */
export function bar(share, ...label) {
  const element = h("span", { class: "bar" }, h("i"), label);
  element.style.setProperty("--share", String(share));
  return element;
}
