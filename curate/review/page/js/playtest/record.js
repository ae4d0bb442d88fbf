// What a tester has done. Every change is read from storage and written back, so two tabs add to one record.

/** @import { PackLevel } from "./pack.js" */
import { scoreOf } from "../play/cells.js";
import { logBetween, standing } from "../play/log.js";
import { pack } from "./pack.js";
import { recall, remember } from "./storage.js";

/** @typedef {{moves: string, seconds: number, won?: boolean}} Attempt */
/** @typedef {{attempts: Attempt[], at: number, skipped?: boolean, rating?: number, comment?: string}} Kept */
/** @typedef {{id: string, name: string, namedAt: number}} Tester */

/** @returns {Tester} */
export function tester() {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
  const known = recall("tester") ?? { id, name: "", namedAt: 0 };
  remember("tester", known);
  return known;
}

/** @param {string} name */
export function nameTester(name) {
  const known = tester();
  if (name !== known.name) remember("tester", { ...known, name, namedAt: Date.now() });
}

/** The play of one board under the pack's rules. It carries over to a later page that has the same. */
export class LevelRecord {
  #key;

  /** @param {PackLevel} level */
  constructor({ id, rows, legend }) {
    this.#key = JSON.stringify([id, rows, legend, pack.rules]);
  }

  /** @returns {Kept} */
  get kept() {
    return recall(this.#key) ?? { attempts: [], at: 0 };
  }

  /** Time alone doesn't count: the page may just have been left open. */
  get isPlayed() {
    const { attempts, skipped, rating, comment } = this.kept;
    return Boolean(skipped || rating || comment || attempts.some(({ moves }) => moves));
  }

  /** The shortest win, as par counts it, or null. */
  get best() {
    const wins = this.kept.attempts.filter(({ won }) => won).map(({ moves }) => scoreOf(standing(moves), pack.rules));
    return wins.length > 0 ? Math.min(...wins) : null;
  }

  /** The moves of an attempt that is under way. */
  get unfinished() {
    const last = this.kept.attempts.at(-1);
    return last && !last.won ? standing(last.moves) : "";
  }

  /**
   * Logs whatever leads to the moves that now stand.
   * @param {string} made
   * @param {boolean} won
   */
  reach(made, won) {
    if (made === this.unfinished) return;
    this.#change((kept) => {
      const attempt = openAttempt(kept);
      attempt.moves += logBetween(standing(attempt.moves), made);
      attempt.won = won;
    });
  }

  restart() {
    if (this.unfinished) this.#change(({ attempts }) => attempts.push({ moves: "", seconds: 0 }));
  }

  /**
   * After a win, the clock waits for the next attempt's first move.
   * @param {number} seconds
   */
  spend(seconds) {
    if (!this.kept.attempts.at(-1)?.won) this.#change((kept) => (openAttempt(kept).seconds += seconds));
  }

  /** @param {Pick<Kept, "skipped" | "rating" | "comment">} remarks */
  remark(remarks) {
    this.#change((kept) => Object.assign(kept, remarks));
  }

  /** @param {(kept: Kept) => unknown} change */
  #change(change) {
    const { kept } = this;
    if (kept.attempts.length === 0) openAttempt(kept);
    change(kept);
    // Later results must have a later time, even if the clock is set back.
    remember(this.#key, { ...kept, at: Math.max(Date.now(), kept.at + 1) });
  }
}

/** @param {Kept} kept */
function openAttempt({ attempts }) {
  if (attempts.length === 0 || attempts[attempts.length - 1].won) attempts.push({ moves: "", seconds: 0 });
  return attempts[attempts.length - 1];
}
