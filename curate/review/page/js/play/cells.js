// Cells, directions and the letters of moves, which all games share.

/** @typedef {number} Cell x and y in one number, so that cells compare and fit in sets */

export const NOWHERE = -1;
const STRIDE = 4096;

/** A direction is an index into each of these. */
export const OFFSETS = [-1, -STRIDE, 1, STRIDE];
export const WAYS = ["left", "up", "right", "down"];
export const WALKS = "lurd";
export const PUSHES = "LURD";
export const PULLS = "WNES";

export const ACTION = "x";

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

/**
 * Gives -1 for an action.
 * @param {string} move
 */
export function directionOf(move) {
  return (WALKS + PUSHES + PULLS).indexOf(move) % 4;
}

/**
 * The direction that comes nearest to a line.
 * @param {number} across
 * @param {number} down
 */
export function directionAlong(across, down) {
  if (Math.abs(across) > Math.abs(down)) return across < 0 ? 0 : 2;
  return down < 0 ? 1 : 3;
}

/** @param {string} move */
export function isPushOrPull(move) {
  return (PUSHES + PULLS).includes(move);
}

/**
 * Counts moves as par does.
 * @param {string} moves
 * @param {import("../app/api.js").Rules} rules
 */
export function scoreOf(moves, rules) {
  return rules.metric === "pushes" ? [...moves].filter(isPushOrPull).length : moves.length;
}
