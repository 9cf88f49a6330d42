/** `#/account`: sign in or out, take your data, or have it deleted. */

import { downloadData } from "../extras/download.js";
import { call, openSession, post } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { h, playerName } from "../shell/dom.js";
import { page } from "../shell/frame.js";
import { notify, notifyFailure } from "../shell/notices.js";
import { go } from "../shell/router.js";
import { forget } from "../shell/storage.js";
import { avatar } from "./rows.js";
import { signInButton } from "./sign-in.js";

export const styles = [new URL("./rows.css", import.meta.url), new URL("./prose.css", import.meta.url)];

/** @param {import("../shell/router.js").Visit} visit */
export async function show({ signal }) {
  const me = await openSession();
  const { player } = me;
  const what = player.signed_in ? "account" : "data";

  async function signOut(everywhere = false) {
    await post("/auth/sign-out", { everywhere }, { repeatable: true });
    forget("tables", "table-name");
    notify(`You are signed out${everywhere ? " everywhere" : ""}.`);
    go("#/");
  }

  async function signOutEverywhere() {
    const words =
      "This browser and your other devices are signed out, and your API tokens stop working. Nothing is lost.";
    if (await ask({ title: "Sign out everywhere?", words, yes: "Sign out", no: "Stay" })) await signOut(true);
  }

  async function remove() {
    const words = "Your name, runs, record and rows on the boards go for good. Today's try stays spent.";
    const title = `Delete your ${what}?`;
    if (!(await ask({ title, words, yes: "Delete", no: "Keep it", danger: true, wary: true }))) return;
    await call("DELETE", "/me");
    forget("tables", "table-name", "commitments");
    notify(`Your ${what} has been deleted.`);
    go("#/");
  }

  const who = player.signed_in
    ? [
        h("h2", {}, me.sign_in === "stand_in" ? "Signed in (local stand-in)" : "Signed in"),
        h("p", { class: "signed-in" }, avatar(player), playerName(player.name ?? "")),
        h("div", { class: "buttons" }, action("Sign out", signOut), action("Sign out everywhere", signOutEverywhere)),
      ]
    : [
        h("h2", {}, "You are a visitor"),
        h("p", {}, "Visitors play the whole game. The boards list only players who have signed in."),
        signInButton(me, "Today's daily comes along"),
      ];
  return page(
    "Account",
    h("section", { class: "panel" }, who),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Your data"),
      h("p", {}, "The ", h("a", { href: "#/privacy" }, "privacy page"), " says what is kept, and for how long."),
      h(
        "div",
        { class: "buttons" },
        action("Download my data", () => downloadData(signal)),
        action(`Delete my ${what}`, remove, "button red"),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {() => Promise<void>} act
 */
const action = (name, act, look = "button") =>
  h("button", { class: look, onclick: () => act().catch(notifyFailure) }, name);
