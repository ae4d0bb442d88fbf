// The page's views. To add one, give it a folder and a line here. Any data that it needs comes from api() in review.go.

/** @import { View } from "./app/router.js" */
import { levelPath } from "./app/api.js";
import { go } from "./app/router.js";
import { follow } from "./app/state.js";
import { editorView } from "./editor/editor.js";
import { openGame } from "./game/game.js";
import { labView } from "./lab/lab.js";
import { levelView } from "./level/level.js";
import { filterQuery, queueLink } from "./queue/filter.js";
import { queueView } from "./queue/queue.js";
import { packReport } from "./report/pack.js";
import { html } from "./ui/dom.js";
import { bindKeys } from "./ui/keys.js";

/**
 * Has the state follow the route that a view needs, and then draws it. The signal ends when the view is left.
 * @typedef {(signal: AbortSignal, rest: string[], query: URLSearchParams) => Promise<View>} Opener
 */

/**
 * By the first part of the address. One with a label and an icon has a link in the masthead. The first is the default.
 * @type {{path: string, label?: string, icon?: string, open: Opener}[]}
 */
export const VIEWS = [
  { path: "", label: "Queue", icon: "queue", open: overQueue(queueView) },
  { path: "game", label: "Game", icon: "game", open: openGame },
  { path: "new", label: "New level", icon: "new", open: tool("New level", (signal) => editorView("", signal)) },
  { path: "playtests", label: "Playtests", icon: "people", open: overQueue(packReport) },
  { path: "lab", label: "Lab", icon: "lab", open: tool("Lab", (signal) => labView(null, signal)) },
  { path: "level", open: openLevel },
];

/** @type {Opener} */
async function openLevel(signal, [id = "", tab = ""]) {
  await follow(levelPath(decodeURIComponent(id)), filterQuery(), signal);
  return levelView(tab, signal);
}

/**
 * A view that needs no more of the file than the queue does.
 * @param {(signal: AbortSignal) => View} draw
 * @returns {Opener}
 */
function overQueue(draw) {
  return async (signal, _, query) => {
    await follow("queue", filterQuery({ page: query.get("page") ?? "1" }), signal);
    return draw(signal);
  };
}

/**
 * The editor or the lab, with no level open.
 * @param {string} title
 * @param {(signal: AbortSignal) => HTMLElement} draw
 */
function tool(title, draw) {
  return overQueue((signal) => {
    bindKeys(title, signal, [{ keys: ["Escape"], does: "Back to the queue", run: () => go(queueLink()) }]);
    return { title, element: html("div", { class: "level" }, html("header", {}, html("h1", {}, title)), draw(signal)) };
  });
}
