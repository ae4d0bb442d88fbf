import { isSaving, isStale, refresh } from "./app/collection.js";
import { html } from "./ui/dom.js";
import { hasDrafts } from "./editor/draft.js";
import { editorView } from "./editor/editor.js";
import { queueLink, setFilter } from "./queue/filter.js";
import { bindKeys, dispatchKey } from "./ui/keys.js";
import { labView } from "./lab/lab.js";
import { levelView } from "./level/level.js";
import { drawMasthead } from "./app/masthead.js";
import { queueView } from "./queue/queue.js";
import { go, route } from "./app/router.js";

drawMasthead();
addEventListener("keydown", dispatchKey);
addEventListener("beforeunload", (event) => {
  if (isSaving() || hasDrafts() || document.querySelector(".unsaved, #failures [data-remedy]")) event.preventDefault();
});

route(async ([view, id = "", tab = ""], query, signal) => {
  if (isStale()) await refresh();
  signal.throwIfAborted();
  if (view === "level") return levelView(decodeURIComponent(id), tab, signal);
  if (view === "new") return toolView("New level", signal, () => editorView(null, signal));
  if (view === "lab") return toolView("Lab", signal, () => labView(null, signal));
  setFilter(query);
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
