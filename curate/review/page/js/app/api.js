// The server's routes and the shapes of their JSON.

/** @typedef {"pending" | "accepted" | "rejected"} Status */
/** @typedef {{metric: "moves" | "pushes", chain?: number, pull?: boolean, slide?: boolean}} Rules */
/** @typedef {[number, number]} Place */
/**
 * @typedef {object} Measures
 * @property {number} [difficulty]
 * @property {string} [tier]
 * @property {number} [changes]
 * @property {number} [weave]
 * @property {number} [openings]
 * @property {number} [dead_pct]
 */
/**
 * @typedef {object} Proof
 * @property {string[]} rows
 * @property {number | null} par
 * @property {string} [solution]
 * @property {"unsolvable" | "over-budget" | "invalid"} [unproven] why there is no par
 * @property {Measures} measures
 * @property {string} [error] why the rows are no level
 * @property {Place} [fault] the cell to blame for that
 */
/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {string} note
 * @property {Status} status
 * @property {string} [author]
 * @property {boolean} changed since it was accepted
 * @property {string[]} [reasons] for its rank
 */
/** @typedef {Entry & Proof} Level */
/** @typedef {Partial<Pick<Level, "rows" | "title" | "note" | "status" | "changed">>} Fields */
/** @typedef {{file: string, rules: Rules, traceBudget: number, version: string, levels: Level[]}} Queue */
/** @typedef {{level: Level, rules: Rules}} LevelAnswer */
/** @typedef {{status: string, steps: number | null, move?: string, undo?: number, undoAtLeast?: number}} Hint */
/** @typedef {{cell: Place, reason: "corner" | "dead-cell" | "frozen"}} StuckCrate */
/** @typedef {{rows: string[], rules: Rules}} Puzzle */
/** @typedef {Puzzle & {moves?: string}} Question */
/** @typedef {Question & {algorithm?: string, prune?: boolean, budget?: number, to?: Place}} Search */

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {boolean} conflict whether someone else changed the level first
   */
  constructor(message, conflict) {
    super(message);
    this.conflict = conflict;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function call(method, path, body, signal) {
  const request = { method, signal, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, request).catch((error) => {
    throw signal?.aborted ? error : new Error("the server doesn't answer. Is cratemill review still running?");
  });
  if (!response.ok) throw new Refusal((await response.text()).trim(), response.status === 409);
  const answer = await response.json();
  signal?.throwIfAborted();
  return answer;
}

/**
 * Gives null if the file is still at the known version.
 * @type {(known: string) => Promise<Queue | null>}
 */
export const fetchQueue = (known) => call("GET", `queue?known=${encodeURIComponent(known)}`);

/** @type {(id: string) => Promise<LevelAnswer>} */
export const fetchLevel = (id) => call("GET", `levels/${encodeURIComponent(id)}`);

/**
 * Sets fields, unless the level is no longer as it was.
 * @type {(id: string, was: Fields, set: Fields) => Promise<LevelAnswer>}
 */
export const changeLevel = (id, was, set) => call("PATCH", `levels/${encodeURIComponent(id)}`, { was, set });

/** @type {(rows: string[]) => Promise<LevelAnswer>} */
export const addLevel = (rows) => call("POST", "levels", { rows });

/** @type {(text: string, signal: AbortSignal) => Promise<{rows: string[], count: number}>} */
export const parse = (text, signal) => call("POST", "parse", { text }, signal);

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<Proof>} */
export const analyze = (puzzle, signal) => call("POST", "analyze", puzzle, signal);

/** @type {(question: Puzzle & {seed: number}, signal: AbortSignal) => Promise<{variations: Proof[]}>} */
export const variations = (question, signal) => call("POST", "variations", question, signal);

/** @type {(question: Question, signal: AbortSignal) => Promise<Hint>} */
export const hint = (question, signal) => call("POST", "hint", question, signal);

/** @type {(question: Question, signal: AbortSignal) => Promise<{stuck?: StuckCrate[], deadCells?: Place[]}>} */
export const deadlocks = (question, signal) => call("POST", "deadlocks", question, signal);

/** @type {(search: Search, signal: AbortSignal) => Promise<import("../lab/trace.js").Trace>} */
export const trace = (search, signal) => call("POST", "trace", search, signal);
