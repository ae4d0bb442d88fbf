/** @import { Drawing, Hint, Rules } from "./api.js" */
import * as api from "./api.js";
import { scoreOf } from "../play/game.js";

/**
 * The searches that play asks for.
 * @param {Drawing & {solution?: string}} level
 * @param {Rules} rules
 */
export function solverFor({ rows, legend, solution }, rules) {
  /**
   * Where par is out of reach, a hint is slow, and the next might lead another way. So hints keep to the win that the
   * last one found, from the start of the level, for as long as the play does.
   */
  let plan = "";
  /** @type {(moves: string, signal: AbortSignal) => Promise<Hint>} */
  const hint = async (moves, signal) => {
    const rest = plan.startsWith(moves) ? plan.slice(moves.length) : "";
    if (rest) return { status: "solvable", steps: null, move: rest[0], best: scoreOf(rest, rules) };
    const advice = await api.hint({ rows, legend, rules, moves, solution: plan || solution }, signal);
    if (advice.status === "solvable" && advice.solution) plan = moves + advice.solution;
    return advice;
  };
  return { hint };
}
