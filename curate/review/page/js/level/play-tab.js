// The tab on which a level is played and judged.

/** @import { Level } from "../app/api.js" */
import { notesPanel } from "./notes.js";
import { verdictPanel, wasJudgedElsewhere } from "./verdicts.js";
import { BOUNDS_SECONDS, changeLevel } from "../app/api.js";
import { motifsOf, panel, proofFacts, warning } from "../app/facts.js";
import { save } from "../app/saves.js";
import { solverFor } from "../app/solver.js";
import { live, nameOf, rebuilt, state } from "../app/state.js";
import { Game } from "../play/game.js";
import { Play } from "../play/play.js";
import { readBoard } from "../play/rules.js";
import { html } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { capitalized, figure, listed, sentence, unusualRules } from "../ui/words.js";

/**
 * The play of each board, kept so that a look at the lab or the queue doesn't end it.
 * @type {Map<string, Game>}
 */
const games = new Map();

/** @param {AbortSignal} signal */
export function playTab(signal) {
  const opened = { level: state.level, rules: state.rules };
  const verdicts = verdictPanel(signal);
  const news = live(html("div", { class: "news", role: "status" }), signal, () => drawNews(opened));
  const notes = notesPanel(signal);
  const play = rebuilt(signal, () => [state.level.stamp, state.level.solution], playStage);
  const facts = live(panel(""), signal, drawFacts);
  const findings = live(html("div", { class: "facts" }), signal, drawFindings);
  return html("div", { class: "workbench" }, news, play, html("aside", {}, verdicts, facts, notes, findings));
}

/** @param {AbortSignal} signal */
function playStage(signal) {
  const { level, rules } = state;
  const key = JSON.stringify([level.rows, level.legend, rules]);
  const game = games.get(key) ?? new Game(readBoard(level.rows, level.legend), rules);
  games.set(key, game);
  const onWin = (/** @type {string} */ moves) => {
    if (state.bounds && level.par === null && game.score < (level.best ?? Infinity)) keepWin(level, moves);
  };
  return new Play({ level, game, solver: solverFor(level, rules), onWin }, signal).element;
}

/**
 * Where par is out of reach, a win proves that the level can be won.
 * @param {Level} level
 * @param {string} solution
 */
function keepWin(level, solution) {
  const { id, stamp } = level;
  save({
    id,
    kind: "win",
    what: `your solution of ${nameOf(level)}`,
    resends: true,
    send: () => changeLevel(id, { stamp }, { solution }, BOUNDS_SECONDS),
    canOverwrite: () => false,
    saved: () => toast(`Your win is saved, as proof that ${nameOf(level)} can be won`),
  });
}

/**
 * Says what has changed under the reviewer's eyes.
 * @param {import("../app/api.js").LevelAnswer} opened
 */
function drawNews({ level: was, rules }) {
  const { level } = state;
  const differ = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) !== JSON.stringify(b);
  const parOf = (/** @type {Level} */ { par }) => (par === null ? "none" : figure(par));
  const news = [
    differ([was.rows, was.legend], [level.rows, level.legend]) && "it has another board",
    differ(rules, state.rules) && "the rules are different",
    was.par !== level.par && `its par went from ${parOf(was)} to ${parOf(level)}`,
    wasJudgedElsewhere() && `it is ${level.status}`,
  ].flatMap((each) => each || []);
  return [news.length > 0 && warning(`This level has changed since you opened it: ${listed(news)}.`)];
}

function drawFacts() {
  const unusual = unusualRules(state.rules).join("; ");
  return [...proofFacts(state.level), unusual && html("p", { class: "aside" }, sentence(unusual))];
}

function drawFindings() {
  const { level, standing } = state;
  const motifs = motifsOf(level.measures).map(({ label, description }) =>
    html("li", {}, html("b", {}, `${capitalized(label)}. `), description),
  );
  const reasons = level.par === null ? [] : standing.reasons.map((reason) => html("li", {}, capitalized(reason)));
  return [
    motifs.length > 0 && panel("Ideas that it needs", html("ul", { class: "ideas" }, ...motifs)),
    reasons.length > 0 && panel("Why it ranks here", html("ul", { class: "reasons" }, ...reasons)),
  ];
}
