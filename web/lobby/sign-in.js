/** The way to Discord, and what to tell the player who comes back from it. */

import { h } from "../shell/dom.js";
import { notify } from "../shell/notices.js";

export const SIGN_IN = "/api/auth/discord";

/** @type {Record<string, string>} */
const NEWS = {
  "sign_in=ok": "You are signed in.",
  "sign_in=refused": "Sign-in was cancelled. Your run is as you left it.",
  "sign_in=expired": "That sign-in has expired or was already used. Your run is as you left it.",
  "sign_in=busy": "Discord is busy. Try again in a minute. Your run is as you left it.",
  "sign_in=unavailable": "Discord is not answering. Try again later. Your run is as you left it.",
  "sign_in=off": "Sign-in is off at this tavern. You can still play everything.",
  "daily=brought": "Your daily came along.",
  "daily=kept_own": "This account had already sat down today, so its own try stands and this one reaches no board.",
  "abandoned=1": "Two runs were open, so one has ended with its purse as it stood.",
};

/** Says how a sign-in went, and takes it out of the address so that a reload does not say it again. */
export function reportSignIn() {
  const query = new URLSearchParams(location.search);
  if (!query.has("sign_in")) return;
  const news = Object.keys(NEWS).filter((item) => query.toString().split("&").includes(item));
  if (news.length) notify(news.map((item) => NEWS[item]).join(" "));
  // Some providers send the browser back with a hash of their own.
  history.replaceState(null, "", location.pathname + (location.hash.startsWith("#/") ? location.hash : ""));
}

/**
 * @param {import("../shell/types.js").Me} me a visitor
 * @param {string} why
 */
export function signInButton(me, why) {
  if (me.sign_in === "off")
    return h("p", { class: "faded" }, "Sign-in is off at this tavern, so the boards are closed.");
  const name = me.sign_in === "discord" ? "Sign in with Discord" : "Sign in (local stand-in)";
  return h("a", { class: "button two-lines discord", href: SIGN_IN }, name, " ", h("small", {}, why));
}
