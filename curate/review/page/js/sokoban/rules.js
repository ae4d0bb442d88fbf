// Sokoban's rules, as level.Rules.Steps has them in Go. An exported page has no server, so it needs its own copy.
// Browser tests compare the two on testdata/conformance.json, and on random boards.

/** @import { Rules } from "../app/api.js" */
/** @import { Floor, Legend, Tile } from "./tiles.js" */
/** @import { Cell } from "../play/cells.js" */
import { cellAt, directionOf, NOWHERE, OFFSETS, placeOf, PULLS, PUSHES, WALKS, WAYS } from "../play/cells.js";
import { tileOf } from "./tiles.js";

/**
 * @typedef {object} Position
 * @property {Cell} player
 * @property {Cell[]} crates A crate keeps its index as it moves. One that has fallen is NOWHERE.
 * @property {Map<number, Cell>} fallen where each of those fell, by its index
 * @property {Map<Cell, Floor>} altered the holes that are filled, and the fragile floor that has broken
 */
/**
 * @typedef {object} Board It need not be a level: the editor draws unfinished ones.
 * @property {number} width
 * @property {number} height
 * @property {Set<Cell>} walls
 * @property {Set<Cell>} floor every cell that the walls enclose with the player
 * @property {Map<Cell, string>} goals each with its colour, or ""
 * @property {Map<Cell, Floor>} special every floor but walls, goals and plain floor
 * @property {string[]} colors of the crates, by index
 * @property {Position} start
 */

/** The most rows or columns of a level, and the editor's margin on both sides. */
export const MAX_SIDE = 128 + 2;

const WALL = { kind: "wall", label: "" };
const PLAIN = { kind: "floor", label: "" };
const HOLE = { kind: "hole", label: "" };

/**
 * @param {string[]} rows
 * @param {Legend | null} [legend]
 * @returns {Board}
 */
export function readBoard(rows, legend) {
  const symbols = rows.slice(0, MAX_SIDE).map((row) => [...row]);
  const height = symbols.length;
  const width = Math.min(Math.max(0, ...symbols.map((row) => row.length)), MAX_SIDE);
  const tiles = symbols.flatMap((row, y) =>
    Array.from({ length: width }, (_, x) => ({ cell: cellAt([x, y]), ...tileOf(row[x] ?? " ", legend ?? {}) })),
  );
  const find = (/** @type {(tile: Tile) => boolean} */ matches) => tiles.filter(matches).map(({ cell }) => cell);
  const [player = NOWHERE] = find(({ piece }) => piece === "player");
  const open = new Set(find(({ floor }) => floor.kind !== "wall"));
  const crates = tiles.filter(({ piece }) => piece === "crate");
  const special = tiles.filter(({ floor }) => !["wall", "floor", "goal"].includes(floor.kind));
  return {
    width,
    height,
    walls: new Set(find(({ floor }) => floor.kind === "wall")),
    floor: player === NOWHERE ? enclosed(open, width, height) : flood([player], open),
    goals: new Map(tiles.filter(({ floor }) => floor.kind === "goal").map(({ cell, floor }) => [cell, floor.label])),
    special: new Map(special.map(({ cell, floor }) => [cell, floor])),
    colors: crates.map(({ color }) => color),
    start: { player, crates: crates.map(({ cell }) => cell), fallen: new Map(), altered: new Map() },
  };
}

/**
 * @param {Set<Cell>} open
 * @param {number} width
 * @param {number} height
 */
function enclosed(open, width, height) {
  const edge = [...open].filter((cell) => placeOf(cell).some((n, axis) => n === 0 || n === [width, height][axis] - 1));
  const outside = flood(edge, open);
  return new Set([...open].filter((cell) => !outside.has(cell)));
}

/**
 * @param {Cell[]} sources
 * @param {Set<Cell>} open
 */
function flood(sources, open) {
  const reached = new Set(sources);
  for (const cell of reached) {
    for (const offset of OFFSETS) {
      if (open.has(cell + offset)) reached.add(cell + offset);
    }
  }
  return reached;
}

/**
 * What lies on a cell now. A goal counts as plain floor, and whatever is out of the player's area as wall.
 * @param {Board} board
 * @param {Position} position
 * @param {Cell} cell
 * @returns {Floor}
 */
export function floorAt(board, { altered }, cell) {
  return board.floor.has(cell) ? (altered.get(cell) ?? board.special.get(cell) ?? PLAIN) : WALL;
}

/**
 * Whether a floor lets a piece in. A door does, if it is open.
 * @param {Floor} floor
 * @param {"player" | "crate"} piece
 * @param {number} direction
 */
