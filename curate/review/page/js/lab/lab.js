// The lab: searches replayed side by side.

/** @import { Drawing, Search } from "../app/api.js" */
/** @import { Cell } from "../play/cells.js" */
/** @import { Trace } from "./trace.js" */
import * as api from "../app/api.js";
import { puzzleOf } from "../app/game.js";
import { state } from "../app/state.js";
import { bindingsOf, button, filePicker, MessageLine, setPressed } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { Latest } from "../ui/latest.js";
import { Replay } from "./replay.js";
import { NOWHERE, placeOf } from "../play/cells.js";
import { playthroughOf, readTrace } from "./trace.js";
import { takeOtherFiles } from "../report/intake.js";
import { SokobanPuzzle } from "../sokoban/puzzle.js";
import { admits, floorAt } from "../sokoban/rules.js";
import { Transport } from "../play/transport.js";
import { figure } from "../ui/words.js";

/** @type {{label: string, key: string, walks?: boolean, searches: Partial<Search>[]}[]} */
const COMPARISONS = [
  { label: "BFS and DFS", key: "b", searches: [{ algorithm: "bfs" }, { algorithm: "dfs" }] },
  { label: "Pruning", key: "p", searches: [{ prune: false }, { prune: true }] },
  { label: "Walking", key: "w", walks: true, searches: [{ algorithm: "bfs" }, { algorithm: "dfs" }] },
];
const BUDGETS = [1_000, 10_000, 200_000];
const WALK_KEY = "Lines join each cell to its parent, and small dots are the frontier.";
const SEARCH_KEY =
  "Large dots are where the player may be at this depth, and small ones a move before. " +
  "The pieces follow the path found.";
const MOST_STEADY_FRAMES = 200;

/**
 * @param {Drawing | null} drawing without a board the lab only opens files
 * @param {AbortSignal} signal
 */
export function labView(drawing, signal) {
  return new Lab(drawing, signal).element;
}

class Lab {
  #drawing;
  #loading;
  #transport;
  #choices;
  #budget = budgetMenu();
  #panes = html("div", { class: "replays" });
  #message = new MessageLine();
  /** @type {Replay[]} */
  #replays = [];
  #comparison = COMPARISONS[0];
  /** @type {Cell} where to walk */
  #target = NOWHERE;
  /** @type {SokobanPuzzle | null} Only Sokoban has walks, and deadlocks to prune. */
  #sokoban = null;

