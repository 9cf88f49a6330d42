/** The table's link, to copy, share or scan. */

import { get } from "../shell/api.js";
import { fill, h, svg } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { notify } from "../shell/notices.js";

const QUIET_ZONE = 4;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function invitation(id, signal) {
  const url = `${location.origin}/#/t/${id}`;
  const link = h("input", { class: "field", readonly: true, value: url, "aria-label": "The table's link" });
  link.addEventListener("focus", () => link.select());
  const code = h("div", { class: "qr-code" });
  get(`/tables/${id}/invitation`, { signal }).then(
    ({ qr }) => fill(code, drawn(qr)),
    () => code.remove(),
  );

  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
      notify("Link copied. Paste it to your friends.");
    } catch {
      link.focus();
      notify("The link is selected, ready to copy.");
    }
  }

  const share = () => navigator.share({ url }).catch((error) => (error.name === "AbortError" ? undefined : copy()));
  return h(
    "section",
    { class: "panel invitation" },
    h("h2", {}, "Invite friends"),
    code,
    link,
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "button", onclick: copy }, "Copy link"),
      "share" in navigator && h("button", { class: "button", onclick: share, "aria-label": "Share" }, icon("share")),
    ),
    /^(127\.|localhost$)/.test(location.hostname) &&
      h("p", { class: "faded" }, "This tavern is local, so the link opens on this computer only."),
  );
}

/** @param {string[]} rows */
function drawn(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}`),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg("svg", { viewBox, role: "img", "aria-label": "The link as a QR code" }, svg("path", { d: runs.join("") }));
}
