// Painting a draft, with a pointer or with the keys.

/** @import { Place } from "../app/api.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Rect } from "./sketch.js" */
import { Palette } from "./palette.js";
import { rectOf, hasTile, holds, openPlaces, painted, symbolsIn, widened } from "./sketch.js";
import { paints, pictureOf } from "../app/game.js";
import { area, sprite, TILE } from "../play/board.js";
import { cellAt } from "../play/cells.js";
import { bindingsOf, button } from "../ui/controls.js";
import { fill, html, svg } from "../ui/dom.js";
import { ARROWS, bindKeys } from "../ui/keys.js";

/** In the order of the arrow keys. */
const STEPS = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
];

/**
 * A quick pointer jumps cells, and a wall with a gap is no wall.
 * @param {Place} from
 * @param {Place} to
 */
function placesBetween(from, to) {
  const steps = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (/** @type {number} */ axis, /** @type {number} */ i) =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * (i + 1)) / steps);
  return Array.from({ length: steps }, (_, i) => /** @type {Place} */ ([along(0, i), along(1, i)]));
}

export class Painter {
  #draft;
  #palette;
  #board = pictureOf({ rows: [] });
  #openCells = svg("g");
  #undo;
  #redo;
  /** @type {Rect} the part of the paper that is drawn */
  #rect;
  /** @type {Place | null} */
  #cursor = null;
  /** @type {Place | null} */
  #fault = null;
  /**
   * A tap removes what the brush would paint, but a drag never does. The view stays where the stroke began, and what is
   * painted beyond it spills over.
   * @type {{brush: string, removes: boolean, view: Rect} | null}
   */
  #stroke = null;

