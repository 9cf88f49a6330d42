/** A guild's ties to Discord: the channel that gets its posts, and the server whose people may join. */

import { note, panel } from "../components/report.js";
import { get, post } from "../shell/api.js";
import { ask } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { notify, notifyFailure } from "../shell/notices.js";
import { showAgain } from "../shell/router.js";

/** @import { GuildDiscord as Ties, Me } from "api" */

const POSTS = "a post as each day closes, and one for each champion";
const CHANNELS = {
  connected: `A channel is connected. It gets ${POSTS}.`,
  none: `Connect a channel, and it gets ${POSTS}.`,
  lost: "Posts have stopped, because the channel or its webhook was deleted in Discord.",
};
/** @type {Record<string, string>} */
const OUTCOMES = {
  ok: "The channel is connected.",
  refused: "That was cancelled, so nothing has changed.",
  expired: "That took too long, or was already used. Try again.",
  busy: "Discord is busy. Try again in a minute.",
  unavailable: "Discord is not answering. Try again later.",
  forbidden: "Only an officer picks the guild's channel.",
  off: "This tavern cannot post to Discord.",
};

/**
 * For the members' tab.
 * @param {string} id
 * @param {Me} me
 * @param {AbortSignal} signal
 */
export async function discordPanel(id, me, signal) {
  reportOutcome();
  const ties = await loadTies(id, me, signal);
  if (!ties || ties.channel === "off") return false;
  const { channel, server, officer } = ties;

  async function disconnect() {
    const words = "The channel gets no more posts. You can connect one again at any time.";
    if (await ask({ title: "Disconnect the channel?", words, yes: "Disconnect" }))
      await act(id, "disconnect-channel", "The channel is disconnected.");
  }

  async function unlink() {
    const words = "People on the server can no longer join with /guild. Everybody who has joined stays.";
    if (await ask({ title: "Unlink the server?", words, yes: "Unlink" }))
      await act(id, "unlink-server", "The server is unlinked.");
  }

  const install = me.discord_install_url;
  return panel(
    "Discord",
    note(channel === "none" && !officer ? `An officer can connect a channel, for ${POSTS}.` : CHANNELS[channel]),
    officer && channelButtons(id, channel, disconnect),
    server && note("A server is linked. Anybody on it can join with /guild, or by sitting down at one of its tables."),
    server && officer && h("button", { class: "link", onclick: unlink }, "Unlink the server"),
    !server && officer && install && note("To play in your server, add Deathroll to it, and then use /guild there."),
    !server && officer && install && h("a", { class: "link", href: install }, "Add to a Discord server"),
  );
}

/**
 * For the guild's first tab: tells an officer that posts have stopped.
 * @param {string} id
 * @param {Me} me
 * @param {AbortSignal} signal
 */
export async function lostChannelPanel(id, me, signal) {
  const ties = await loadTies(id, me, signal);
  if (!(ties?.officer && ties.channel === "lost")) return false;
  return panel("Discord", note(CHANNELS.lost), channelButtons(id, "lost"));
}

/**
 * @param {string} id
 * @param {Me} me
 * @param {AbortSignal} signal
 * @returns {Promise<Ties | null>}
 */
const loadTies = async (id, me, signal) => (me.sign_in === "discord" ? get(`/guilds/${id}/discord`, { signal }) : null);

/**
 * @param {string} id
 * @param {Ties["channel"]} channel
 * @param {() => unknown} [disconnect]
 */
function channelButtons(id, channel, disconnect) {
  const href = `/api/auth/discord?${new URLSearchParams({ guild: id, next: `/guilds/${id}/members` })}`;
  const dismiss = () => act(id, "disconnect-channel", "The guild has no channel.");
  return h(
    "div",
    { class: "buttons" },
    h("a", { class: "button discord", href }, channel === "connected" ? "Change channel" : "Connect a channel"),
    channel === "connected" && h("button", { class: "button", onclick: disconnect }, "Disconnect"),
    channel === "lost" && h("button", { class: "button", onclick: dismiss }, "Dismiss"),
  );
}

/**
 * @param {string} id
 * @param {string} action
 * @param {string} done
 */
async function act(id, action, done) {
  const address = location.hash;
  await post(`/guilds/${id}/${action}`, {}, { repeatable: true }).then(() => notify(done), notifyFailure);
  if (location.hash === address) await showAgain();
}

/** Says how connecting went, and takes it out of the address so that a reload does not say it again. */
function reportOutcome() {
  const outcome = new URLSearchParams(location.search).get("channel") ?? "";
  if (!Object.hasOwn(OUTCOMES, outcome)) return;
  notify(OUTCOMES[outcome]);
  history.replaceState(history.state, "", location.pathname + location.hash);
}
