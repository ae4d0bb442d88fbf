// A board as it is being drawn. Painting gives a new sketch, so that the history can keep the old.

/** @import { Drawing, Legend, Place } from "../app/api.js" */
import { paints, rulesStamp } from "../app/game.js";
import { MAX_SIDE } from "../sokoban/rules.js";

/**
 * @typedef {object} Sketch
 * @property {string[]} rows with no blank margin
 * @property {Legend} legend It may name symbols that the rows no longer use.
 * @property {number} left where the rows lie on the endless paper, so that a place stays put as they grow
 * @property {number} top
 * @property {string} [title] This and the author came with a pasted board.
 * @property {string} [author]
 * @property {string} [text] what was typed, until it has been read as a board
 */
/** @typedef {{left: number, top: number, width: number, height: number}} Rect a rectangle of the paper */
/** @typedef {{grid: string[][], legend: Legend}} Paper symbols to paint over, and a legend to add to */
/** @typedef {{label: string, key?: string, kind: string, variants?: string[]}} Brush named KIND, or KIND:VARIANT */
/**
 * What the editor needs to know of a game.
 * @typedef {object} Paints
 * @property {Brush[]} brushes
 * @property {Brush[]} special those that are folded away
 * @property {string} floor the brush that empties a cell
 * @property {string} filler the symbol for blank paper within a level, if the game's levels are rectangles
 * @property {Drawing} emptyRoom
 * @property {(brush: string) => SVGElement} swatch
 * @property {(brush: string) => string} noteOn
 * @property {(brush: Brush, legend: Legend) => string[]} variantsOf
 * @property {(drawing: Drawing) => string[][]} meanings each symbol that needs explaining, with its words
 * @property {(symbol: string, legend: Legend) => boolean} defines
 * @property {(row: string, legend: Legend) => string} tidy turns other spellings of blank paper into spaces
 * @property {(symbol: string, legend: Legend, brush: string) => boolean} has
 * @property {(paper: Paper, brush: string, places: Place[], effect: "paint" | "remove") => void} paint
 */

const MARGIN = 1;
const EMPTY_SIDE = 7;

/** These brushes serve any game, and are named by what they paint. An open cell is for the generator to decide. */
export const OPEN = "?";
export const BLANK = " ";

/**
 * @param {Drawing & Partial<Sketch>} drawing
 * @returns {Sketch}
 */
export function sketchOf({ rows, legend = {}, left = 0, top = 0, ...more }) {
  const { tidy } = paints();
  const plain = rows.map((row) => tidy(row, legend).trimEnd());
  const used = plain.filter(Boolean);
  const indent = used.length > 0 ? Math.min(...used.map((row) => row.search(/\S/))) : 0;
  const first = Math.max(0, plain.findIndex(Boolean));
  const cropped = plain.slice(first, plain.findLastIndex(Boolean) + 1).map((row) => row.slice(indent));
  return { ...more, rows: cropped, legend, left: left + indent, top: top + first };
}

/**
 * The rows, and the legend of the symbols in them.
 * @param {Drawing} drawing
 * @returns {Required<Drawing>}
 */
export function drawingOf({ rows, legend }) {
  const cropped = sketchOf({ rows, legend });
  const used = Object.entries(cropped.legend).filter(([symbol]) => cropped.rows.some((row) => row.includes(symbol)));
  return { rows: filled(cropped.rows, paints().filler), legend: Object.fromEntries(used.sort()) };
}

/**
 * @param {string[]} rows
 * @param {string} filler
 */
function filled(rows, filler) {
  if (!filler) return rows;
  const symbols = rows.map((row) => [...row]);
  const length = Math.max(0, ...symbols.map((row) => row.length));
  return symbols.map((row) => Array.from({ length }, (_, x) => row[x]?.trim() || filler).join(""));
}

/**
 * Where the open cells are in the rows.
 * @param {Drawing} drawing
 * @returns {Place[]}
 */
export function openPlaces({ rows, legend = {} }) {
  if (paints().defines(OPEN, legend)) return [];
  return rows.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbol === OPEN ? [[x, y]] : [])));
}

/**
 * @param {Drawing} a
 * @param {Drawing} b
 */
export function isSameBoard(a, b) {
  return JSON.stringify(drawingOf(a)) === JSON.stringify(drawingOf(b));
}

/**
 * Stands for a board under the present rules.
 * @param {Drawing} drawing
 */
export function puzzleKey(drawing) {
  return JSON.stringify([drawingOf(drawing), rulesStamp()]);
}

/**
 * The drawing with a margin to grow into.
 * @param {Sketch} sketch
 * @returns {Rect}
 */
export function rectOf({ rows, left, top }) {
  const width = Math.max(0, ...rows.map((row) => [...row].length)) || EMPTY_SIDE;
  const height = rows.length || EMPTY_SIDE;
  return { left: left - MARGIN, top: top - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
}

/**
 * Grows a rectangle to hold a place, unless no board could be that large.
 * @param {Rect} rect
 * @param {Place} place
 * @returns {Rect}
 */
export function widened(rect, [x, y]) {
  const [left, top] = [Math.min(rect.left, x), Math.min(rect.top, y)];
  const width = Math.max(rect.left + rect.width, x + 1) - left;
  const height = Math.max(rect.top + rect.height, y + 1) - top;
  return Math.max(width, height) > MAX_SIDE ? rect : { left, top, width, height };
}

/**
 * @param {Rect} rect
 * @param {Place} place
 */
export function holds({ left, top, width, height }, [x, y]) {
  return x >= left && y >= top && x < left + width && y < top + height;
}

/**
 * The symbols within a rectangle, row by row.
 * @param {Sketch} sketch
 * @param {Rect} rect
 */
export function symbolsIn({ rows, left, top }, rect) {
  return Array.from({ length: rect.height }, (_, y) => {
    const row = [...(rows[rect.top + y - top] ?? "")];
    return Array.from({ length: rect.width }, (__, x) => row[rect.left + x - left] ?? " ");
  });
}

/**
 * Whether a place already has what a brush paints.
 * @param {Sketch} sketch
 * @param {string} brush
 * @param {Place} place
 */
export function hasTile(sketch, brush, [left, top]) {
  const [[symbol]] = symbolsIn(sketch, { left, top, width: 1, height: 1 });
  if (brush === OPEN || brush === BLANK) return symbol === brush;
  return paints().has(symbol, sketch.legend, brush);
}

/**
 * @param {Sketch} sketch
 * @param {string} brush
 * @param {Place[]} places
 * @param {"paint" | "remove"} effect
 */
export function painted(sketch, brush, places, effect = "paint") {
  const rect = places.reduce(widened, rectOf(sketch));
  const { left, top } = rect;
  const paper = { grid: symbolsIn(sketch, rect), legend: { ...sketch.legend } };
  const reached = places.filter((place) => holds(rect, place));
  const inGrid = reached.map(([x, y]) => /** @type {Place} */ ([x - left, y - top]));
  const { paint, floor } = paints();
  if (brush !== OPEN && brush !== BLANK) {
    paint(paper, brush, inGrid, effect);
  } else if (effect === "remove" && brush === OPEN) {
    paint(paper, floor, inGrid, "paint");
  } else {
    for (const [x, y] of inGrid) paper.grid[y][x] = brush;
  }
  const rows = paper.grid.map((row) => row.join(""));
  return sketchOf({ rows, legend: paper.legend, left, top, title: sketch.title, author: sketch.author });
}
