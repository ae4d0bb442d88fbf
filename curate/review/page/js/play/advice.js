// What the page tells a player.

/** @import { Hint, StuckCrate } from "../app/api.js" */
/** @import { Game } from "./game.js" */
import { directionOf, movesCrate, PULLS } from "./rules.js";
import { counted, unit } from "../ui/words.js";

const WAYS = ["left", "up", "right", "down"];
const DEADLOCKS = {
  corner: "is stuck in a corner",
  "dead-cell": "can reach no goal from there",
  frozen: "is held fast by walls and crates",
};

/**
 * @param {Hint} hint
 * @param {Game} game
 */
export function hintAdvice({ status, steps, move, undo, undoAtLeast }, { rules }) {
  if (move) {
    const verb = PULLS.includes(move) ? "Pull" : movesCrate(move) ? "Push" : "Go";
    return `${verb} ${WAYS[directionOf(move)]}. The win is ${counted(steps ?? 0, unit(rules))} away.`;
  }
  if (status === "over-budget") return "No hint: the search ran out of budget.";
  if (undo) return `This is lost. It could be won ${counted(undo, "move")} ago.`;
  if (undoAtLeast) return `This is lost, since ${counted(undoAtLeast, "move")} ago or more.`;
  return "This level can't be won.";
}

/** @param {StuckCrate[]} stuck */
export function stuckAdvice(stuck) {
  return stuck.length === 1
    ? `Deadlock: a crate ${DEADLOCKS[stuck[0].reason]}.`
    : `Deadlock: ${stuck.length} crates are stuck.`;
}

/**
 * @param {Game} game
 * @param {number | null} par
 */
export function winAdvice({ score, rules }, par) {
  const solved = `Solved in ${counted(score, unit(rules))}`;
  if (par === null) return `${solved}.`;
  if (score < par) return `${solved}, so the file's par is out of date. Run cratemill recompute.`;
  return score === par ? `${solved}, which is par.` : `${solved}, ${score - par} over par.`;
}
