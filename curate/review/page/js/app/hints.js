/** @import { Drawing, Hint, Rules } from "./api.js" */
import * as api from "./api.js";
import { scoreOf } from "../play/cells.js";

/**
 * Gives a function that finds the hint after some moves.
 * @param {Drawing & {solution?: string}} level
 * @param {Rules} rules
 * @returns {(moves: string, signal: AbortSignal) => Promise<Hint>}
 */
export function hintsFor({ rows, legend, solution }, rules) {
  // Where par is out of reach, a hint is slow, and the next might lead another way. So hints keep to the win that the
  // last one found, for as long as the play does.
  let plan = "";
  return async (moves, signal) => {
    const rest = plan.startsWith(moves) ? plan.slice(moves.length) : "";
    if (rest) return { status: "solvable", steps: null, move: rest[0], best: scoreOf(rest, rules) };
    const advice = await api.hint({ rows, legend, rules, moves, solution: plan || solution }, signal);
    if (advice.status === "solvable" && advice.solution) plan = moves + advice.solution;
    return advice;
  };
}