  /**
   * @param {Drawing | null} drawing
   * @param {AbortSignal} signal
   */
  constructor(drawing, signal) {
    this.#drawing = { rows: drawing?.rows ?? [], legend: drawing?.legend };
    const puzzle = puzzleOf(this.#drawing);
    if (puzzle instanceof SokobanPuzzle) {
      this.#sokoban = puzzle;
      this.#target = [...puzzle.walksFrom(puzzle.start).keys()].at(-1) ?? NOWHERE;
    }
    this.#loading = new Latest(signal, (text) => this.#report("bad", text));
    this.#transport = new Transport((frame) => this.#replays.forEach((replay) => replay.show(frame)), signal);
    this.#transport.element.hidden = true;

    const offered = this.#sokoban ? COMPARISONS : COMPARISONS.slice(0, 1);
    const choices = drawing ? offered.map((each) => ({ ...each, run: () => this.#compare(each) })) : [];
    const picker = filePicker((files) => this.#open(files));
    takeOtherFiles(signal, (files) => this.#open(files));
    const open = {
      label: "Open a trace",
      icon: "open",
      key: "o",
      kind: drawing ? "opener" : "primary",
      run: () => picker.click(),
    };
    bindKeys("Lab", signal, [...this.#transport.bindings, ...bindingsOf(...choices, open)]);
    this.#budget.onchange = () => {
      this.#budget.blur();
      this.#compare(this.#comparison);
    };
    this.#choices = choices.map(button);
    this.element = html(
      "div",
      { class: "stage lab" },
      html("div", { class: "toolbar" }, ...this.#choices, drawing && this.#budget, button(open), picker),
      this.#panes,
      this.#message.element,
      this.#transport.element,
    );

    if (drawing) this.#compare(this.#comparison);
    else fill(this.#panes, invitation());
  }

  /** @param {(typeof COMPARISONS)[number]} comparison */
  #compare(comparison) {
    const { walks, searches } = (this.#comparison = comparison);
    const question = {
      ...this.#drawing,
      rules: state.rules,
      budget: Number(this.#budget.value),
      to: walks ? placeOf(this.#target) : undefined,
    };
    this.#choices.forEach((choice, i) => setPressed(choice, COMPARISONS[i] === comparison));
    this.#load((signal) => searches.map((search) => api.trace({ ...question, ...search }, signal)), Boolean(walks));
  }

  /** @param {File[]} files */
  #open(files) {
    if (files.length > 2) return this.#report("bad", "Open one trace, or two to compare them.");
    this.#choices.forEach((choice) => setPressed(choice, false));
    if (files.length > 0) this.#load(() => files.map(readTrace), false);
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Trace>[]} fetchTraces
   * @param {boolean} aims whether a click chooses where to walk
   */
  #load(fetchTraces, aims) {
    this.#transport.pause();
    this.#message.say("plain", "Searching…");
    this.#panes.setAttribute("aria-busy", "true");
    this.#loading.run(async (signal) => {
      const traces = await Promise.all(fetchTraces(signal));
      const paths = await Promise.all(traces.map(playthroughOf));
      signal.throwIfAborted();
      this.#show(traces, paths);
      for (const { board } of aims ? this.#replays : [])
        board.element.onclick = (event) => this.#aim(board.cellUnder(event));
      const key = traces[0].to ? WALK_KEY : SEARCH_KEY;
      this.#report("plain", aims ? `${key} Tap a cell to walk there.` : key);
    });
  }

  /**
   * @param {Trace[]} traces
   * @param {import("../play/playthrough.js").Playthrough[]} paths
   */
  #show(traces, paths) {
    // Charts share their axes where that makes them comparable. A DFS would flatten a BFS to nothing.
    const peers = (/** @type {Trace} */ trace) =>
      traces.filter(({ algorithm, to }) => (to && trace.to) || algorithm === trace.algorithm);
    this.#replays = traces.map((trace, i) => new Replay(trace, paths[i], scaleOf(peers(trace))));
    fill(this.#panes, ...this.#replays.map(({ element }) => element));
    const ends = this.#replays.map(({ lastFrame }) => lastFrame);
    this.#transport.load(Math.max(...ends), Math.min(...ends, MOST_STEADY_FRAMES));
    this.#transport.element.hidden = false;
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#transport.play();
  }

  /** @param {Cell} cell */
  #aim(cell) {
    if (!this.#sokoban || !isFree(this.#sokoban, cell)) return this.#report("plain", "Tap a free cell to walk there.");
    this.#target = cell;
    this.#compare(this.#comparison);
  }

  /**
   * @param {"plain" | "bad"} tone
   * @param {string} text
   */
  #report(tone, text) {
    this.#panes.setAttribute("aria-busy", "false");
    this.#message.say(tone, text);
  }
}

/**
 * Whether the player could stand on a cell at the start.
 * @param {SokobanPuzzle} puzzle
 * @param {Cell} cell
 */
function isFree({ board, start }, cell) {
  const floor = floorAt(board, start, cell);
  return [0, 1, 2, 3].some((direction) => admits(floor, "player", direction)) && !start.crates.includes(cell);
}

/** @param {Trace[]} traces */
function scaleOf(traces) {
  return {
    depths: Math.max(...traces.map(({ layers }) => layers.length)),
    most: traces.flatMap(({ layers }) => layers).reduce((most, { states }) => Math.max(most, states), 1),
  };
}

function budgetMenu() {
  const budgets = [...BUDGETS.filter((budget) => budget < state.traceBudget), state.traceBudget];
  return html(
    "select",
    { "aria-label": "Budget", title: "The most positions that a search may store" },
    ...budgets.map((budget) =>
      html("option", { value: budget, selected: budget === state.traceBudget }, `Budget ${figure(budget)}`),
    ),
  );
}

function invitation() {
  return html(
    "div",
    { class: "empty" },
    html("h2", {}, "Watch a search"),
    html("p", {}, "Open or drop a saved trace, or two to compare them. Each level also has its own Lab tab."),
    state.commands.trace && html("code", {}, state.commands.trace),
  );
}
