// The lab: searches replayed side by side.

/** @import { Drawing, Search } from "../app/api.js" */
/** @import { Cell } from "../play/rules.js" */
/** @import { Trace } from "./trace.js" */
import * as api from "../app/api.js";
import { state } from "../app/state.js";
import { bindingsOf, button, MessageLine, setPressed } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { Latest } from "../ui/latest.js";
import { Replay } from "./replay.js";
import { cellAt, NOWHERE, placeOf, readBoard } from "../play/rules.js";
import { readTrace } from "./trace.js";
import { Transport } from "../play/transport.js";
import { figure } from "../ui/words.js";

/** @type {{label: string, key: string, walks?: boolean, searches: Partial<Search>[]}[]} */
const COMPARISONS = [
  { label: "BFS and DFS", key: "b", searches: [{ algorithm: "bfs" }, { algorithm: "dfs" }] },
  { label: "Pruning", key: "p", searches: [{ prune: false }, { prune: true }] },
  { label: "Walking", key: "w", walks: true, searches: [{ algorithm: "bfs" }, { algorithm: "dfs" }] },
];
const BUDGETS = [1_000, 10_000, 200_000];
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
  #target;

  /**
   * @param {Drawing | null} drawing
   * @param {AbortSignal} signal
   */
  constructor(drawing, signal) {
    this.#drawing = { rows: drawing?.rows ?? [], legend: drawing?.legend };
    this.#target = farthestWalk(this.#drawing);
    this.#loading = new Latest(signal, (text) => this.#report("bad", text));
    this.#transport = new Transport((frame) => this.#replays.forEach((replay) => replay.show(frame)), signal);
    this.#transport.element.hidden = true;

    const choices = drawing ? COMPARISONS.map((each) => ({ ...each, run: () => this.#compare(each) })) : [];
    const picker = html("input", { type: "file", multiple: true, hidden: true });
    const open = {
      label: "Open a trace",
      icon: "open",
      key: "o",
      kind: drawing ? "opener" : "primary",
      run: () => picker.click(),
    };
    bindKeys("Lab", signal, [...this.#transport.bindings, ...bindingsOf(...choices, open)]);
    picker.onchange = () => {
      this.#open([...(picker.files ?? [])]);
      picker.value = ""; // so that the same file can be opened again
    };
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
      signal.throwIfAborted();
      this.#show(traces);
      for (const { board } of aims ? this.#replays : [])
        board.element.onclick = (event) => this.#aim(board.cellUnder(event));
      this.#report(
        "plain",
        traces[0].to
          ? `Lines join each cell to its parent, and small dots are the frontier.${aims ? " Tap a cell to walk there." : ""}`
          : "Large dots are where the player may be at this depth, and small ones a move before. The pieces follow the path found.",
      );
    });
  }

  /** @param {Trace[]} traces */
  #show(traces) {
    // Charts share their axes where that makes them comparable. A DFS would flatten a BFS to nothing.
    const peers = (/** @type {Trace} */ trace) =>
      traces.filter(({ algorithm, to }) => (to && trace.to) || algorithm === trace.algorithm);
    this.#replays = traces.map((trace) => new Replay(trace, scaleOf(peers(trace))));
    fill(this.#panes, ...this.#replays.map(({ element }) => element));
    const ends = this.#replays.map(({ lastFrame }) => lastFrame);
    this.#transport.load(Math.max(...ends), Math.min(...ends, MOST_STEADY_FRAMES));
    this.#transport.element.hidden = false;
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#transport.play();
  }

  /** @param {Cell} cell */
  #aim(cell) {
    const { floor, start } = readBoard(this.#drawing.rows, this.#drawing.legend);
    if (!floor.has(cell) || start.crates.includes(cell)) return this.#report("plain", "Tap a free cell to walk there.");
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
 * The floor is found nearest first, so with the crates walled in its last cell is the end of the longest walk.
 * @param {Drawing} drawing
 */
function farthestWalk({ rows, legend }) {
  const { crates } = readBoard(rows, legend).start;
  const walled = rows.map((row, y) =>
    [...row].map((tile, x) => (crates.includes(cellAt([x, y])) ? "#" : tile)).join(""),
  );
  return [...readBoard(walled, legend).floor].at(-1) ?? NOWHERE;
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
    html("p", {}, "Open a saved trace, or two to compare them. Each level also has its own Lab tab."),
    state.commands.trace && html("code", {}, state.commands.trace),
  );
}
