/** `#/run/<id>`: the table while the run is open, and its end screen afterwards. */

import { get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { go, loadStyles } from "../shell/router.js";
import { readLocal } from "../shell/storage.js";
import { stageStyles } from "../stage/stage.js";
import { OpenRun } from "./open-run.js";

export const styles = [...stageStyles, new URL("./controls.css", import.meta.url)];

/** @param {import("../shell/router.js").ScreenContext} context */
export async function show({ params, signal, fetched }) {
  /** @type {import("api").Run} */
  const run = fetched ?? (await get(`/runs/${params.id}`, { signal }));
  if (!run.yours) {
    go(`#/replay/${run.id}`, { replace: true });
    return h("div");
  }
  const { day } = run;
  const rivals =
    day && readLocal("to-beat")[day] ? await (await import("../beat/rivals.js")).rivalsInRun(day, signal) : null;
  if (run.status === "ended") {
    const [{ endScreen }] = await Promise.all([
      import("./end.js"),
      loadStyles([new URL("./end.css", import.meta.url)]),
    ]);
    return endScreen(run, signal, rivals?.verdicts(run.gold));
  }
  const { element } = new OpenRun(run, signal, { justStarted: Boolean(fetched) });
  if (rivals) element.querySelector(".scene-header")?.append(rivals.tag);
  return element;
}
