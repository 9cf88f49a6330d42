/** The layout that screens share: the top bar, a page to read, and a page that says one thing. */

import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { notifyNotLoaded } from "./updates.js";

/** @import { Child } from "./dom.js" */

/** @param {[keys: string, does: string][]} [keys] another game's key reference, in place of Deathroll's */
export function settingsButton(keys) {
  return iconButton("settings", "Settings", () =>
    import("./settings-dialog.js").then(
      ({ openSettings }) => openSettings(keys),
      () => notifyNotLoaded("Settings"),
    ),
  );
}

/**
 * The way back, the screen's h1, and tools.
 * @param {Child | Child[]} title
 * @param {{ back?: string, backLabel?: string, tools?: Child[] }} [options]
 */
export function topBar(title, { back = "#/", backLabel = "Back to the tavern", tools = [settingsButton()] } = {}) {
  return h(
    "header",
    { class: "top-bar" },
    iconButton("back", backLabel, back),
    h("h1", {}, title),
    h("div", { class: "tools" }, tools),
  );
}

/**
 * A scrolling screen: a top bar over one column. Put its parts in `.panel` or `.parchment` sections.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export const page = (title, ...children) =>
  h("div", { class: "page" }, topBar(title), h("div", { class: "column" }, ...children));

/**
 * A whole screen that says one thing, with a way out.
 * @param {string} title
 * @param {string} words
 * @param {...Child} actions
 */
export function message(title, words, ...actions) {
  const home = h("a", { class: "button", href: "#/" }, "To the tavern");
  return h(
    "div",
    { class: "page message" },
    h(
      "section",
      { class: "panel" },
      h("div", { class: "snuffed" }),
      h("h1", {}, title),
      h("p", {}, words),
      h("div", { class: "buttons" }, actions, home),
    ),
  );
}
