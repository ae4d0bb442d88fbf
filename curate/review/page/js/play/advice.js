// What the page tells a player.

/** @import { Hint, Rules } from "../app/api.js" */
/** @import { StuckCrate } from "./deadlocks.js" */
/** @import { Game } from "./game.js" */
import { counted, figure, unit } from "../ui/words.js";
import { directionOf, movesCrate, PULLS } from "./rules.js";
import { WAYS } from "./tiles.js";

/** @typedef {{par: number | null, best?: number}} Target Where no par is proven, best is the shortest known win. */

const DEADLOCKS = {
  corner: "is stuck in a corner",
  "dead-cell": "can reach no goal from there",
  frozen: "is held fast by walls and crates",
};

/** @param {Rules} rules */
export function howToMove({ pull }) {
  return matchMedia("(pointer: coarse)").matches
    ? `Swipe to move, or tap a cell.${pull ? " The Pull button drags crates." : ""}`
    : `Move with the arrows or WASD, or click a cell.${pull ? " Shift pulls." : ""}`;
}

/**
 * @param {Hint} hint
 * @param {Game} game
 */
export function hintAdvice({ status, steps, best, move, undo, undoAtLeast }, { rules }) {
  if (move) {
    const way = `${PULLS.includes(move) ? "Pull" : movesCrate(move) ? "Push" : "Go"} ${WAYS[directionOf(move)]}.`;
    if (status === "solved") return `${way} The win is ${counted(steps ?? 0, unit(rules))} away.`;
    return best ? `${way} The win is at most ${counted(best, unit(rules))} away.` : way;
  }
  if (status === "over-budget") return "No hint: the search ran out of budget.";
  if (undo) return `This is lost. It could be won ${counted(undo, "move")} ago.`;
  if (undoAtLeast) return `This is lost, since ${counted(undoAtLeast, "move")} ago or more.`;
  return "This level can't be won.";
}

/** @param {StuckCrate[]} stuck */
export function stuckAdvice(stuck) {
  if (stuck.length === 0) return "Deadlock: too few crates are left for the goals.";
  return stuck.length === 1
    ? `Deadlock: a crate ${DEADLOCKS[stuck[0].reason]}.`
    : `Deadlock: ${stuck.length} crates are stuck.`;
}

/**
 * @param {Game} game
 * @param {Target} target
 */
export function winAdvice({ score, rules }, { par, best }) {
  const solved = `Solved in ${counted(score, unit(rules))}`;
  if (par === null && !best) return `${solved}.`;
  if (par === null) {
    return score < Number(best) ? `${solved}, a new best.` : `${solved}. The best known is ${figure(Number(best))}.`;
  }
  if (score < par) return `${solved}, so the file's par is out of date. Run cratemill recompute.`;
  return score === par ? `${solved}, which is par.` : `${solved}, ${score - par} over par.`;
}
