// Finds lost positions without a search, since a playtest has no solver at hand. It never flags a position that can be
// won, which a browser test checks. It assumes the best of every tile: a door may open, a hole may
// be filled, and a slide may stop anywhere.

/** @import { Rules } from "../app/api.js" */
/** @import { Cell } from "../play/cells.js" */
/** @import { Board, Position } from "./rules.js" */
import { NOWHERE, OFFSETS } from "../play/cells.js";
import { admits, covers, floorAt } from "./rules.js";

/** @typedef {{crate: number, reason: "corner" | "dead-cell" | "frozen"}} StuckCrate */

const DIRECTIONS = [0, 1, 2, 3];

export class DeadlockCheck {
  #board;
  #rules;
  /** @type {Map<string, Set<Cell>>} for each colour of crate, the cells from which one may still cover a goal */
  #live = new Map();

  /**
   * @param {Board} board
   * @param {Rules} rules
   */
  constructor(board, rules) {
    this.#board = board;
    this.#rules = rules;
    board.colors.forEach((color, crate) => {
      if (this.#live.has(color)) return;
      this.#live.set(color, this.#leadingTo([...board.goals.keys()].filter((goal) => covers(board, crate, goal))));
    });
  }

  /** The cells from which no crate can reach a goal. */
  get deadCells() {
    const live = [...this.#live.values()];
    return [...this.#board.floor].filter((cell) => this.#holdsCrate(cell) && !live.some((cells) => cells.has(cell)));
  }

  /**
   * Gives null unless the position is lost. The list is empty if the only trouble is that too many crates have fallen.
   * @param {Position} position
   * @returns {StuckCrate[] | null}
   */
  stuck({ crates }) {
    const { goals, colors } = this.#board;
    const left = [...crates.keys()].filter((crate) => crates[crate] !== NOWHERE);
    const frozen = this.#frozen(crates, left.length > goals.size);
    const stuck = left.flatMap((crate) => {
      const reason = this.#whyStuck(crate, crates[crate], frozen);
      return reason ? { crate, reason } : [];
    });
    // A goal without a colour takes any crate, so the first count is of them all.
    for (const color of new Set(["", ...goals.values()])) {
      const wanted = [...goals.values()].filter((each) => !color || each === color).length;
      const suits = (/** @type {number} */ crate) => !color || colors[crate] === color;
      const wasted = stuck.filter(({ crate }) => suits(crate));
      if (left.filter(suits).length - wasted.length < wanted) return wasted;
    }
    return null;
  }

  /**
   * @param {number} crate
   * @param {Cell} cell
   * @param {Map<Cell, number>} frozen
   * @returns {StuckCrate["reason"] | undefined}
   */
  #whyStuck(crate, cell, frozen) {
    if (covers(this.#board, crate, cell)) return undefined;
    if (this.#isLive(crate, cell)) return frozen.has(cell) ? "frozen" : undefined;
    const walled = OFFSETS.map((offset) => this.#board.walls.has(cell + offset));
    return (walled[0] || walled[2]) && (walled[1] || walled[3]) ? "corner" : "dead-cell";
  }

  /**
   * @param {number} crate
   * @param {Cell} cell
   */
  #isLive(crate, cell) {
    return Boolean(this.#live.get(this.#board.colors[crate])?.has(cell));
  }

  /** @param {Cell} cell */
  #floorAt(cell) {
    return floorAt(this.#board, this.#board.start, cell);
  }

  /** @param {Cell} cell */
  #holdsPlayer(cell) {
    return !["wall", "pit"].includes(this.#floorAt(cell).kind);
  }

  /** @param {Cell} cell */
  #holdsCrate(cell) {
    return this.#holdsPlayer(cell) && this.#floorAt(cell).kind !== "gate";
  }

  /**
   * Whether the floor would let a crate go one cell, and the player follow it.
   * @param {Cell} from
   * @param {number} direction
   */
  #passes(from, direction) {
    const here = this.#floorAt(from);
    const follows = here.kind === "hole" || admits(here, "player", direction);
    return follows && admits(this.#floorAt(from + OFFSETS[direction]), "crate", direction);
  }

  /**
   * A slide or a chain moves each crate through cells that single pushes would, so one backward flood serves all.
   * @param {Cell[]} goals
   */
  #leadingTo(goals) {
    const live = new Set(goals);
    for (const to of live) {
      for (const [direction, offset] of OFFSETS.entries()) {
        const from = to - offset;
        const hasStand = this.#holdsPlayer(from - offset) || (this.#rules.pull && this.#holdsPlayer(to + offset));
        if (hasStand && this.#passes(from, direction)) live.add(from);
      }
    }
    return live;
  }

  /**
   * Takes away each crate that could move, until none can. Of those left, none can be the first to move.
   * @param {Cell[]} crates
   * @param {boolean} hasSpare whether a crate may be given up, and so be moved to a dead cell
   */
  #frozen(crates, hasSpare) {
    const left = new Map(crates.map((cell, crate) => [cell, crate]));
    left.delete(NOWHERE);
    for (let before = Infinity; left.size < before;) {
      before = left.size;
      for (const [cell, crate] of left) {
        const landings = DIRECTIONS.flatMap((direction) => this.#landing(cell, direction, left) ?? []);
        // In a chain, the cell at the front is reached by another crate, but all crates are then alike.
        if (landings.some((landing) => hasSpare || this.#isLive(crate, landing))) left.delete(cell);
      }
    }
    return left;
  }

  /**
   * The free cell that moving a crate would fill first, if the player could get to any free cell and so move it.
   * @param {Cell} cell
   * @param {number} direction
   * @param {Map<Cell, number>} crates
   */
  #landing(cell, direction, crates) {
    const offset = OFFSETS[direction];
    let [back, front] = [cell - offset, cell + offset];
    while (crates.has(back)) back -= offset;
    while (crates.has(front)) front += offset;
    const pushes = this.#holdsPlayer(back) && (front - back) / offset - 1 <= (this.#rules.chain || 1);
    const beyond = front + offset;
    const pulls = this.#rules.pull && front === cell + offset && this.#holdsPlayer(beyond) && !crates.has(beyond);
    return (pushes || pulls) && this.#passes(front - offset, direction) ? front : undefined;
  }
}
