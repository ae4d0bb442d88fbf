import { levelPath } from "./app/api.js";
import { showBanners } from "./app/banners.js";
import { drawMasthead } from "./app/masthead.js";
import { go, route } from "./app/router.js";
import { failures, isSaving } from "./app/saves.js";
import { follow, watchFile } from "./app/state.js";
import { editorView } from "./editor/editor.js";
import { labView } from "./lab/lab.js";
import { levelView } from "./level/level.js";
import { hasUnsavedWork } from "./level/unsaved.js";
import { filterQuery, queueLink } from "./queue/filter.js";
import { queueView } from "./queue/queue.js";
import { acceptResults } from "./report/intake.js";
import { packReport } from "./report/pack.js";
import { html } from "./ui/dom.js";
import { bindKeys, dispatchKey } from "./ui/keys.js";

drawMasthead();
showBanners();
watchFile();
acceptResults();
addEventListener("keydown", dispatchKey);
addEventListener("beforeunload", (event) => {
  if (isSaving() || failures.length > 0 || hasUnsavedWork()) event.preventDefault();
});

route(async ([view, id = "", tab = ""], query, signal) => {
  if (view === "level") {
    await follow(levelPath(decodeURIComponent(id)), filterQuery(), signal);
    return levelView(tab, signal);
  }
  await follow("queue", filterQuery({ page: query.get("page") ?? "1" }), signal);
  if (view === "new") return toolView("New level", signal, () => editorView("", signal));
  if (view === "lab") return toolView("Lab", signal, () => labView(null, signal));
  if (view === "playtests") return { title: "Playtests", element: packReport(signal) };
  return queueView(signal);
});

/**
 * The editor or the lab, with no level open.
 * @param {string} title
 * @param {AbortSignal} signal
 * @param {() => HTMLElement} draw
 */
function toolView(title, signal, draw) {
  bindKeys(title, signal, [{ keys: ["Escape"], does: "Back to the queue", run: () => go(queueLink()) }]);
  return { title, element: html("div", { class: "level" }, html("header", {}, html("h1", {}, title)), draw()) };
}
