// One trace on show: a board and a chart. A frame is a depth of a search, or one expanded cell of a walk.

/** @import { Place } from "../app/api.js" */
/** @import { Scale } from "./chart.js" */
/** @import { Cell } from "../play/cells.js" */
/** @import { Playthrough } from "../play/playthrough.js" */
/** @import { Trace } from "./trace.js" */
import { area, pointOf, TILE } from "../play/board.js";
import { Chart } from "./chart.js";
import { button } from "../ui/controls.js";
import { fill, html, icon, svg } from "../ui/dom.js";
import { cellAt } from "../play/cells.js";
import { outcomeOf, titleOf } from "./trace.js";
import { counted, figure } from "../ui/words.js";

export class Replay {
  #trace;
  #chart;
  #caption = html("p", { class: "caption" });
  /** @type {Map<Cell, SVGElement>} */
  #ripples = new Map();
  #lines = svg("g");
  /** The path that the search found, to play beside its layers. */
  #path;

  /**
   * @param {Trace} trace
   * @param {Playthrough} path
   * @param {Scale} scale
   */
  constructor(trace, path, scale) {
    const { layers, order, to } = trace;
    this.#trace = trace;
    this.#path = path;
    this.lastFrame = (order?.length ?? layers.length) - 1;
    this.board = path.puzzle.view();
    this.#chart = new Chart(
      layers.map(({ states }) => states),
      scale,
      to ? "cell" : "position",
    );
    for (const cell of new Set(layers.flatMap(({ playerCells }) => playerCells.map(cellAt)))) {
      const [cx, cy] = pointOf(cell, TILE / 2);
      this.#ripples.set(cell, svg("circle", { class: "ripple", cx, cy, r: 11 }));
    }
    fill(
      to ? this.board.under : this.board.over,
      ...this.#ripples.values(),
      this.#lines,
      to && area([cellAt(to)], "cursor"),
    );
    const floorSpace = html("div", { class: "floor-space" }, this.board.element);
    this.element = html(
      "section",
      { class: "replay" },
      headerOf(trace),
      floorSpace,
      this.#caption,
      this.#chart.element,
    );
  }

  /** @param {number} frame */
  show(frame) {
    const at = Math.min(frame, this.lastFrame);
    this.#caption.textContent = this.#trace.to ? this.#showWalk(at) : this.#showSearch(at);
  }

  /** @param {number} depth */
  #showSearch(depth) {
    const { layers } = this.#trace;
    const soFar = layers.slice(0, depth + 1).reduce((sum, { states }) => sum + states, 0);
    this.#path.seek(depth);
    this.board.show(this.#path.position, this.#path.made.at(-1));
    this.#ripple(layers[depth].playerCells, layers[depth - 1]?.playerCells ?? []);
    this.#ripples.get(this.#path.position.player)?.classList.add("covered");
    this.#chart.show(depth);
    return `Depth ${figure(depth)}: ${counted(layers[depth].states, "position")}, ${figure(soFar)} so far`;
  }

  /** @param {number} index */
  #showWalk(index) {
    const { order = [], parents = [], route = [], layers } = this.#trace;
    const expanded = new Set(order.slice(0, index + 1).map(cellAt));
    const found = parents.filter(({ parent }) => !parent || expanded.has(cellAt(parent)));
    const frontier = found.map(({ cell }) => cell).filter((cell) => !expanded.has(cellAt(cell)));
    const seen = new Set(found.map(({ cell }) => cellAt(cell)));
    const depth = layers.findIndex(({ playerCells }) =>
      playerCells.some((cell) => cellAt(cell) === cellAt(order[index])),
    );
    fill(
      this.#lines,
      svg("path", { class: "twig", d: found.map(({ cell, parent }) => line([parent ?? cell, cell])).join("") }),
      index === this.lastFrame && route.length > 0 && svg("path", { class: "route", d: line(route) }),
    );
    this.#ripple([order[index]], frontier);
    this.#chart.show(
      depth,
      layers.map(({ playerCells }) => playerCells.filter((cell) => seen.has(cellAt(cell))).length),
    );
    const place = `Cell ${figure(index + 1)} of ${figure(order.length)}`;
    return `${place} at depth ${figure(depth)}, with ${figure(frontier.length)} in the frontier`;
  }

  /**
   * @param {Place[]} strong
   * @param {Place[]} faint
   */
  #ripple(strong, faint) {
    for (const ripple of this.#ripples.values()) ripple.setAttribute("class", "ripple");
    for (const cell of faint) this.#ripples.get(cellAt(cell))?.setAttribute("class", "ripple faint");
    for (const cell of strong) this.#ripples.get(cellAt(cell))?.setAttribute("class", "ripple strong");
  }
}

/** @param {Trace} trace */
function headerOf(trace) {
  const solved = trace.status === "solved";
  return html(
    "header",
    {},
    html("h2", {}, titleOf(trace)),
    button({ label: "Save this trace", icon: "save", kind: "quiet bare", run: () => download(trace) }),
    html(
      "p",
      { class: solved ? "outcome" : "outcome unproven" },
      icon(solved ? "accept" : "warning"),
      outcomeOf(trace),
    ),
  );
}

/** @param {Place[]} places */
function line(places) {
  return `M${places.map((place) => pointOf(cellAt(place), TILE / 2)).join("L")}`;
}

/** @param {Trace} trace */
function download(trace) {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(trace)}\n`], { type: "application/json" }));
  html("a", { href, download: "trace.json" }).click();
  URL.revokeObjectURL(href);
}
