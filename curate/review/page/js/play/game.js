/** @import { Rules } from "../app/api.js" */
/** @import { Board, Cell } from "./rules.js" */
import { floorAt, isWon, movesCrate, step, WALKS } from "./rules.js";

/** A play of one board, which can be wound back and forward. */
export class Game {
  /** How many of the moves are made. The rest can be redone. */
  at = 0;
  #moves = "";
  #positions;

  /**
   * @param {Board} board
   * @param {Rules} rules
   * @param {string} moves to redo, as far as they are legal
   */
  constructor(board, rules, moves = "") {
    this.board = board;
    this.rules = rules;
    this.#positions = [board.start];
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
    return isWon(this.board, this.position);
  }

  /** The moves made, as par counts them. */
  get score() {
    return scoreOf(this.made, this.rules);
  }

  /**
   * Makes a move and says whether it was legal.
   * @param {string} move
   */
  play(move) {
    const next = step(this.board, this.rules, this.position, move);
    if (!next) return false;
    this.#moves = this.made + next.move;
    this.#positions.splice(++this.at, Infinity, next.to);
    return true;
  }

  /**
   * Plays from the start, as far as the moves are legal.
   * @param {string} moves
   */
  replay(moves) {
    this.at = 0;
    [...moves].every((move) => this.play(move));
  }

  /** @param {number} at */
  seek(at) {
    this.at = Math.max(0, Math.min(at, this.length));
  }

  /**
   * A shortest way to stand on a cell that moves no crate, if there is one. It crosses fragile floor only if it must.
   * @param {Cell} cell
   */
  walkTo(cell) {
    const isFirm = (/** @type {Cell} */ each) => floorAt(this.board, this.position, each).kind !== "fragile";
    return this.#shortestWalk(cell, isFirm) ?? this.#shortestWalk(cell, () => true);
  }

  /**
   * @param {Cell} cell
   * @param {(cell: Cell) => boolean} mayCross
   */
  #shortestWalk(cell, mayCross) {
    const reached = new Map([[this.position.player, { position: this.position, moves: "" }]]);
    for (const { position, moves } of reached.values()) {
      if (position.player === cell) return moves;
      if (moves && !mayCross(position.player)) continue;
      for (const walk of WALKS) {
        const next = step(this.board, this.rules, position, walk);
        if (next?.move === walk && !reached.has(next.to.player)) {
          reached.set(next.to.player, { position: next.to, moves: moves + walk });
        }
      }
    }
    return undefined;
  }
}

/**
 * Counts moves as par does.
 * @param {string} moves
 * @param {Rules} rules
 */
export function scoreOf(moves, rules) {
  return rules.metric === "pushes" ? [...moves].filter(movesCrate).length : moves.length;
}
