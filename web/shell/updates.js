/** Finds out that the site was updated under this tab, whose own files may then be gone. */

import { h } from "./dom.js";
import { notify } from "./notices.js";

const VERSION = /\/v\/\w+\//;

/** Whether the site's page now names other files than this tab's. With no answer, it does not. */
export async function isOutdated() {
  const page = await fetch("/", { signal: AbortSignal.timeout(5000) })
    .then((reply) => reply.text())
    .catch(() => "");
  const version = VERSION.exec(page)?.[0];
  return Boolean(version && !import.meta.url.includes(version));
}

/** @param {string} [said] the notice on show, which the new page repeats */
export function reloadForUpdate(said = document.getElementById("notices")?.textContent ?? "") {
  history.replaceState({ said }, "");
  location.reload();
}

export function reportUpdate() {
  if (history.state?.said === undefined) return;
  notify(`${history.state.said} The site was updated, so the page has reloaded.`.trim());
  history.replaceState(null, "");
}

/**
 * For a part of a screen. The player chooses when to reload, since they may be in the middle of typing.
 * @param {string} part such as "Settings"
 */
export async function notifyNotLoaded(part) {
  const reload = h("button", { class: "link", onclick: () => reloadForUpdate("") }, "Reload");
  if (await isOutdated()) notify(`The site was updated. ${part} will open after a reload. `).append(reload);
  else notify(`${part} did not load. Check your connection and reload.`);
}
