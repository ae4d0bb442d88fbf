// One level, under its tabs.

import { playTab } from "./play-tab.js";
import { backToQueueLink, turn } from "./turn.js";
import { statusBadge } from "../app/facts.js";
import { go } from "../app/router.js";
import { live, nameOf, rebuilt, state } from "../app/state.js";
import { editedDrafts } from "../editor/draft.js";
import { editorView } from "../editor/editor.js";
import { labView } from "../lab/lab.js";
import { filterWords, levelLink } from "../queue/filter.js";
import { levelReport } from "../report/level.js";
import { bindingsOf, button, segments } from "../ui/controls.js";
import { html, icon } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { figure } from "../ui/words.js";

/** @type {{name: string, label: string, icon: string, draw: (signal: AbortSignal) => HTMLElement}[]} */
const TABS = [
  { name: "", label: "Play", icon: "play", draw: playTab },
  { name: "edit", label: "Edit", icon: "edit", draw: (signal) => editorView(state.level.id, signal) },
  {
    name: "lab",
    label: "Lab",
    icon: "lab",
    draw: (signal) =>
      rebuilt(
        signal,
        () => state.level.stamp,
        (life) => labView(state.level, life),
      ),
  },
  { name: "playtests", label: "Playtests", icon: "people", draw: levelReport },
];

/**
 * @param {string} name of the tab
 * @param {AbortSignal} signal
 */
export function levelView(name, signal) {
  const { level } = state;
  const tab = TABS.find((each) => each.name === name) ?? TABS[0];
  const header = html(
    "header",
    {},
    live(html("div", { class: "heading" }), signal, drawHeading),
    live(html("div", { class: "tabs" }), signal, () => [drawTabs(tab.name)]),
    html("div", { class: "neighbours" }, ...bindNavigation(level.id, tab.name, signal).map(button)),
  );
  const element = html("div", { class: "level", "data-id": level.id }, header, tab.draw(signal));
  return { title: nameOf(level), element };
}

/** @param {string} current */
function drawTabs(current) {
  const { id, testers } = state.level;
  const tabs = TABS.filter(({ name }) => name !== "playtests" || name === current || testers);
  const unsaved = editedDrafts().includes(id) && html("i", { class: "dot", title: "The board has unsaved changes" });
  const links = tabs.map(({ name, label, icon: symbol }) => ({
    href: levelLink(id, name),
    current: name === current,
    content: [icon(symbol), html("span", {}, label), name === "edit" && unsaved],
  }));
  return segments("View", links);
}

/**
 * @param {string} id
 * @param {string} tab
 * @param {AbortSignal} signal
 */
function bindNavigation(id, tab, signal) {
  const previous = {
    label: "Previous level",
    icon: "left",
    key: "[",
    kind: "bare",
    run: () => turn("previous", signal),
  };
  const next = { label: "Next level", icon: "right", key: "]", kind: "bare", run: () => turn("next", signal) };
  const edit = { label: "Edit", key: "e", run: () => go(levelLink(id, "edit")) };
  const lab = { label: "Lab", key: "l", run: () => go(levelLink(id, "lab")) };
  const back = tab
    ? { label: "Back to play", key: "Escape", run: () => go(levelLink(id)) }
    : { label: "Back to the queue", key: "Escape", run: () => go(backToQueueLink()) };
  bindKeys("Level", signal, bindingsOf(edit, lab, previous, next, back));
  return [previous, next];
}

function drawHeading() {
  const { level, standing } = state;
  const { id, title, author, world } = level;
  const among = standing.number ? `${figure(standing.number)} of ${figure(standing.total)}` : figure(standing.total);
  const byline = [world && `World ${world}`, title && id, author && `by ${author}`].filter(Boolean);
  return [
    html("h1", { class: !title && "id", dir: "auto" }, nameOf(level)),
    statusBadge(level),
    html(
      "p",
      {},
      html("a", { href: backToQueueLink(), title: "Back to the queue" }, `${filterWords()}: ${among}`),
      ...byline.map((words) => ` · ${words}`),
    ),
  ];
}
