// The tab on which a level is played and judged.

/** @import { Level } from "../app/api.js" */
import { notesPanel } from "./notes.js";
import { verdictPanel, wasJudgedElsewhere } from "./verdicts.js";
import { keepWin } from "./win.js";
import { motifsOf, neededRules, panel, proofFacts, warning } from "../app/facts.js";
import { puzzleOf, rulesStamp, tileNotes } from "../app/game.js";
import { hintsFor } from "../app/hints.js";
import { live, rebuilt, state } from "../app/state.js";
import { PlayView } from "../play/play.js";
import { Playthrough } from "../play/playthrough.js";
import { html } from "../ui/dom.js";
import { capitalized, figure, listed, sentence, unusualRules } from "../ui/words.js";

/**
 * The play of each board, kept so that a look at the lab or the queue doesn't end it.
 * @type {Map<string, Playthrough>}
 */
const plays = new Map();

/** @param {AbortSignal} signal */
export function playTab(signal) {
  const opened = { level: state.level, rules: rulesStamp() };
  const verdicts = verdictPanel(signal);
  const news = live(html("div", { class: "news", role: "status" }), signal, () => drawNews(opened));
  const notes = notesPanel(signal);
  const play = rebuilt(signal, () => [state.level.stamp, state.level.solution], playStage);
  const facts = live(panel(""), signal, drawFacts);
  const needs = live(html("div", { class: "facts" }), signal, drawNeeds);
  const findings = live(html("div", { class: "facts" }), signal, drawFindings);
  return html("div", { class: "workbench" }, news, play, html("aside", {}, verdicts, facts, needs, notes, findings));
}

/** @param {AbortSignal} signal */
function playStage(signal) {
  const { level, rules } = state;
  const key = JSON.stringify([level.rows, level.legend, rulesStamp()]);
  const play = plays.get(key) ?? new Playthrough(puzzleOf(level));
  plays.set(key, play);
  const onWin = (/** @type {string} */ moves) => keepWin(level, moves);
  return new PlayView({ level, play, hint: hintsFor(level, rules), onWin }, signal).element;
}

/**
 * Says what has changed under the reviewer's eyes.
 * @param {{level: Level, rules: string}} opened
 */
function drawNews({ level: was, rules }) {
  const { level } = state;
  const differ = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) !== JSON.stringify(b);
  const parOf = (/** @type {Level} */ { par }) => (par === null ? "none" : figure(par));
  const news = [
    differ([was.rows, was.legend], [level.rows, level.legend]) && "it has another board",
    rules !== rulesStamp() && "the rules are different",
    was.par !== level.par && `its par went from ${parOf(was)} to ${parOf(level)}`,
    wasJudgedElsewhere() && `it is ${level.status}`,
  ].flatMap((each) => each || []);
  return [news.length > 0 && warning(`This level has changed since you opened it: ${listed(news)}.`)];
}

function drawFacts() {
  const unusual = unusualRules(state.rules).join("; ");
  return [...proofFacts(state.level), unusual && html("p", { class: "aside" }, sentence(unusual))];
}

/** What a player must know: what the tiles do, or the game's own rules that the level needs. */
function drawNeeds() {
  const tiles = tileNotes(state.level);
  const rules = neededRules(state.level.measures);
  return [tiles && panel("Tiles", tiles), rules && panel("Rules that it needs", rules)];
}

function drawFindings() {
  const { level, standing } = state;
  const motifs = motifsOf(level.measures).map(({ label, description }) =>
    html("li", {}, html("b", {}, `${capitalized(label)}. `), description),
  );
  const reasons = level.par === null ? [] : standing.reasons.map((reason) => html("li", {}, capitalized(reason)));
  return [
    !level.measures?.needs &&
      motifs.length > 0 &&
      panel("Ideas that it needs", html("ul", { class: "ideas" }, ...motifs)),
    reasons.length > 0 && panel("Why it ranks here", html("ul", { class: "reasons" }, ...reasons)),
  ];
}
