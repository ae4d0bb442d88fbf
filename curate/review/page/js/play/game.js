/** @import { Rules } from "../app/api.js" */
/** @import { Board } from "./rules.js" */
import { isWon, movesCrate, step } from "./rules.js";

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
    for (const move of moves) {
      if (!this.play(move)) break;
    }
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

  get won() {
    return isWon(this.board, this.position);
  }

  /** The moves made, as par counts them. */
  get score() {
    return this.rules.metric === "pushes" ? [...this.made].filter(movesCrate).length : this.at;
  }

  /** How many moves came before the last that moved a crate. */
  get beforeLastPush() {
    return Math.max(0, [...this.made].findLastIndex(movesCrate));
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

  /** @param {number} at */
  seek(at) {
    this.at = Math.max(0, Math.min(at, this.length));
  }
}
