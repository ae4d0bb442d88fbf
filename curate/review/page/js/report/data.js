// What the server says of playtests, and how a view keeps it fresh.

/** @import { Legend, Place, Rules } from "../app/api.js" */
import { call } from "../app/api.js";
import { onChange } from "../app/state.js";
import { Latest } from "../ui/latest.js";

/**
 * @typedef {object} Figures as curate.PlaytestFigures has them
 * @property {number} testers
 * @property {number} solved
 * @property {number} gaveUp
 * @property {number} seconds
 * @property {number} moves
 * @property {number} restarts
 * @property {number} rating
 * @property {number} ratings
 * @property {number} comments
 * @property {number} earlier
 * @property {boolean} underPar
 */
/** @typedef {{won?: boolean, seconds: number, moves: string}} Attempt */
/**
 * @typedef {object} TestersPlay
 * @property {string} name
 * @property {boolean} earlier whether it is of another board, or of other rules, than the level has now
 * @property {boolean} tried whether the tester made a move, or chose to skip the level
 * @property {boolean} solved
 * @property {number} seconds
 * @property {number} restarts
 * @property {number} undos
 * @property {number} moves
 * @property {number} [rating]
 * @property {string} [comment]
 * @property {Attempt[]} attempts
 * @property {string[]} rows
 * @property {Legend} [legend]
 * @property {Rules} rules
 */
/**
 * @typedef {object} Loss a move that lost the level
 * @property {string} moves one way to it, which ends with it
 * @property {string[]} lines every such way that a tester took
 * @property {Place} from
 * @property {number} testers
 * @property {string[]} names
 * @property {number} attempts
 */
/**
 * @typedef {object} Step one level of a pack
 * @property {string} id
 * @property {string} [title]
 * @property {number} place
 * @property {number | null} par
 * @property {number | null} difficulty
 * @property {Figures} figures
 * @property {boolean} spike
 * @property {string[]} gaveUp
 * @property {string[]} quit those who gave up here, and played no later level
 */

/**
 * Asks now and whenever the file changes, and shows each answer that differs from the last.
 * @template Answer
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(answer: Answer) => void} show
 * @param {(message: string) => void} failed
 */
export function watch(path, signal, show, failed) {
  let shown = "";
  const asking = new Latest(signal, (message) => shown || failed(message)); // the page has a banner for an outage
  onChange(signal, () =>
    asking.run(async (until) => {
      const answer = await call("GET", path, undefined, until);
      if (JSON.stringify(answer) === shown) return;
      shown = JSON.stringify(answer);
      show(answer);
    }),
  );
}

/**
 * Gives "0:42" or "12:05".
 * @param {number} seconds
 */
export function duration(seconds) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
