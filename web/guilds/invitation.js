/** `#/invite/<code>`: a guild's name, and the button to join it. */

import { note } from "../components/report.js";
import { signInButton } from "../components/sign-in.js";
import { getIfThere, openSession, Problem, post } from "../shell/api.js";
import { fill, h, playerName } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { message, page } from "../shell/layout.js";
import { notify, notifyFailure } from "../shell/notices.js";
import { go } from "../shell/router.js";
import { clearLocal, readLocal, writeLocal } from "../shell/storage.js";
import { guildStyles, nameInText } from "./layout.js";
import { pitch } from "./screen.js";

export const styles = guildStyles;

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params: { code }, signal }) {
  const me = await openSession();
  const invitation = await getIfThere(`/invitations/${code}`, signal);
  if (!invitation)
    return message("No such invitation", "It is mistyped, or has been replaced. Ask a member for the guild's link.");
  const fault = h("p", { class: "error", role: "alert" });

  async function join() {
    try {
      const guild = await post("/guilds/join", { invite: code }, { signal, repeatable: true });
      notify(`Welcome to ${nameInText(guild)}.`);
      go(`#/guilds/${guild.id}`, { replace: true });
    } catch (error) {
      if (error instanceof Problem) fill(fault, error.message);
      else notifyFailure(error);
    }
  }

  // A link alone puts nobody in a guild: only a press does, here or before signing in.
  const accepted = readLocal("invitation").code === code;
  clearLocal("invitation");
  if (invitation.id) go(`#/guilds/${invitation.id}`, { replace: true });
  else if (accepted && me.player.signed_in) await join();

  const way = me.player.signed_in
    ? h("button", { class: "button gold", onclick: join }, "Join the guild")
    : signInButton(me, "and join the guild");
  if (way instanceof HTMLAnchorElement) way.addEventListener("click", () => writeLocal("invitation", { code }));
  return page(
    "An invitation",
    h(
      "section",
      { class: "panel guild-invitation" },
      icon("friends"),
      h("p", {}, "You are invited to"),
      h("h2", {}, playerName(invitation.name)),
      fault,
      way,
      note("Its members will see your name, your avatar and your scores."),
    ),
    pitch(),
  );
}
