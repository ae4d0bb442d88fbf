// A log of play has the letters of a solution, and a "z" for each move taken back.

export const UNDO = "z";

/**
 * The moves that were never taken back.
 * @param {string} log
 */
export function standing(log) {
  const made = [];
  for (const letter of log) {
    if (letter === UNDO) made.pop();
    else made.push(letter);
  }
  return made.join("");
}

/**
 * The shortest log that turns some standing moves into others.
 * @param {string} from
 * @param {string} to
 */
export function logBetween(from, to) {
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return UNDO.repeat(from.length - shared) + to.slice(shared);
}
