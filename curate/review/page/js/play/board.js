// What every game's picture of a board has: a grid in SVG, and layers for marks.

/** @import { Drawing } from "../app/api.js" */
/** @import { Cell } from "./cells.js" */
/** @import { Position } from "./playthrough.js" */
import { svg } from "../ui/dom.js";
import { installArt, MARKS } from "./art.js";
import { cellAt, NOWHERE, placeOf } from "./cells.js";

export const TILE = 32;
export const PADDING = 4;

/**
 * @typedef {object} Picture What each game adds to a canvas.
 * @property {(drawing: Drawing) => void} draw takes any rows, since the editor draws unfinished levels
 * @property {(position: Position, lastMove?: string) => number} show says how many milliseconds the change takes
 * @property {(pieces: number[]) => void} [markStuck]
 */
/** @typedef {Canvas & Picture} BoardView */

/**
 * The top left corner of a cell, or a point that far into it.
 * @param {Cell} cell
 */
export function pointOf(cell, inset = 0) {
  return placeOf(cell).map((n) => n * TILE + inset);
}

/**
 * @param {Iterable<Cell>} cells
 * @param {string} kind a CSS class
 */
export function area(cells, kind) {
  const squares = [...cells].map((cell) => `M${pointOf(cell)}h${TILE}v${TILE}h-${TILE}z`);
  return svg("path", { class: kind, d: squares.join("") });
}

/**
 * @param {string} name of a drawing
 * @param {Cell} cell
 * @param {{facing?: number, look?: number}} [variant] a direction, or the look of a colour or a door
 */
export function sprite(name, cell, { facing, look } = {}) {
  const mark = look !== undefined && svg("path", { class: "mark", d: MARKS[look] });
  const body = svg("g", { class: "body" }, svg("use", { href: `#tile-${name}` }), mark);
  const element = svg("g", { class: `sprite ${name}`, "data-facing": facing, "data-look": look }, body);
  moveTo(element, cell);
  return element;
}

/**
 * @param {SVGElement} element
 * @param {Cell} cell
 */
export function moveTo(element, cell) {
  const [x, y] = pointOf(cell);
  element.style.transform = `translate(${x}px, ${y}px)`;
}

export class Canvas {
  element = svg("svg", { class: "board", role: "img" });
  /** For marks on the floor, and for marks over the pieces. */
  under = svg("g");
  over = svg("g");
  width = 0;
  height = 0;

  constructor() {
    installArt();
  }

  /**
   * @param {number} width in cells
   * @param {number} height
   */
  resize(width, height) {
    this.width = width;
    this.height = height;
    const viewBox = [-PADDING, -PADDING, width * TILE + 2 * PADDING, height * TILE + 2 * PADDING];
    this.element.setAttribute("viewBox", viewBox.join(" "));
    this.element.setAttribute("aria-label", `A board of ${width} by ${height} cells`);
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
  }

  /**
   * The cell under a pointer.
   * @param {MouseEvent} event
   */
  cellUnder({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    const [x, y] = [Math.floor(point.x / TILE), Math.floor(point.y / TILE)];
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? cellAt([x, y]) : NOWHERE;
  }
}
