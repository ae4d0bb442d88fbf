// Painting a draft, with a pointer or with the keys.

/** @import { Place } from "../app/api.js" */
/** @import { Brush, Draft } from "./draft.js" */
/** @import { Cell } from "../play/rules.js" */
import { area, BoardView, TILE } from "../play/board.js";
import { bindingsOf, button, setPressed } from "../ui/controls.js";
import { fill, html, svg } from "../ui/dom.js";
import { ARROWS, bindKeys } from "../ui/keys.js";
import { cellAt, NOWHERE, OFFSETS, placeOf, readBoard } from "../play/rules.js";
import { capitalized } from "../ui/words.js";

/** @type {[Brush, string][]} */
const SWATCHES = [
  ["wall", "#"],
  ["floor", " "],
  ["goal", "."],
  ["crate", "$"],
  ["player", "@"],
];

/**
 * A quick pointer jumps cells, and a wall with a gap is no wall.
 * @param {Cell} from
 * @param {Cell} to
 */
function cellsBetween(from, to) {
  const [a, b] = [placeOf(from), placeOf(to)];
  const steps = Math.max(1, Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1]));
  return Array.from({ length: steps }, (_, i) =>
    cellAt(a.map((n, axis) => Math.round(n + ((b[axis] - n) * (i + 1)) / steps))),
  );
}

/** @param {string} tile */
function swatch(tile) {
  return new BoardView({ ...readBoard([tile]), floor: new Set(tile === "#" ? [] : [cellAt([0, 0])]) }).element;
}

export class Easel {
  #draft;
  #changed;
  #board;
  #brushes;
  #undo;
  #redo;
  /** @type {Brush} */
  #brush = "wall";
  #cursor = NOWHERE;
  #fault = NOWHERE;
  /** @type {{brush: Brush, clears: boolean} | null} A tap clears what the brush would paint, but a drag never does. */
  #stroke = null;

  /**
   * @param {Draft} draft
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(draft, changed, signal) {
    this.#draft = draft;
    this.#changed = changed;
    this.#board = new BoardView(readBoard(draft.canvas));
    const { brushes, undo, redo, clear } = this.#bindCommands(signal);
    this.#brushes = brushes.map(button);
    this.#brushes.forEach((element, i) => element.prepend(swatch(SWATCHES[i][1])));
    this.#undo = button(undo);
    this.#redo = button(redo);
    this.element = html(
      "section",
      { class: "stage easel" },
      html("div", { class: "toolbar brushes" }, ...this.#brushes),
      html("div", { class: "floor-space" }, this.#board.element),
      html(
        "div",
        { class: "toolbar" },
        this.#undo,
        this.#redo,
        button(clear),
        html("p", { class: "aside" }, "Tap a tile again to remove it. The board grows at its edges."),
      ),
    );
    this.#listen(this.#board.element);
    this.#choose(this.#brush);
    this.#draw();
  }

  /** @param {AbortSignal} signal */
  #bindCommands(signal) {
    const brushes = SWATCHES.map(([brush]) => ({
      label: capitalized(brush),
      key: brush[0],
      kind: "brush",
      run: () => this.#choose(brush),
    }));
    const undo = { label: "Undo", icon: "undo", key: "z", repeats: true, run: () => this.#travel(-1) };
    const redo = { label: "Redo", icon: "redo", key: "y", repeats: true, run: () => this.#travel(1) };
    const clear = { label: "Clear", icon: "reject", run: () => this.replace([]) };
    bindKeys("Paint", signal, [
      ...bindingsOf(...brushes),
      { keys: ARROWS, does: "Move the cursor", repeats: true, run: ({ key }) => this.#moveCursor(ARROWS.indexOf(key)) },
      { keys: [" "], does: "Paint at the cursor", run: () => this.#dab() },
      ...bindingsOf(undo, redo),
    ]);
    return { brushes, undo, redo, clear };
  }

  /** @param {string[]} rows */
  replace(rows) {
    this.#draft.commit(rows);
    this.#finish();
  }

  /** @param {Place} [place] in the cropped rows */
  markFault(place) {
    const { left, top } = this.#draft.cropped;
    this.#fault = place ? cellAt([place[0] + left, place[1] + top]) : NOWHERE;
    this.#drawMarks();
  }

  /** @param {SVGSVGElement} surface */
  #listen(surface) {
    surface.oncontextmenu = (event) => event.preventDefault();
    surface.onpointerdown = (event) => {
      this.#cursor = this.#board.cellUnder(event);
      surface.setPointerCapture(event.pointerId);
      this.#begin(event.button === 2 ? "floor" : this.#brush);
    };
    surface.onpointermove = (event) => {
      const cell = this.#board.cellUnder(event);
      if (cell === this.#cursor) return;
      this.#drag(cell);
      this.#cursor = cell;
      this.#drawMarks();
    };
    surface.onpointerup = surface.onpointercancel = () => this.#end();
    surface.onpointerleave = () => {
      this.#cursor = NOWHERE;
      this.#drawMarks();
    };
  }

  /** @param {Brush} brush */
  #choose(brush) {
    this.#brush = brush;
    this.#brushes.forEach((element, i) => setPressed(element, SWATCHES[i][0] === brush));
  }

  /** @param {number} direction */
  #moveCursor(direction) {
    const { canvas } = this.#draft;
    const middle = cellAt([canvas[0].length >> 1, canvas.length >> 1]);
    const next = this.#cursor === NOWHERE ? middle : this.#cursor + OFFSETS[direction];
    if (this.#isOnCanvas(next)) this.#cursor = next;
    this.#drawMarks();
  }

  /** @param {Cell} cell */
  #isOnCanvas(cell) {
    const [x, y] = placeOf(cell);
    return this.#draft.canvas[y]?.[x] !== undefined;
  }

  #dab() {
    this.#begin(this.#brush);
    this.#end();
  }

