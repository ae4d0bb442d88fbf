// One level, under three tabs.

/** @import { Level } from "../app/api.js" */
import { changes, load, nameOf, queue } from "../app/collection.js";
import { bindingsOf, button, segments } from "../ui/controls.js";
import { fill, html, icon } from "../ui/dom.js";
import { editorView } from "../editor/editor.js";
import { panel, proofFacts, statusBadge } from "../app/facts.js";
import { levelLink, neighbourLink, place, queueLink } from "../queue/filter.js";
import { Game } from "../play/game.js";
import { notesPanel, verdictPanel } from "./judge.js";
import { bindKeys } from "../ui/keys.js";
import { labView } from "../lab/lab.js";
import { Play } from "../play/play.js";
import { go } from "../app/router.js";
import { readBoard } from "../play/rules.js";
import { capitalized, figure, sentence, unusualRules } from "../ui/words.js";

/**
 * The play of each board, kept so that a look at the lab or the queue doesn't end it.
 * @type {Map<string, Game>}
 */
const games = new Map();

/**
 * @param {string} id
 * @param {string} tab "edit", "lab", or nothing for play
 * @param {AbortSignal} signal
 */
export async function levelView(id, tab, signal) {
  const level = await load(id);
  signal.throwIfAborted();
  place.id = id;
  const header = drawHeader(level, tab, signal);
  const body = drawTab(level, tab, signal);
  return { title: nameOf(level), element: html("div", { class: "level", "data-id": id }, header, body) };
}

/**
 * @param {Level} level
 * @param {string} tab
 * @param {AbortSignal} signal
 */
function drawTab(level, tab, signal) {
  if (tab === "edit") return editorView(level, signal);
  if (tab === "lab") return labView(level.rows, signal);
  return playView(level, signal);
}

/**
 * @param {Level} level
 * @param {string} tab
 * @param {AbortSignal} signal
 */
function drawHeader(level, tab, signal) {
  const { id } = level;
  const [previous, next] = bindNavigation(id, tab, signal);
  const tabs = ["play", "edit", "lab"].map((name) => ({
    href: levelLink(id, name === "play" ? "" : name),
    current: name === (tab || "play"),
    content: [icon(name), capitalized(name)],
  }));
  const heading = html("div", { class: "heading" }, ...drawHeading(level));
  changes.addEventListener("change", () => fill(heading, ...drawHeading(level)), { signal });
  return html(
    "header",
    {},
    heading,
    segments("View", tabs),
    html("div", { class: "neighbours" }, button(previous), button(next)),
  );
}

/**
 * @param {string} id
 * @param {string} tab
 * @param {AbortSignal} signal
 */
function bindNavigation(id, tab, signal) {
  const turn = (/** @type {1 | -1} */ way) => go(neighbourLink(id, way));
  const previous = { label: "Previous level", icon: "left", key: "[", kind: "bare", run: () => turn(-1) };
  const next = { label: "Next level", icon: "right", key: "]", kind: "bare", run: () => turn(1) };
  const edit = { label: "Edit", key: "e", run: () => go(levelLink(id, "edit")) };
  const lab = { label: "Lab", key: "l", run: () => go(levelLink(id, "lab")) };
  const back = tab
    ? { label: "Back to play", key: "Escape", run: () => go(levelLink(id)) }
    : { label: "Back to the queue", key: "Escape", run: () => go(queueLink()) };
  bindKeys("Level", signal, bindingsOf(edit, lab, previous, next, back));
  return [previous, next];
}

/** @param {Level} level */
function drawHeading(level) {
  const { id, title, author } = level;
  const rank = queue.levels.findIndex((each) => each.id === id) + 1;
  const byline = [`${figure(rank)} of ${figure(queue.levels.length)}`, title && id, author && `by ${author}`];
  return [
    html("h1", { class: !title && "id", dir: "auto" }, nameOf(level)),
    statusBadge(level),
    html("p", {}, byline.filter(Boolean).join(" · ")),
  ];
}

/**
 * @param {Level} level
 * @param {AbortSignal} signal
 */
function playView(level, signal) {
  const key = JSON.stringify([level.rows, queue.rules]);
  const game = games.get(key) ?? new Game(readBoard(level.rows), queue.rules);
  games.set(key, game);
  const notes = notesPanel(level, signal);
  const verdict = verdictPanel(level, signal);
  const play = new Play(level, game, signal);
  return html("div", { class: "workbench" }, play.element, html("aside", {}, verdict, ...drawFacts(level), notes));
}

/** @param {Level} level */
function drawFacts(level) {
  const rules = unusualRules(queue.rules).join("; ");
  const facts = panel("", ...proofFacts(level), rules && html("p", { class: "aside" }, sentence(rules)));
  if (level.par === null || !level.reasons?.length) return [facts];
  const reasons = level.reasons.map((reason) => html("li", {}, capitalized(reason)));
  return [facts, panel("Why it ranks here", html("ul", { class: "reasons" }, ...reasons))];
}
