// A board being edited, with its history. Drafts outlive their view, so that leaving the editor loses nothing.

/** @import { Cell } from "../play/rules.js" */
import { MAX_SIDE, placeOf } from "../play/rules.js";

/** @typedef {"wall" | "floor" | "goal" | "crate" | "player"} Brush */

const LEAST_SIDE = 9;
const TILES = "# .$*@+";

/**
 * What each brush makes of each of the tiles.
 * @type {Record<Brush, {paints: string, clears: string}>}
 */
const BRUSHES = {
  wall: { paints: "#######", clears: "  .$*@+" },
  floor: { paints: "       ", clears: "       " },
  goal: { paints: "...**++", clears: "#  $$@@" },
  crate: { paints: "$$*$*$*", clears: "# . .@+" },
  player: { paints: "@@+@+@+", clears: "# .$*@+" },
};

/** @type {Map<string, Draft>} */
const drafts = new Map();

export function hasDrafts() {
  return [...drafts.values()].some((draft) => draft.edited);
}

/**
 * The unsaved draft of a level, or a fresh one.
 * @param {string} id empty for a new level
 * @param {string[]} rows
 */
export function draftOf(id, rows) {
  const kept = drafts.get(id);
  const draft = kept?.edited ? kept : new Draft(rows);
  drafts.set(id, draft);
  return draft;
}

/** @param {string} id */
export function dropDraft(id) {
  drafts.delete(id);
}

/**
 * The rows without their blank margins, and how much was cut from the left and the top.
 * @param {string[]} canvas
 */
function crop(canvas) {
  const used = (/** @type {string} */ row) => row.trim() !== "";
  const left = Math.min(...canvas.filter(used).map((row) => row.search(/\S/)));
  const top = canvas.findIndex(used);
  const rows = canvas.slice(top, canvas.findLastIndex(used) + 1).map((row) => row.slice(left).trimEnd());
  return { rows, left, top };
}

/**
 * Adds a blank row or column wherever the drawing touches an edge, so that there is always room to grow.
 * @param {string[]} rows
 */
function withMargin(rows) {
  const width = Math.max(0, ...rows.map((row) => row.length));
  let canvas = rows.map((row) => row.replace(/[-_]/g, " ").padEnd(width));
  const canWiden = () => canvas[0].length < MAX_SIDE;
  if (canvas.length === 0 || width === 0) return Array(LEAST_SIDE).fill(" ".repeat(LEAST_SIDE));
  if (canWiden() && canvas.some((row) => !row.startsWith(" "))) canvas = canvas.map((row) => ` ${row}`);
  if (canWiden() && canvas.some((row) => !row.endsWith(" "))) canvas = canvas.map((row) => `${row} `);
  const blank = " ".repeat(canvas[0].length);
  if (canvas.length < MAX_SIDE && canvas[0] !== blank) canvas.unshift(blank);
  if (canvas.length < MAX_SIDE && canvas.at(-1) !== blank) canvas.push(blank);
  return canvas;
}

export class Draft {
  /** @type {string[][]} */
  #history;
  #at = 0;
  /** @type {string[]} the rows with a margin, all of one length */
  canvas;

  /** @param {string[]} rows */
  constructor(rows) {
    /** The board as the file had it when the editing began. */
    this.original = rows;
    this.canvas = withMargin(rows);
    this.#history = [this.canvas];
  }

  get cropped() {
    return crop(this.canvas);
  }

  get edited() {
    return this.cropped.rows.join("\n") !== crop(this.#history[0]).rows.join("\n");
  }

  get canUndo() {
    return this.#at > 0;
  }

  get canRedo() {
    return this.#at < this.#history.length - 1;
  }

  /**
   * Whether a cell already has what a brush paints. The player can only be moved.
   * @param {Brush} brush
   * @param {Cell} cell
   */
  has(brush, cell) {
    const [x, y] = placeOf(cell);
    const tile = this.canvas[y][x];
    return brush !== "player" && BRUSHES[brush].paints[TILES.indexOf(tile)] === tile;
  }

  /**
   * @param {Brush} brush
   * @param {"paints" | "clears"} effect
   * @param {Cell} cell
   */
  apply(brush, effect, cell) {
    const [x, y] = placeOf(cell);
    const rows =
      brush === "player" ? this.canvas.map((row) => row.replaceAll("@", " ").replaceAll("+", ".")) : this.canvas;
    const tile = BRUSHES[brush][effect][TILES.indexOf(rows[y][x])] ?? " ";
    this.canvas = rows.with(y, rows[y].slice(0, x) + tile + rows[y].slice(x + 1));
  }

  /**
   * Ends a stroke, or replaces the board, as one step of the history.
   * @param {string[]} rows
   */
  commit(rows = this.canvas) {
    this.canvas = withMargin(rows);
    if (this.canvas.join("\n") !== this.#history[this.#at].join("\n"))
      this.#history.splice(++this.#at, Infinity, this.canvas);
  }

  /** @param {1 | -1} way */
  travel(way) {
    if (way < 0 ? this.canUndo : this.canRedo) this.canvas = this.#history[(this.#at += way)];
  }
}