export function admits({ kind, label }, piece, direction) {
  if (kind === "hole" || kind === "pit") return piece === "crate";
  if (kind === "gate" && piece === "crate") return false;
  if (kind === "arrow" || kind === "gate") return label === WAYS[direction];
  return kind !== "wall";
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {Floor} floor
 */
export function isShut(board, { crates }, floor) {
  if (floor.kind !== "door") return false;
  return [...board.special].some(
    ([cell, { kind, label }]) => kind === "plate" && label === floor.label && !crates.includes(cell),
  );
}

/** One move in the making. Doors are judged by the position before it, and all else by the position so far. */
class Move {
  #board;
  #from;
  #direction;

  /**
   * @param {Board} board
   * @param {Position} from
   * @param {number} direction
   */
  constructor(board, from, direction) {
    this.#board = board;
    this.#from = from;
    this.#direction = direction;
    this.offset = OFFSETS[direction];
    this.to = { ...from, crates: [...from.crates] };
  }

  /**
   * @param {"player" | "crate"} piece
   * @param {Cell} cell
   */
  lets(piece, cell) {
    const floor = floorAt(this.#board, this.to, cell);
    return admits(floor, piece, this.#direction) && !isShut(this.#board, this.#from, floor);
  }

  /**
   * @param {"player" | "crate"} piece
   * @param {Cell} cell
   */
  hasRoom(piece, cell) {
    return this.lets(piece, cell) && !this.to.crates.includes(cell);
  }

  /**
   * Pushes the row of crates that begins on a cell, and says whether it could.
   * @param {Cell} first
   * @param {Rules} rules
   */
  push(first, { chain, slide }) {
    const { crates } = this.to;
    const row = [];
    let landing = first;
    for (; crates.includes(landing); landing += this.offset) row.push(crates.indexOf(landing));
    if (row.length > (chain || 1) || !this.hasRoom("crate", landing)) return false;
    const kindAt = (/** @type {Cell} */ cell) => floorAt(this.#board, this.to, cell).kind;
    while ((slide || kindAt(landing) === "ice") && this.hasRoom("crate", landing + this.offset)) landing += this.offset;
    for (const crate of row) crates[crate] += this.offset;
    const front = row[row.length - 1];
    const falls = ["hole", "pit"].includes(kindAt(landing));
    crates[front] = falls ? NOWHERE : landing;
    if (falls) this.to.fallen = new Map(this.to.fallen).set(front, landing);
    if (kindAt(landing) === "hole") this.#alter(landing, PLAIN);
    return true;
  }

  /** Moves the player in, and on over any ice. */
  walk() {
    const { player } = this.#from;
    do this.to.player += this.offset;
    while (this.#isSlippery(this.to.player) && this.hasRoom("player", this.to.player + this.offset));
    if (floorAt(this.#board, this.#from, player).kind === "fragile") this.#alter(player, HOLE);
    return this.to;
  }

  /** @param {Cell} cell */
  #isSlippery(cell) {
    const { kind, label } = floorAt(this.#board, this.to, cell);
    return kind === "ice" && label !== "crates";
  }

  /**
   * @param {Cell} cell
   * @param {Floor} floor
   */
  #alter(cell, floor) {
    this.to.altered = new Map(this.to.altered).set(cell, floor);
  }
}

/**
 * Makes a move, if it is legal. The board decides whether a step walks or pushes, and the answer has the true letter.
 * @param {Board} board
 * @param {Rules} rules
 * @param {Position} from
 * @param {string} letter
 * @returns {{move: string, to: Position} | undefined}
 */
export function step(board, rules, from, letter) {
  const direction = directionOf(letter);
  const move = new Move(board, from, direction);
  const ahead = from.player + move.offset;
  if (direction < 0 || !move.lets("player", ahead)) return undefined;
  const pushes = from.crates.includes(ahead);
  if (PULLS.includes(letter)) {
    const behind = from.crates.indexOf(from.player - move.offset);
    if (!rules.pull || behind < 0 || pushes) return undefined;
    move.to.crates[behind] = from.player;
    return { move: letter, to: move.walk() };
  }
  if (pushes && !move.push(ahead, rules)) return undefined;
  return { move: (pushes ? PUSHES : WALKS)[direction], to: move.walk() };
}

/**
 * Whether a crate would cover a goal on a cell.
 * @param {Board} board
 * @param {number} crate its index
 * @param {Cell} cell
 */
export function covers({ goals, colors }, crate, cell) {
  return goals.get(cell) === "" || goals.get(cell) === colors[crate];
}

/**
 * @param {Board} board
 * @param {Position} position
 */
export function isWon(board, { crates }) {
  return board.goals.size > 0 && crates.filter((cell, i) => covers(board, i, cell)).length === board.goals.size;
}