  /** @param {Brush} brush */
  #begin(brush) {
    if (this.#cursor === NOWHERE) return;
    this.#stroke = { brush, clears: this.#draft.has(brush, this.#cursor) };
    this.#draft.apply(brush, "paints", this.#cursor);
    this.#draw();
  }

  /** @param {Cell} to */
  #drag(to) {
    if (!this.#stroke) return;
    this.#stroke.clears = false;
    if (to === NOWHERE) return;
    for (const cell of cellsBetween(this.#cursor === NOWHERE ? to : this.#cursor, to))
      this.#draft.apply(this.#stroke.brush, "paints", cell);
    this.#draw();
  }

  #end() {
    if (!this.#stroke) return;
    if (this.#stroke.clears) this.#draft.apply(this.#stroke.brush, "clears", this.#cursor);
    this.#stroke = null;
    // A new margin at the left or the top shifts the drawing, and the cursor goes with it.
    const before = this.#draft.cropped;
    this.#draft.commit();
    const after = this.#draft.cropped;
    if (this.#cursor !== NOWHERE && after.rows.length > 0)
      this.#cursor += cellAt([after.left - before.left, after.top - before.top]);
    this.#finish();
  }

  /** @param {1 | -1} way */
  #travel(way) {
    this.#draft.travel(way);
    this.#finish();
  }

  #finish() {
    this.#fault = NOWHERE;
    if (!this.#isOnCanvas(this.#cursor)) this.#cursor = NOWHERE;
    this.#draw();
    this.#changed();
  }

  #draw() {
    const board = readBoard(this.#draft.canvas);
    this.#board.draw(board);
    fill(
      this.#board.under,
      svg("rect", { class: "graph-paper", width: board.width * TILE, height: board.height * TILE }),
    );
    this.#undo.disabled = !this.#draft.canUndo;
    this.#redo.disabled = !this.#draft.canRedo;
    this.#drawMarks();
  }

  #drawMarks() {
    fill(
      this.#board.over,
      this.#fault !== NOWHERE && area([this.#fault], "fault"),
      this.#cursor !== NOWHERE && area([this.#cursor], "cursor"),
    );
  }
}
