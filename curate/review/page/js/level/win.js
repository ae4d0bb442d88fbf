/** @import { Level } from "../app/api.js" */
import { BOUNDS_SECONDS, changeLevel } from "../app/api.js";
import { save } from "../app/saves.js";
import { nameOf, state } from "../app/state.js";
import { scoreOf } from "../play/cells.js";
import { toast } from "../ui/notices.js";

/** @type {Map<string, string>} the shortest win by each level's stamp, so that no longer one replaces a waiting save */
const shortest = new Map();

/**
 * Saves a person's win on a stored level that has no par, unless a shorter one is known.
 * @param {Level} level
 * @param {string} moves
 */
export function keepWin(level, moves) {
  const { id, stamp, par, best = Infinity } = level;
  const score = scoreOf(moves, state.rules);
  if (par !== null || score >= best) return;
  const earlier = shortest.get(stamp);
  const solution = earlier && scoreOf(earlier, state.rules) <= score ? earlier : moves;
  shortest.set(stamp, solution);
  save({
    id,
    kind: "win",
    what: `your solution of ${nameOf(level)}`,
    resends: true,
    send: () => changeLevel(id, { stamp }, { solution }, BOUNDS_SECONDS),
    canOverwrite: () => false,
    saved: () => toast(`Your win is saved, as proof that ${nameOf(level)} can be won`),
  });
}
