/** `#/guilds/<id>/members`: who is in the guild, the invitation, and the officers' work. */

import { redrawIfChanged } from "../components/redraw.js";
import { note, panel } from "../components/report.js";
import { call, get, Problem, post } from "../shell/api.js";
import { ask, openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { count, dayName } from "../shell/format.js";
import { iconButton } from "../shell/icons.js";
import { notify, notifyFailure } from "../shell/notices.js";
import { closeDialogs, go, showAgain } from "../shell/router.js";
import { discordPanel } from "./discord.js";
import { oneFieldForm } from "./forms.js";
import { invitePanel } from "./invite-panel.js";
import { guildStyles, guildTab, nameInText, nameOf, personRow } from "./layout.js";

/** @import { Guild, Member } from "api" */

export const styles = guildStyles;

export const show = guildTab("/members", async ({ params: { id }, signal }, me) => {
  const load = () => get(`/guilds/${id}`, { signal });
  /** @type {Guild} */
  const guild = await load();
  const you = guild.members.find((member) => member.you);
  const officer = you?.officer;
  redrawIfChanged(signal, load, guild);

  const members = guild.members.map((member) =>
    personRow(
      member,
      [
        member.you && "You",
        member.officer && "Officer",
        accountNote(member),
        `since ${dayName(member.joined).slice(4)}`,
      ],
      officer &&
        guild.members.length > 1 &&
        iconButton("settings", `Manage ${nameInText(member)}`, () => manage(guild, member)),
    ),
  );
  const removed = guild.removed.map((person) => {
    const done = `The invitation works for ${nameInText(person)} again.`;
    const onclick = () => act(guild, "let-back", { member: person.tag }, done);
    return personRow(person, [], h("button", { class: "link", onclick }, "Let back"));
  });
  return [
    invitePanel(
      guild,
      officer && h("button", { class: "link", onclick: () => replaceLink(guild) }, "Replace the link"),
    ),
    you &&
      panel(
        "Your name in this guild",
        h(
          "p",
          { class: "guild-label" },
          nameOf(you),
          h(
            "button",
            { class: "button", "aria-label": "Change your name in this guild", onclick: () => relabel(guild, you) },
            "Change",
          ),
        ),
      ),
    panel(count(members.length, "member"), h("ul", { class: "board-rows guild-people" }, members)),
    removed.length > 0 && panel("Removed", h("ul", { class: "board-rows guild-people" }, removed)),
    await discordPanel(id, me, signal),
    guild.name_hidden && note("The site's owner has hidden this guild's name."),
    h(
      "div",
      { class: "buttons" },
      officer && h("button", { class: "button", onclick: () => rename(guild) }, "Rename"),
      h("button", { class: "button", onclick: () => leave(guild) }, "Leave"),
      officer && h("button", { class: "button red", onclick: () => disband(guild) }, "Disband"),
    ),
  ];
});

/** Says who is behind a character's name. */
const accountNote = (/** @type {Member} */ { name, account_name }) =>
  account_name !== null && account_name !== name && `signs in as ${nameInText({ name: account_name })}`;

/**
 * Sends an officer's request, and shows the guild as it then is, also if another officer came first.
 * @param {Guild} guild
 * @param {string} action
 * @param {object} body
 * @param {string} done
 */
async function act(guild, action, body, done) {
  const [address, scrolled] = [location.hash, scrollY];
  await post(`/guilds/${guild.id}/${action}`, body, { repeatable: true }).then(() => notify(done), notifyFailure);
  await showInPlace(address, scrolled);
}

/**
 * @param {string} address
 * @param {number} scrolled
 */
async function showInPlace(address, scrolled) {
  if (location.hash !== address) return;
  await showAgain();
  scrollTo(0, scrolled);
}

/**
 * @param {Guild} guild
 * @param {Member} member
 */
function manage(guild, member) {
  const who = nameInText(member);
  const change = () =>
    act(
      guild,
      "officers",
      { member: member.tag, officer: !member.officer },
      `${who} is ${member.officer ? "a plain member" : "an officer"}.`,
    );

  async function remove() {
    dialog.close();
    const words = `${who} cannot come back by the link until an officer allows it. Their points and games stay.`;
    if (await ask({ title: "Remove this member?", words, yes: "Remove", danger: true, wary: true }))
      await act(guild, "remove", { member: member.tag }, `${who} has been removed.`);
  }

  const changeLabel = member.officer ? (member.you ? "Step down" : "Make a plain member") : "Make an officer";
  const dialog = openDialog(
    member.officer ? "Officer" : "Member",
    h("p", { class: "guild-label" }, nameOf(member)),
    h("button", { class: "button", onclick: () => relabel(guild, member) }, "Change the name in this guild"),
    note("Officers can rename the guild, replace its link, remove anybody, keep its ledger, and disband it."),
    h("button", { class: "button", onclick: change }, changeLabel),
    !member.you && h("button", { class: "button red", onclick: remove }, "Remove from the guild"),
  );
}

/**
 * @param {Guild} guild
 * @param {Member} member
 */
function relabel(guild, { tag, name, you }) {
  const words = { label: `${you ? "Your" : "Their"} name in this guild`, button: "Save", value: name ?? "" };
  const form = oneFieldForm(words, async (label) => {
    const [address, scrolled] = [location.hash, scrollY];
    await post(`/guilds/${guild.id}/label`, { label, member: tag }, { repeatable: true });
    notify("The name is saved.");
    await showInPlace(address, scrolled);
  });
  const about = note("It can be a character's name, up to 40 letters long. The guild's ledger and boards show it.");
  closeDialogs();
  openDialog("Change a name", about, form).querySelector("input")?.select();
}

/** @param {Guild} guild */
async function replaceLink(guild) {
  const words = "The present link stops working. Everybody who has joined stays.";
  if (await ask({ title: "Replace the link?", words, yes: "Replace it" }))
    await act(guild, "replace-invite", { invite: guild.invite }, "Here is the new link.");
}

/** @param {Guild} guild */
function rename(guild) {
  const form = oneFieldForm({ label: "Its name", button: "Rename", value: guild.name }, async (name) => {
    await post(`/guilds/${guild.id}/rename`, { name }, { repeatable: true });
    await showAgain();
  });
  openDialog("Rename the guild", form).querySelector("input")?.select();
}

/** @param {Guild} guild */
async function leave(guild) {
  const others = guild.members.filter((member) => !member.you);
  const heir = !others.some((member) => member.officer) && others[0];
  const words = others.length
    ? `Your points and games stay, and the link lets you back in.${heir ? ` ${nameInText(heir)} becomes the officer.` : ""}`
    : "You are its last member, so the guild goes for good, with its seasons and its ledger.";
  if (await ask({ title: "Leave the guild?", words, yes: "Leave", no: "Stay", danger: true, wary: true }))
    await depart("POST", `/guilds/${guild.id}/leave`, `You have left ${nameInText(guild)}.`);
}

/** @param {Guild} guild */
async function disband(guild) {
  const words = `It goes for good, for its ${count(guild.members.length, "member")}, with its seasons and its ledger.`;
  if (await ask({ title: "Disband the guild?", words, yes: "Disband", no: "Keep it", danger: true, wary: true }))
    await depart("DELETE", `/guilds/${guild.id}`, `${nameInText(guild)} has been disbanded.`, () => isGone(guild));
}

/** To somebody who is no longer in a guild, only its invitation tells whether it is there. */
const isGone = (/** @type {Guild} */ { invite }) =>
  get(`/invitations/${invite}`).then(
    () => false,
    (error) => error.status === 404,
  );

/**
 * @param {string} method
 * @param {string} path
 * @param {string} done
 * @param {() => Promise<boolean>} [wasDone] by an earlier try, whose reply was lost
 */
async function depart(method, path, done, wasDone = async () => true) {
  try {
    await call(method, path);
    notify(done);
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) return notifyFailure(error);
    notify(error.retried && (await wasDone()) ? done : "You are no longer in that guild.");
  }
  go("#/guilds", { replace: true });
}
