/** The table's code and link, to read out, copy, share or scan. */

import { copyLink, shareLink } from "../components/clipboard.js";
import { get } from "../shell/api.js";
import { fill, h, svg } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

const QUIET_ZONE = 4;

/**
 * @param {import("api").Table} table
 * @param {AbortSignal} signal
 */
export function invitation({ id, code }, signal) {
  const link = h("input", { class: "field", readonly: true, "aria-label": "The table's link" });
  link.addEventListener("focus", () => link.select());
  const picture = h("div", { class: "qr-code" });
  const site = h("b");
  const local = h(
    "p",
    { class: "faded" },
    "The link opens on this computer only. Serve with ",
    h("code", {}, "--lan"),
    " to let phones in.",
  );

  /** @param {string} url */
  function show(url) {
    const { host, hostname } = new URL(url);
    link.value = url;
    fill(site, host);
    local.hidden = !/^(127\.|localhost$)/.test(hostname);
  }

  show(`${location.origin}/#/t/${id}`);
  // The host may be at 127.0.0.1 while the others need the address that the server knows.
  get(`/tables/${id}/invitation`, { signal }).then(
    ({ url, qr }) => {
      show(url);
      fill(picture, drawn(qr));
    },
    () => picture.remove(),
  );

  const [copy, share] = [() => copyLink(link.value), () => shareLink(link.value)];
  return h(
    "section",
    { class: "panel invitation" },
    h("h2", {}, "Invite friends"),
    picture,
    code && h("p", { class: "table-code" }, h("span", {}, "Code "), h("b", { translate: "no" }, code)),
    code && h("p", { class: "join-address" }, "Scan, or choose Join with a code at ", site),
    link,
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "button", onclick: copy }, "Copy link"),
      "share" in navigator && h("button", { class: "button", onclick: share, "aria-label": "Share" }, icon("share")),
    ),
    local,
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
