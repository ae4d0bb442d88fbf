// A Sokoban level as a puzzle. It needs no server, so an exported page can play it.

/** @import { Drawing, Rules } from "../app/api.js" */
/** @import { Cell } from "../play/cells.js" */
/** @import { Puzzle } from "../play/playthrough.js" */
/** @import { StuckCrate } from "./deadlocks.js" */
/** @import { Position } from "./rules.js" */
import { OFFSETS, WALKS } from "../play/cells.js";
import { DeadlockCheck } from "./deadlocks.js";
import { floorAt, isWon, readBoard, step } from "./rules.js";
import { SokobanView } from "./view.js";

const DEADLOCKS = {
  corner: "is stuck in a corner",
  "dead-cell": "can reach no goal from there",
  frozen: "is held fast by walls and crates",
};

/** @implements {Puzzle} */
export class SokobanPuzzle {
  hasAction = false;
  #deadlocks;

  /**
   * @param {Drawing} drawing
   * @param {Rules} rules
   */
  constructor({ rows, legend }, rules) {
    this.board = readBoard(rows, legend);
    this.rules = rules;
    this.start = this.board.start;
    this.#deadlocks = new DeadlockCheck(this.board, rules);
  }

  learn() {
    return null;
  }

  lookAhead() {}

  /**
   * @param {Position} from
   * @param {string} key
   */
  step(from, key) {
    return step(this.board, this.rules, from, key);
  }

  /** @param {Position} position */
  isWon(position) {
    return isWon(this.board, position);
  }

  get deadCells() {
    return this.#deadlocks.deadCells;
  }

  /** @param {Position} position */
  stuck(position) {
    const stuck = this.#deadlocks.stuck(position);
    return stuck && { advice: `Deadlock: ${stuckWords(stuck)}.`, pieces: stuck.map(({ crate }) => crate) };
  }

  /**
   * A step to a neighbour, or else a shortest walk. It crosses fragile floor only if it must.
   * @param {Position} position
   * @param {Cell} cell
   */
  wayTo(position, cell) {
    const direction = OFFSETS.indexOf(cell - position.player);
    if (!this.board.floor.has(cell)) return { keys: "" };
    if (direction >= 0) return { keys: WALKS[direction] };
    if (position.crates.includes(cell)) return { keys: "", advice: "To push a crate, walk next to it first." };
    const isFirm = (/** @type {Cell} */ each) => floorAt(this.board, position, each).kind !== "fragile";
    const walk = this.walksFrom(position, isFirm).get(cell) ?? this.walksFrom(position).get(cell);
    return walk ? { keys: walk.keys } : { keys: "", advice: "Walking alone doesn't lead there." };
  }

  /**
   * A shortest walk to each cell where the player can stop without moving a crate, nearest first.
   * @param {Position} from
   * @param {(cell: Cell) => boolean} mayCross
   */
  walksFrom(from, mayCross = () => true) {
    const reached = new Map([[from.player, { position: from, keys: "" }]]);
    for (const { position, keys } of reached.values()) {
      if (keys && !mayCross(position.player)) continue;
      for (const walk of WALKS) {
        const next = this.step(position, walk);
        if (next?.move === walk && !reached.has(next.to.player)) {
          reached.set(next.to.player, { position: next.to, keys: keys + walk });
        }
      }
    }
    return reached;
  }

  view() {
    const view = new SokobanView();
    view.drawBoard(this.board);
    return view;
  }
}

/** @param {StuckCrate[]} stuck */
function stuckWords(stuck) {
  if (stuck.length === 0) return "too few crates are left for the goals";
  return stuck.length === 1 ? `a crate ${DEADLOCKS[stuck[0].reason]}` : `${stuck.length} crates are stuck`;
}
