/** `#/privacy` */

import { h } from "../shell/dom.js";
import { page } from "../shell/frame.js";
import { topic } from "./prose.js";

export const styles = [new URL("./prose.css", import.meta.url)];

export const show = () =>
  page(
    "Privacy",
    h(
      "section",
      { class: "parchment prose" },
      topic(
        "What is kept",
        "Your runs, scores and record, whether or not you sign in.",
        "If you sign in: your Discord display name, the address of your avatar (which holds your Discord id), and a keyed hash of that id. The boards show your name, avatar and scores to everyone.",
        "Anyone with a run's link can replay it once it has ended, or a daily once its day has closed. The boards link to those replays.",
        "No Discord token, e-mail address or IP address is stored. What is stored is encrypted at rest.",
        "Your name at a table with friends or bots, typed or from your account, is seen by anyone who has the table's link.",
      ),
      topic(
        "In your browser",
        "One cookie says who you are. A second lasts 10 minutes, during sign-in.",
        "Local storage holds your settings, the hints you have seen, the seals of your recent runs, your Slang Cards, the last name you typed and the tables you are sitting at.",
        "Avatars load from Discord's servers. Nothing else comes from anybody else.",
      ),
      topic(
        "For how long",
        "Runs, scores and your record stay until you delete them.",
        "An abandoned run's moves go after a week. Its score stays.",
        "A name at a table stays until the table expires, a day after its last move, even if you delete your data.",
        "Logs are kept for 30 days, and backups for 35.",
      ),
      topic(
        "Downloading and deleting",
        "Anyone, visitors too, can download or delete their data. Deleting removes your name, runs, record and board rows.",
        "Your random player number stays for good, with the last days that you played and nothing else.",
        "The keyed hash stays until that day's daily closes, so that deleting gives no second try. For a banned account it stays for good.",
      ),
    ),
    h("a", { class: "button", href: "#/account" }, "Download or delete my data"),
  );
