// A board as it is being drawn. Painting gives a new sketch, so that the history can keep the old.

/** @import { Drawing, Legend, Place } from "../app/api.js" */
/** @import { Tile } from "../play/tiles.js" */
import { MAX_SIDE } from "../play/rules.js";
import { tileNamed, tileOf } from "../play/tiles.js";

/**
 * @typedef {object} Sketch
 * @property {string[]} rows with no blank margin
 * @property {Legend} legend It may name symbols that the rows no longer use.
 * @property {number} left where the rows lie on the endless paper, so that a place stays put as they grow
 * @property {number} top
 * @property {string} [title] This and the author came with a pasted board.
 * @property {string} [author]
 * @property {string} [solution] a win that may prove the board solvable
 * @property {string} [text] what was typed, until it has been read as a board
 */
/** @typedef {{left: number, top: number, width: number, height: number}} Frame a rectangle of the paper */

const MARGIN = 1;
const EMPTY_SIDE = 7;
const XSB = "# .$*@+";
/** @type {Legend} */
const USUAL_SYMBOLS = {
  "~": "ice",
  "=": "ice:crates",
  I: "crate-on-ice",
  o: "hole",
  x: "pit",
  ":": "fragile",
  "<": "arrow:left",
  "^": "arrow:up",
  ">": "arrow:right",
  v: "arrow:down",
  "(": "gate:left",
  n: "gate:up",
  ")": "gate:right",
  u: "gate:down",
};
const FLOOR = { kind: "floor", label: "" };
const BEARS_NOTHING = ["wall", "hole", "pit"];

/**
 * @param {Drawing & Partial<Sketch>} drawing
 * @returns {Sketch}
 */
export function sketchOf({ rows, legend = {}, left = 0, top = 0, ...more }) {
  const plain = rows.map((row) => row.replace(/[-_]/g, (symbol) => (legend[symbol] ? symbol : " ")).trimEnd());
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
  return { rows: cropped.rows, legend: Object.fromEntries(used.sort()) };
}

/**
 * @param {Drawing} a
 * @param {Drawing} b
 */
export function isSameBoard(a, b) {
  return JSON.stringify(drawingOf(a)) === JSON.stringify(drawingOf(b));
}

/**
 * The drawing with a margin to grow into.
 * @param {Sketch} sketch
 * @returns {Frame}
 */
