/** @import { Rules } from "../app/api.js" */
/** @import { BoardView } from "./board.js" */
/** @import { Cell } from "./cells.js" */
import { scoreOf } from "./cells.js";

/** @typedef {any} Position Only its puzzle knows what it holds, beside the cell of the `player`. */
/**
 * One level of any game. Sokoban steps in the page, and a game with its own rules asks the server.
 * @typedef {object} Puzzle
 * @property {Rules} rules
 * @property {boolean} hasAction
 * @property {Position} start
 * @property {(from: Position, keys: string) => Promise<void> | null} learn Gives null if the puzzle can step through
 *   those keys now, and else finds out what they do.
 * @property {(position: Position) => void} lookAhead prepares for the keys that may come next
 * @property {(from: Position, key: string) => {move: string, to: Position} | undefined} step Gives nothing for an
 *   illegal key, and an empty move for one that changes nothing.
 * @property {(position: Position) => boolean} isWon
 * @property {(position: Position) => {advice: string, pieces: number[]} | null} stuck says why a position is lost, if
 *   that is plain without a search
 * @property {Cell[] | null} deadCells
 * @property {(position: Position, cell: Cell) => {keys: string, advice?: string}} wayTo what a tap on a cell stands for
 * @property {() => BoardView} view
 */

/** The moves made in a puzzle, which can be wound back and forward. */
export class Playthrough {
  /** How many of the moves are made. The rest can be redone. */
  at = 0;
  #moves = "";
  #positions;

  /**
   * @param {Puzzle} puzzle
   * @param {string} moves to redo, as far as they are legal
   */
  constructor(puzzle, moves = "") {
    this.puzzle = puzzle;
    this.rules = puzzle.rules;
    this.#positions = [puzzle.start];
    this.replay(moves);
    this.at = 0;
  }

  get length() {
    return this.#moves.length;
  }

  get made() {
    return this.#moves.slice(0, this.at);
  }

  get position() {
    return this.#positions[this.at];
  }

  /** The start, and the position after each move that is made. */
  get history() {
    return this.#positions.slice(0, this.at + 1);
  }

  get won() {
    return this.puzzle.isWon(this.position);
  }

  /** The moves made, as par counts them. */
  get score() {
    return scoreOf(this.made, this.rules);
  }

  /**
   * Plays a key and says whether it was legal.
   * @param {string} key
   */
  move(key) {
    const next = this.puzzle.step(this.position, key);
    if (next?.move) {
      this.#moves = this.made + next.move;
      this.at++;
      this.#positions.splice(this.at, Infinity, next.to);
    }
    return Boolean(next);
  }

  /**
   * Plays from the start, as far as the moves are legal.
   * @param {string} moves
   */
  replay(moves) {
    this.at = 0;
    for (const key of moves) {
      if (!this.move(key)) break;
    }
  }

  /** @param {number} at */
  seek(at) {
    this.at = Math.max(0, Math.min(at, this.length));
  }
}
