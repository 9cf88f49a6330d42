/** `#/replay/<id>`: an ended run, played again on the table. `?duel=3&roll=2` starts just before that roll. */

import { noSuchRun } from "../components/report.js";
import { prepare, share } from "../components/share.js";
import { wayBack } from "../components/way-back.js";
import { getIfThere } from "../shell/api.js";
import { enable, fill, h, playerName, svg } from "../shell/dom.js";
import { percent, runName, WHAT_PAR_IS } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { onKeys } from "../shell/keys.js";
import { message, settingsButton, topBar } from "../shell/layout.js";
import { announce } from "../shell/notices.js";
import { Stage, stageStyles } from "../stage/stage.js";
import { ReplayPlayer } from "./replay-player.js";

/** @import { Run } from "api" */

export const styles = [...stageStyles, new URL("./replay.css", import.meta.url)];

const KEYS = { " ": "toggle", ArrowLeft: "back", ArrowRight: "step", ArrowUp: "earlier", ArrowDown: "later" };
/** @type {[keys: string, does: string][]} */
const KEY_REFERENCE = [
  ["Space", "Play or pause"],
  ["← →", "A roll back or on"],
  ["↑ ↓", "A duel back or on"],
];
const GLYPHS = {
  earlier: "M12 6l-7 6 7 6M19 6l-7 6 7 6",
  back: "M17 6l-8 6 8 6zM6 6v12",
  step: "M7 6l8 6-8 6zM18 6v12",
  later: "M12 6l7 6-7 6M5 6l7 6-7 6",
  play: "M8 5l11 7-11 7z",
  pause: "M8.5 5v14M15.5 5v14",
  again: "M5 12a7 7 0 1 0 2.5-5.4L5 9m0-5v5h5",
};

/** @param {keyof typeof GLYPHS} name */
const glyph = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: GLYPHS[name] }));

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params: { id }, query, signal }) {
  const [run, review] = await Promise.all([
    getIfThere(`/runs/${id}`, signal),
    getIfThere(`/runs/${id}/review`, signal),
  ]);
  if (!run || !review) return noSuchRun();
  if (run.status === "open") {
    const onward = h("a", { class: "button gold", href: `#/run/${run.id}` }, "Continue it");
    return message("Still being played", "A run has its replay once it has ended.", onward);
  }

  const controls = h("div", { class: "replay-controls" });
  const bar = topBar(`Replay · ${runName(run)}`, { ...wayBack(run), tools: [settingsButton(KEY_REFERENCE)] });
  const name = review.played_by;
  const byline = !run.yours && playedBy(run, name);
  const player = run.yours ? "You" : name && !["You", "Grix"].includes(name) ? name : "The player";
  const stage = new Stage({ bar, controls, names: { player, grix: "Grix" } });
  const replay = new ReplayPlayer(run, stage, signal, draw);
  const { frames, last } = replay;

  /** @param {number} place */
  function jump(place) {
    replay.seek(place);
    announce(replay.describe());
  }
  const stakes = frames.flatMap((duel, place) => (duel?.rolls.length === 0 ? [place] : []));
  /** @type {Record<string, () => void>} */
  const actions = {
    earlier: () => jump(stakes.findLast((place) => place < replay.place) ?? 0),
    back: () => jump(replay.place - 1),
    toggle: () => replay.toggle(),
    step: () => replay.step(),
    later: () => jump(stakes.find((place) => place > replay.place) ?? last),
  };
  const button = (/** @type {keyof typeof GLYPHS} */ name, /** @type {string} */ label) =>
    h(
      "button",
      { class: "button", "aria-label": label, title: label, "data-repeat": "free", onclick: actions[name] },
      glyph(name),
    );
  const backward = [button("earlier", "A duel back"), button("back", "A roll back")];
  const forward = [button("step", "A roll on"), button("later", "A duel on")];
  const toggle = h("button", {
    class: "button gold",
    "data-focus": true,
    "data-plays": true,
    "data-repeat": "paced",
    onclick: actions.toggle,
  });
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": "Place in the run" });
  slider.addEventListener("input", () => replay.seek(slider.valueAsNumber));
  const standing = h("p", { class: "standing" });

  function draw() {
    const { place, playing } = replay;
    const duel = frames[place];
    const [name, label] = playing ? ["pause", "Pause"] : place === last ? ["again", "Again"] : ["play", "Play"];
    fill(toggle, glyph(/** @type {keyof typeof GLYPHS} */ (name)), label);
    for (const each of backward) enable(each, place > 0);
    for (const each of forward) enable(each, place < last);
    slider.value = String(place);
    slider.style.setProperty("--share", String(place / last));
    slider.setAttribute("aria-valuetext", replay.describe());
    const steps = review?.rolls.filter((step) => step.duel === duel?.number) ?? [];
    const chance = duel?.rolls.length ? steps[duel.rolls.length - 1].after : steps[0]?.before;
    const odds = chance !== undefined && !duel?.winner && `${percent(chance)} to win`;
    if (duel) fill(standing, h("b", {}, `Duel ${duel.number} `), odds);
    else fill(standing, byline);
  }

  fill(
    controls,
    h("div", { class: "replay-status" }, stage.purse.element, standing),
    slider,
    h("div", { class: "transport" }, backward, toggle, forward),
    links(run),
  );
  onKeys(signal, (intent) => actions[intent](), KEYS);
  const [number, roll] = [Number(query.get("duel")), Number(query.get("roll") ?? 1)];
  replay.seek(frames.findIndex((duel) => duel?.number === number && duel.rolls.length === roll - 1));
  if (name === "Par" && !run.ranked) stage.scene.say(WHAT_PAR_IS);
  return stage.element;
}

/** @param {Run} run */
function links(run) {
  prepare(run);
  return h(
    "nav",
    { "aria-label": "This run" },
    h("a", { class: "link", href: `#/review/${run.id}` }, icon("chart"), "Review"),
    h("a", { class: "link", href: `#/check/${run.id}` }, icon("seal"), "Check"),
    run.yours
      ? h("button", { class: "link", onclick: () => share(run) }, icon("share"), "Share")
      : h("a", { class: "link own-turn", href: "#/" }, icon("die"), "Your turn"),
  );
}

/**
 * @param {Run} run somebody else's
 * @param {string | null} name
 */
function playedBy(run, name) {
  if (name) return ["Played by ", playerName(name)];
  return run.ranked ? "Played by: name hidden" : "Played by a visitor";
}