export function frameOf({ rows, left, top }) {
  const width = Math.max(0, ...rows.map((row) => [...row].length)) || EMPTY_SIDE;
  const height = rows.length || EMPTY_SIDE;
  return { left: left - MARGIN, top: top - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
}

/**
 * Grows a frame to hold a place, unless no board could be that large.
 * @param {Frame} frame
 * @param {Place} place
 * @returns {Frame}
 */
export function widened(frame, [x, y]) {
  const [left, top] = [Math.min(frame.left, x), Math.min(frame.top, y)];
  const width = Math.max(frame.left + frame.width, x + 1) - left;
  const height = Math.max(frame.top + frame.height, y + 1) - top;
  return Math.max(width, height) > MAX_SIDE ? frame : { left, top, width, height };
}

/**
 * @param {Frame} frame
 * @param {Place} place
 */
export function holds({ left, top, width, height }, [x, y]) {
  return x >= left && y >= top && x < left + width && y < top + height;
}

/**
 * The symbols within a frame, row by row.
 * @param {Sketch} sketch
 * @param {Frame} frame
 */
export function symbolsIn({ rows, left, top }, frame) {
  return Array.from({ length: frame.height }, (_, y) => {
    const row = [...(rows[frame.top + y - top] ?? "")];
    return Array.from({ length: frame.width }, (__, x) => row[frame.left + x - left] ?? " ");
  });
}

/**
 * Whether a place already has what a brush paints. The player can only be moved.
 * @param {Sketch} sketch
 * @param {string} brush the name of a floor or a piece
 * @param {Place} place
 */
export function hasTile(sketch, brush, [left, top]) {
  const tile = tileOf(symbolsIn(sketch, { left, top, width: 1, height: 1 })[0][0], sketch.legend);
  return brush !== "player" && nameOf(tile) === nameOf(withBrush(tile, tileNamed(brush)));
}

/**
 * @param {Sketch} sketch
 * @param {string} brush the name of a floor or a piece
 * @param {Place[]} places
 * @param {"paint" | "remove"} effect
 */
export function painted(sketch, brush, places, effect = "paint") {
  const frame = places.reduce(widened, frameOf(sketch));
  const grid = symbolsIn(sketch, frame);
  const legend = { ...sketch.legend };
  const ink = tileNamed(brush);
  /** @type {(symbol: string, change: (tile: Tile, ink: Tile) => Tile) => string} */
  const changed = (symbol, change) => symbolFor(change(tileOf(symbol, legend), ink), legend);
  const reached = places.filter((place) => holds(frame, place));
  if (ink.piece === "player" && reached.length > 0) {
    reached.splice(0, reached.length - 1);
    for (const row of grid) {
      row.forEach((symbol, x) => tileOf(symbol, legend).piece === "player" && (row[x] = changed(symbol, withoutBrush)));
    }
  }
  for (const [x, y] of reached) {
    const row = grid[y - frame.top];
    row[x - frame.left] = changed(row[x - frame.left], effect === "paint" ? withBrush : withoutBrush);
  }
  const { title, author, solution } = sketch;
  const rows = grid.map((row) => row.join(""));
  return sketchOf({ rows, legend, left: frame.left, top: frame.top, title, author, solution });
}

/**
 * A piece keeps the floor under it, and a floor the piece on it, where the two can be together. Plain floor erases both.
 * @param {Tile} tile
 * @param {Tile} ink
 * @returns {Tile}
 */
function withBrush(tile, ink) {
  if (ink.piece) return { ...ink, floor: BEARS_NOTHING.includes(tile.floor.kind) ? FLOOR : tile.floor };
  return [...BEARS_NOTHING, "floor"].includes(ink.floor.kind) ? ink : { ...tile, floor: ink.floor };
}

/**
 * @param {Tile} tile
 * @param {Tile} ink
 * @returns {Tile}
 */
function withoutBrush(tile, ink) {
  return ink.piece ? { ...tile, piece: "", color: "" } : { ...tile, floor: FLOOR };
}

/** @param {Tile} tile */
function nameOf({ floor, piece, color }) {
  const ground = floor.label ? `${floor.kind}:${floor.label}` : floor.kind;
  if (!piece) return ground;
  return `${color ? `${piece}:${color}` : piece}${ground === "floor" ? "" : `-on-${ground}`}`;
}

/**
 * The symbol that a tile has, or else a free one, which is added to the legend.
 * @param {Tile} tile
 * @param {Legend} legend
 */
function symbolFor(tile, legend) {
  const name = nameOf(tile);
  const known = [...XSB, ...Object.keys(legend)].find((symbol) => nameOf(tileOf(symbol, legend)) === name);
  if (known) return known;
  const usual = Object.keys(USUAL_SYMBOLS).find((symbol) => USUAL_SYMBOLS[symbol] === name && !legend[symbol]);
  const symbol = usual ?? freeLetter(tile, legend);
  legend[symbol] = name;
  return symbol;
}

/**
 * The initial of the tile's colour or name if that is free, and else any letter that is.
 * @param {Tile} tile
 * @param {Legend} legend
 */
function freeLetter({ floor, piece, color }, legend) {
  const initial = [...(color || floor.label)][0] ?? "";
  let letter = piece || floor.kind === "door" ? initial.toUpperCase() : initial.toLowerCase();
  for (let code = "J".charCodeAt(0); !/^\p{L}$/u.test(letter) || legend[letter] || USUAL_SYMBOLS[letter]; code++) {
    letter = String.fromCodePoint(code);
  }
  return letter;
}
