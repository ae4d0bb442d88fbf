// How the testers fared on one level.

/** @import { Figures, Loss, TestersPlay } from "./data.js" */
import { call, levelPath } from "../app/api.js";
import { panel, tierMark, warning } from "../app/facts.js";
import { rebuilt, state } from "../app/state.js";
import { moveWords } from "../play/advice.js";
import { button } from "../ui/controls.js";
import { fill, html, icon } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { counted, figure, names, unit } from "../ui/words.js";
import { duration, watch } from "./data.js";
import { Viewer } from "./viewer.js";

/** @param {AbortSignal} signal */
export function levelReport(signal) {
  const puzzle = () => ({ rows: state.level.rows, legend: state.level.legend, rules: state.rules });
  return rebuilt(
    signal,
    () => [puzzle(), state.level.par, state.level.measures],
    (life) => drawReport(new Viewer(puzzle(), life), life),
  );
}

/**
 * @param {Viewer} viewer
 * @param {AbortSignal} signal
 */
function drawReport(viewer, signal) {
  const path = levelPath(state.level.id);
  const aside = html("aside");
  const losses = html("div", { class: "losses" });
  const search = new Latest(signal, (text) => viewer.markLosses([], text));
  /** @param {{figures: Figures, plays: TestersPlay[]}} report */
  const show = ({ figures, plays }) => {
    const testers = plays.map((play) => drawTester(play, viewer));
    fill(aside, drawFigures(figures), ...testers, losses);
    if (figures.testers === 0) return viewer.markLosses([], "Nobody has played this board yet.");
    search.run(async (until) => {
      /** @type {{found: Loss[], incomplete: boolean}} */
      const { found, incomplete } = await call("GET", `${path}/losses`, undefined, until);
      viewer.markLosses(found, lossSummary(found, incomplete, figures.testers));
      fill(losses, found.length > 0 && drawLosses(found, figures.testers, viewer));
    });
  };
  watch(`${path}/playtests`, signal, show, (text) => fill(aside, panel("", warning(text))));
  return html("div", { class: "workbench report" }, viewer.element, aside);
}

/** @param {Figures} figures */
function drawFigures({ testers, solved, seconds, moves, restarts, rating, ratings, earlier, underPar }) {
  const { par, measures = {} } = state.level;
  const fact = (/** @type {string} */ name, /** @type {string} */ value, title = "") =>
    html("div", { title }, html("dt", {}, name), html("dd", {}, value));
  const predicted = html("dd", {}, html("b", {}, measures.difficulty?.toFixed(0) ?? "–"), tierMark(measures));
  const lengths = [solved ? figure(moves) : "–", ...(par === null ? [] : [figure(par)])];
  const share = html("dd", {}, html("b", {}, figure(solved)), `of ${counted(testers, "tester")}`);
  return panel(
    "",
    underPar && warning("A tester won in less than the file says is possible. Run cratemill recompute."),
    html(
      "dl",
      { class: "figures large" },
      html("div", {}, html("dt", {}, "Solved by"), share),
      html("div", { title: "The difficulty, from 0 to 100" }, html("dt", {}, "Predicted"), predicted),
    ),
    html(
      "dl",
      { class: "figures small" },
      fact("Time", solved ? duration(seconds) : "–", "The median time to a first win"),
      fact("Restarts", testers ? figure(restarts) : "–", "The median number before a first win, or giving up"),
      fact(par === null ? "Best" : "Best / par", lengths.join(" / "), "The median of the testers' shortest wins"),
      fact(
        "Rating",
        ratings ? `${rating} (${ratings})` : "–",
        `The mean of ${counted(ratings, "rating")}, from 1 to 5`,
      ),
    ),
    earlier > 0 && html("p", { class: "aside" }, `Not counted: ${counted(earlier, "tester")} of an earlier board.`),
  );
}

/**
 * @param {TestersPlay} play
 * @param {Viewer} viewer
 */
function drawTester(play, viewer) {
  const { name, earlier, tried, solved, seconds, restarts, undos, rating, comment, attempts } = play;
  const outcome = solved
    ? html("span", { class: "badge accepted" }, icon("accept"), "Solved")
    : tried
      ? html("span", { class: "badge rejected" }, icon("reject"), "Gave up")
      : html("span", { class: "badge" }, "Only looked");
  const facts = [duration(seconds), counted(restarts, "restart"), counted(undos, "undo"), solved && againstPar(play)];
  const replays = attempts.flatMap(({ won, moves }, i) => {
    const run = () => viewer.showAttempt(play, i);
    return moves ? button({ label: `Attempt ${i + 1}`, icon: won ? "accept" : "play", run }) : [];
  });
  const stars =
    rating && html("span", { class: "rating", title: `Rated ${rating} of 5` }, "★".repeat(rating).padEnd(5, "☆"));
  return html(
    "section",
    { class: "panel tester" },
    html("header", {}, html("h2", {}, html("bdi", {}, name)), stars || null, outcome),
    earlier && warning("This was played on an earlier board, or under other rules."),
    html("p", { class: "aside" }, facts.filter(Boolean).join(" · ")),
    comment && html("blockquote", { dir: "auto" }, comment),
    replays.length > 0 && html("div", { class: "toolbar" }, ...replays),
  );
}

/** @param {TestersPlay} play */
function againstPar({ moves, rules, earlier }) {
  const { par } = state.level;
  const length = counted(moves, unit(rules));
  if (earlier || par === null) return length;
  if (moves === par) return `${length}, at par`;
  return `${length}, ${figure(Math.abs(moves - par))} ${moves > par ? "over" : "UNDER"} par`;
}

/**
 * @param {Loss[]} losses
 * @param {boolean} incomplete
 * @param {number} testers
 */
function lossSummary(losses, incomplete, testers) {
  const found = losses.length
    ? `Arrows mark the moves that lost the level, with how many of the ${counted(testers, "tester")} made each.`
    : `No losing move was found in the play of ${counted(testers, "tester")}.`;
  return incomplete ? `${found} Some positions were beyond the solver's budget.` : found;
}

/**
 * @param {Loss[]} losses
 * @param {number} everyone
 * @param {Viewer} viewer
 */
function drawLosses(losses, everyone, viewer) {
  const rows = losses.map((loss) => {
    const label = `${moveWords(loss.moves.slice(-1))} from ${loss.from}`;
    const times = `${figure(loss.testers)} of ${figure(everyone)}, in ${counted(loss.attempts, "attempt")}`;
    const who = html("span", { class: "aside" }, `${times}: ${names(loss.names)}`);
    return html("li", {}, button({ label, run: () => viewer.showLoss(loss) }), who);
  });
  return panel("Losing pushes", html("ul", {}, ...rows));
}