  /**
   * @param {Draft} draft
   * @param {AbortSignal} signal
   */
  constructor(draft, signal) {
    this.#draft = draft;
    this.#rect = rectOf(draft.sketch);
    this.#palette = new Palette(() => draft.sketch.legend, signal);
    const undo = { label: "Undo", icon: "undo", key: "z", repeats: true, run: () => this.#travel(-1) };
    const redo = { label: "Redo", icon: "redo", key: "y", repeats: true, run: () => this.#travel(1) };
    const clear = { label: "Clear", icon: "reject", run: () => draft.replace({ rows: [] }) };
    bindKeys("Paint", signal, [
      { keys: ARROWS, does: "Move the cursor", repeats: true, run: ({ key }) => this.#moveCursor(ARROWS.indexOf(key)) },
      { keys: [" "], does: "Paint at the cursor", overButtons: () => this.#cursor !== null, run: () => this.#dab() },
      ...bindingsOf(undo, redo),
    ]);
    this.#undo = button(undo);
    this.#redo = button(redo);
    const advice = html("p", { class: "aside" }, "Tap a tile again to remove it. Drag past an edge to grow the board.");
    this.element = html(
      "section",
      { class: "stage painter" },
      this.#palette.element,
      html("div", { class: "floor-space" }, this.#board.element),
      html("p", { class: "message brush-note" }, this.#palette.note),
      html("div", { class: "toolbar" }, this.#undo, this.#redo, button(clear), advice),
    );
    this.#listen(this.#board.element);
    draft.addEventListener("change", () => this.#settle(), { signal });
    this.#draw();
  }

  /** @param {Place} [place] in the sketch's rows */
  markFault(place) {
    const { left, top } = this.#draft.sketch;
    this.#fault = place ? [place[0] + left, place[1] + top] : null;
    this.#drawMarks();
  }

  /** @param {SVGSVGElement} surface */
  #listen(surface) {
    surface.oncontextmenu = (event) => event.preventDefault();
    surface.onpointerdown = (event) => {
      if (!event.isPrimary) return this.#dropStroke(); // a second finger makes it a pinch
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur(); // which a touch doesn't do
      this.#cursor = this.#placeUnder(event);
      surface.setPointerCapture(event.pointerId);
      this.#begin(event.button === 2 ? paints().floor : this.#palette.brush);
    };
    surface.onpointermove = (event) => event.isPrimary && this.#drag(this.#placeUnder(event));
    surface.onpointerup = () => this.#end();
    surface.onpointercancel = () => this.#dropStroke();
    surface.onpointerleave = () => {
      this.#cursor = null;
      this.#drawMarks();
    };
  }

  /**
   * @param {PointerEvent} event
   * @returns {Place}
   */
  #placeUnder({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#board.element.getScreenCTM()?.inverse());
    return [Math.floor(x / TILE) + this.#rect.left, Math.floor(y / TILE) + this.#rect.top];
  }

  /** @param {number} direction */
  #moveCursor(direction) {
    const { left, top, width, height } = this.#rect;
    const [x, y] = this.#cursor ?? [left + (width >> 1), top + (height >> 1)];
    const [dx, dy] = this.#cursor ? STEPS[direction] : [0, 0];
    if (holds(widened(rectOf(this.#draft.sketch), [x + dx, y + dy]), [x + dx, y + dy])) this.#cursor = [x + dx, y + dy];
    this.#draw();
  }

  #dab() {
    this.#begin(this.#palette.brush);
    this.#end();
  }

  /** @param {string} brush */
  #begin(brush) {
    if (!this.#cursor) return;
    this.#stroke = { brush, removes: hasTile(this.#draft.sketch, brush, this.#cursor), view: this.#rect };
    this.#paint(brush, [this.#cursor]);
  }

  /** @param {Place} to */
  #drag(to) {
    const from = this.#cursor ?? to;
    if (String(this.#cursor) === String(to)) return;
    this.#cursor = to;
    if (!this.#stroke) return this.#drawMarks();
    this.#stroke.removes = false;
    this.#paint(this.#stroke.brush, placesBetween(from, to));
  }

  /**
   * @param {string} brush
   * @param {Place[]} places
   */
  #paint(brush, places) {
    this.#draft.sketch = painted(this.#draft.sketch, brush, places);
    this.#draw();
  }

  #end() {
    if (!this.#stroke) return;
    const { brush, removes } = this.#stroke;
    const { sketch } = this.#draft;
    this.#stroke = null;
    this.#draft.commit(removes && this.#cursor ? painted(sketch, brush, [this.#cursor], "remove") : sketch);
  }

  #dropStroke() {
    if (this.#stroke) this.#travel(0);
  }

  /** @param {number} steps */
  #travel(steps) {
    this.#stroke = null;
    this.#draft.travel(steps);
  }

  #settle() {
    this.#fault = null;
    if (!this.#stroke && this.#cursor && !holds(rectOf(this.#draft.sketch), this.#cursor)) this.#cursor = null;
    this.#draw();
  }

  #draw() {
    const { sketch, canUndo, canRedo } = this.#draft;
    const { left, top, width, height } = this.#stroke?.view ?? rectOf(sketch);
    /** @type {Place[]} */
    const corners = [[left, top], [left + width - 1, top + height - 1], this.#cursor ?? [left, top]];
    const rect = corners.reduce(widened, rectOf(sketch));
    this.#rect = rect;
    const rows = symbolsIn(sketch, rect).map((row) => row.join(""));
    const drawing = { rows, legend: sketch.legend };
    this.#board.draw(drawing);
    fill(this.#openCells, ...openPlaces(drawing).map((place) => sprite("open-cell", cellAt(place))));
    if (this.#stroke) this.#lookAt(this.#stroke.view);
    const paper = svg("rect", { class: "graph-paper", width: rect.width * TILE, height: rect.height * TILE });
    fill(this.#board.under, paper);
    this.#undo.disabled = !canUndo;
    this.#redo.disabled = !canRedo;
    this.#drawMarks();
  }

  /**
   * Fits only a part of the drawn rectangle to the stage.
   * @param {Rect} view
   */
  #lookAt({ left, top, width, height }) {
    const { style, viewBox } = this.#board.element;
    const box = viewBox.baseVal;
    box.x += (left - this.#rect.left) * TILE;
    box.y += (top - this.#rect.top) * TILE;
    box.width += (width - this.#rect.width) * TILE;
    box.height += (height - this.#rect.height) * TILE;
    style.setProperty("--columns", String(width));
    style.setProperty("--rows", String(height));
  }

  #drawMarks() {
    const { left, top } = this.#rect;
    /** @type {(place: Place | null, kind: string) => SVGElement | null} */
    const mark = (place, kind) =>
      place && holds(this.#rect, place) ? area([cellAt([place[0] - left, place[1] - top])], kind) : null;
    fill(this.#board.over, this.#openCells, mark(this.#fault, "fault"), mark(this.#cursor, "cursor"));
  }
}
