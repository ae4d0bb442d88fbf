// Draws a game with its own sprites. Each colour of each object is one path over the whole board, so that a picture
// has few elements and stays sharp at any size.

/** @import { Drawing, GameObject, OwnGame } from "../app/api.js" */
/** @import { Cell } from "../play/cells.js" */
import { area, Canvas, TILE } from "../play/board.js";
import { cellAt, placeOf } from "../play/cells.js";
import { fill, svg } from "../ui/dom.js";

/** @typedef {Map<Cell, string[]>} Frame the names of the objects in each cell */

/**
 * Letters count in either case, as in PuzzleScript.
 * @param {OwnGame} game
 * @param {string} char
 */
export function symbolOf({ symbols }, char) {
  return symbols.find((symbol) => symbol.char.toLowerCase() === char.toLowerCase());
}

/**
 * What a level's rows show before any rule has acted. A cell with no known symbol is left out.
 * @param {OwnGame} game
 * @param {string[]} rows
 * @returns {Frame}
 */
export function frameOf(game, rows) {
  const frame = new Map();
  for (const [y, row] of rows.entries()) {
    for (const [x, char] of [...row].entries()) {
      const symbol = symbolOf(game, char);
      if (symbol) frame.set(cellAt([x, y]), symbol.objects);
    }
  }
  return frame;
}

/** @type {WeakMap<GameObject, Map<string, string>>} */
const shapes = new WeakMap();

/**
 * For each colour of a sprite, a path that starts from a cell's corner. It counts whole pixels, so that no seam shows.
 * @param {GameObject} object
 */
function shapesOf(object) {
  const known = shapes.get(object);
  if (known) return known;
  const byColor = new Map();
  for (const [y, row] of object.sprite.entries()) {
    for (let x = 0, end = 0; x < row.length; x = end) {
      while (row[end] === row[x]) end++;
      const run = `m${x} ${y}h${end - x}v1h${x - end}zm${-x} ${-y}`;
      if (row[x]) byColor.set(row[x], (byColor.get(row[x]) ?? "") + run);
    }
  }
  shapes.set(object, byColor);
  return byColor;
}

export class SpriteView extends Canvas {
  #game;
  #objects = svg("g", { class: "objects" });
  /** @type {Map<string, {cells: string, element: SVGElement}>} each object as it was last drawn */
  #drawn = new Map();

  /** @param {OwnGame} game */
  constructor(game) {
    super();
    this.#game = game;
  }

  /** @param {Drawing} drawing */
  draw({ rows }) {
    const frame = frameOf(this.#game, rows);
    this.resize(Math.max(0, ...rows.map((row) => [...row].length)), rows.length);
    fill(this.element, this.under, area(frame.keys(), "backdrop"), this.#objects, this.over);
    this.show({ frame });
  }

  /** @param {{frame: Frame}} position */
  show({ frame }) {
    /** @type {Map<string, Cell[]>} */
    const cellsOf = new Map(this.#game.objects.map(({ name }) => [name, []]));
    for (const [cell, names] of frame) {
      for (const name of names) cellsOf.get(name)?.push(cell);
    }
    fill(this.#objects, ...this.#game.objects.map((object) => this.#layer(object, cellsOf.get(object.name) ?? [])));
    return 0;
  }

  /**
   * @param {GameObject} object
   * @param {Cell[]} cells
   */
  #layer(object, cells) {
    if (cells.length === 0 || object.sprite.length === 0) return null;
    const last = this.#drawn.get(object.name);
    if (last?.cells === String(cells)) return last.element;
    const side = object.sprite.length;
    const corners = cells.map((cell) => `M${placeOf(cell).map((n) => n * side)}`);
    const paths = [...shapesOf(object)].map(([color, shape]) =>
      svg("path", { fill: color, d: corners.map((corner) => corner + shape).join("") }),
    );
    const element = svg("g", { "data-object": object.name, transform: `scale(${TILE / side})` }, ...paths);
    this.#drawn.set(object.name, { cells: String(cells), element });
    return element;
  }
}
