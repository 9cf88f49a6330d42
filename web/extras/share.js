import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { figure, runName } from "../shell/format.js";

/** @param {import("../shell/types.js").Run} run */
export function share(run) {
  const text = `Deathroll ${runName(run)}: ${figure(run.gold)} gold\n${location.origin}`;
  const field = h("textarea", { class: "field", readonly: true, "aria-label": "Text to share" }, text);
  openDialog("Share", field);
  field.select();
}
