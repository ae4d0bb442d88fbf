// The page steps by itself, so that a key never waits for the server. This is the twin of level.Rules.Steps, and a
// browser test holds it to testdata/conformance.json. Every search, deadlock check and proof is the server's.

/** @import { Rules } from "../app/api.js" */

/** @typedef {number} Cell x and y in one number, so that cells compare and fit in sets */
/** @typedef {{player: Cell, crates: Cell[]}} Position A crate keeps its index as it moves. */
/**
 * @typedef {object} Board It need not be a level: the editor draws unfinished ones.
 * @property {number} width
 * @property {number} height
 * @property {Set<Cell>} walls
 * @property {Set<Cell>} goals
 * @property {Set<Cell>} floor
 * @property {Position} start
 */

/** The most rows or columns of a level, and the editor's margin on both sides. */
export const MAX_SIDE = 128 + 2;
export const NOWHERE = -1;

const STRIDE = 256;
/** Left, up, right and down: a direction is an index into this, and into each row of letters. */
export const OFFSETS = [-1, -STRIDE, 1, STRIDE];
export const WALKS = "lurd";
export const PULLS = "WNES";
const PUSHES = "LURD";

/** @param {readonly number[]} xy */
export function cellAt([x, y]) {
  return y * STRIDE + x;
}

/**
 * @param {Cell} cell
 * @returns {[number, number]}
 */
export function placeOf(cell) {
  return [cell % STRIDE, Math.floor(cell / STRIDE)];
}

/** @param {string} move */
export function directionOf(move) {
  return (WALKS + PUSHES + PULLS).indexOf(move) % 4;
}

/** @param {string} move */
export function movesCrate(move) {
  return !WALKS.includes(move);
}

/**
 * @param {string[]} rows in XSB
 * @returns {Board}
 */
export function readBoard(rows) {
  const height = Math.min(rows.length, MAX_SIDE);
  const width = Math.min(Math.max(0, ...rows.slice(0, height).map((row) => row.length)), MAX_SIDE);
  /** @param {(tile: string, x: number, y: number) => boolean} matches */
  const find = (matches) =>
    rows.slice(0, height).flatMap((row, y) =>
      row
        .padEnd(width)
        .slice(0, width)
        .split("")
        .flatMap((tile, x) => (matches(tile, x, y) ? cellAt([x, y]) : [])),
    );
  const open = new Set(find((tile) => tile !== "#"));
  const [player = NOWHERE] = find((tile) => "@+".includes(tile));
  let floor = flood([player], open);
  if (player === NOWHERE) {
    const outside = flood(
      find((_, x, y) => x === 0 || y === 0 || x === width - 1 || y === height - 1),
      open,
    );
    floor = new Set([...open].filter((cell) => !outside.has(cell)));
  }
  const walls = new Set(find((tile) => tile === "#"));
  const goals = new Set(find((tile) => ".*+".includes(tile)));
  return { width, height, walls, goals, floor, start: { player, crates: find((tile) => "$*".includes(tile)) } };
}

/**
 * @param {Cell[]} sources
 * @param {Set<Cell>} open
 */
function flood(sources, open) {
  const reached = new Set(sources.filter((cell) => open.has(cell)));
  for (const cell of reached) {
    for (const offset of OFFSETS) {
      if (open.has(cell + offset)) reached.add(cell + offset);
    }
  }
  return reached;
}

/**
 * Makes a move, if it is legal. The board decides whether a step walks or pushes, and the answer has the true letter.
 * @param {Board} board
 * @param {Rules} rules
 * @param {Position} from
 * @param {string} move
 * @returns {{move: string, to: Position} | undefined}
 */
export function step(board, rules, { player, crates }, move) {
  const direction = directionOf(move);
  const offset = OFFSETS[direction];
  const ahead = player + offset;
  /** @param {Cell} cell */
  const isFree = (cell) => board.floor.has(cell) && !crates.includes(cell);

  if (PULLS.includes(move)) {
    const behind = crates.indexOf(player - offset);
    if (!rules.pull || behind < 0 || !isFree(ahead)) return undefined;
    return { move, to: { player: ahead, crates: crates.with(behind, player) } };
  }
  if (isFree(ahead)) return { move: WALKS[direction], to: { player: ahead, crates } };

  const moved = [...crates];
  let landing = ahead;
  let row = 0;
  for (; crates.includes(landing); landing += offset, row++) moved[crates.indexOf(landing)] += offset;
  if (row > (rules.chain ?? 1) || !isFree(landing)) return undefined;
  const front = crates.indexOf(landing - offset);
  while (rules.slide && isFree(moved[front] + offset)) moved[front] += offset;
  return { move: PUSHES[direction], to: { player: ahead, crates: moved } };
}

/**
 * @param {Board} board
 * @param {Position} position
 */
export function isWon(board, { crates }) {
  return crates.length > 0 && crates.length === board.goals.size && crates.every((crate) => board.goals.has(crate));
}
