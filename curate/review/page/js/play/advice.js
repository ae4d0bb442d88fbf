// What the page tells a player.

/** @import { Hint, Rules } from "../app/api.js" */
/** @import { Playthrough, Puzzle } from "./playthrough.js" */
import { counted, figure, unit } from "../ui/words.js";
import { ACTION, directionOf, isPushOrPull, PULLS, WAYS } from "./cells.js";

/** @typedef {{par: number | null, best?: number}} Target Where no par is proven, best is the shortest known win. */

/** @param {Puzzle} puzzle */
export function howToMove({ rules: { pull }, hasAction }) {
  const sentences = matchMedia("(pointer: coarse)").matches
    ? ["Swipe to move, or tap a cell.", pull && "The Pull button drags crates.", hasAction && "Tap the player to act."]
    : ["Move with the arrows or WASD, or click a cell.", pull && "Shift pulls.", hasAction && "X is the action key."];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Such as "Push left".
 * @param {string} move
 */
export function moveWords(move) {
  if (move === ACTION) return "Press Action";
  const verb = PULLS.includes(move) ? "Pull" : isPushOrPull(move) ? "Push" : "Go";
  return `${verb} ${WAYS[directionOf(move)]}`;
}

/**
 * @param {Hint} hint
 * @param {Rules} rules
 */
export function hintAdvice({ status, steps, best, move, undo, undoAtLeast }, rules) {
  if (move) {
    const way = `${moveWords(move)}.`;
    if (status === "solved") return `${way} The win is ${counted(steps ?? 0, unit(rules))} away.`;
    return best ? `${way} The win is at most ${counted(best, unit(rules))} away.` : way;
  }
  if (status === "over-budget") return "No hint: the search ran out of budget.";
  if (undo) return `This is lost. It could be won ${counted(undo, "move")} ago.`;
  if (undoAtLeast) return `This is lost, since ${counted(undoAtLeast, "move")} ago or more.`;
  return "This level can't be won.";
}

/**
 * @param {Playthrough} play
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
