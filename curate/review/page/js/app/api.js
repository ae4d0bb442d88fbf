// The server's routes and the shapes of their JSON.

import { fetchWithPass } from "./token.js";

/** @typedef {"pending" | "accepted" | "rejected"} Status */
/**
 * @typedef {object} Rules
 * @property {"moves" | "pushes"} metric
 * @property {number} [chain]
 * @property {boolean} [pull]
 * @property {boolean} [slide]
 * @property {boolean} [spareCrates]
 */
/** @typedef {[number, number]} Place */
/** @typedef {Record<string, string>} Legend */
/** @typedef {{rows: string[], legend?: Legend}} Drawing */
/**
 * @typedef {object} Measures
 * @property {number} [difficulty]
 * @property {string} [tier]
 * @property {number} [changes]
 * @property {number} [weave]
 * @property {number} [openings]
 * @property {number} [dead_pct]
 * @property {string[]} [motifs]
 * @property {{name: string, line: number, text: string}[]} [needs] those of a game's own rules that the motifs name
 */
/**
 * @typedef {object} Proof
 * @property {string[]} rows
 * @property {Legend} [legend]
 * @property {number | null} par
 * @property {string} [solution]
 * @property {"unsolvable" | "over-budget" | "invalid"} [unproven] why there is no par
 * @property {number} [best] the length of the solution, where there is no par
 * @property {number} [atLeast] a proven lower bound, where there is no par
 * @property {Measures} [measures]
 * @property {string} [error] why the rows are no level
 * @property {Place} [fault] the cell to blame for that
 * @property {string} [holder] the id of the level that has or had this board
 */
/**
 * @typedef {object} Stored
 * @property {string} id
 * @property {string} [title]
 * @property {string} [note]
 * @property {Status} status
 * @property {string} [author]
 * @property {number} [world]
 * @property {boolean} [changed] since it was accepted
 * @property {string} stamp differs whenever the board, the par or the rules do
 * @property {string[][]} [earlier] the rows that edits replaced, oldest first
 * @property {Legend[]} [earlierLegends]
 * @property {number} [testers]
 * @property {string} [played] what the playtests come to, in words
 * @property {string[]} [reasons] for its rank
 */
/** @typedef {Stored & Proof} Level */
/** @typedef {"title" | "author" | "note" | "status" | "changed" | "stamp" | "solution"} FieldName */
/** @typedef {Partial<Drawing & Pick<Level, FieldName>>} Fields */
/** @typedef {{name: string, player?: boolean, sprite: string[][]}} GameObject A pixel is a colour, or empty. */
/**
 * @typedef {object} OwnGame the rules of a game that isn't Sokoban, as far as the page needs them
 * @property {string} name
 * @property {string} stamp differs whenever its source does
 * @property {string} keys
 * @property {GameObject[]} objects lowest first
 * @property {{char: string, objects: string[]}[]} symbols
 */
/**
 * @typedef {object} Turn the effect of one key
 * @property {number} from 0 for the position that was asked about, and n for the one after the answer's nth turn
 * @property {string} key
 * @property {string} letter stands for it in a solution
 * @property {{x: number, y: number, objects: string[]}[]} changes
 * @property {boolean} [won]
 * @property {boolean} [idle] whether the key did nothing
 * @property {boolean} [endless]
 */
/**
 * @typedef {object} Overview what every view knows of the file
 * @property {string} file
 * @property {string} collection tells this file from any other of the same name
 * @property {string} version
 * @property {OwnGame | null} game
 * @property {Rules} rules
 * @property {number} traceBudget
 * @property {boolean} bounds whether the server settles for a solution where par is out of reach
 * @property {Record<Status, number>} counts
 * @property {{name: string, label: string, description: string}[]} motifs
 */
/**
 * @typedef {object} Listing one page of the levels that match a filter
 * @property {Level[]} levels
 * @property {number} total
 * @property {number} page
 * @property {number} pages
 * @property {number} first the number of the page's first level, from 1
 * @property {Record<string, number>} facets how many levels each other status or tier would give
 * @property {number[]} worlds
 * @property {string[]} orders
 * @property {string} orderNote what the order rests on, or why it can't be had
 * @property {boolean} missing whether there is no file
 * @property {{generate: string, export?: string, trace?: string}} commands
 */
/**
 * @typedef {object} Standing where a level stands among those that match a filter
 * @property {number} number from 1, or 0 if the level doesn't match
 * @property {number} total
 * @property {number} page
 * @property {boolean} last whether none follows, so that the next is the first
 * @property {string} [next]
 * @property {string} [previous]
 * @property {string[]} reasons for its rank
 */
/** @typedef {{level: Level, rules: Rules}} LevelAnswer */
/**
 * @typedef {object} Hint
 * @property {string} status
 * @property {number | null} steps
 * @property {string} [move]
 * @property {string} [solution] a win from here, where the least steps are unknown
 * @property {number} [best] its length
 * @property {number} [undo]
 * @property {number} [undoAtLeast]
 */
/** @typedef {Drawing & {rules: Rules}} Board a drawing, and the rules to play it by */
/** @typedef {Board & {moves?: string}} Question */
/** @typedef {Question & {algorithm?: string, prune?: boolean, budget?: number, to?: Place}} Search */

/** The server waits 10 seconds for the file's lock, and so has time to name that cause. */
const SAVE_SECONDS = 15;
/** A save that waits for the searches behind a bound needs longer. */
export const BOUNDS_SECONDS = 90;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    /** Whether someone else changed the level first. */
    this.conflict = status === 409;
    /** Whether the request is to blame, so that another may well succeed. */
    this.ours = status < 500 && status !== 401;
  }
}

export const NO_ANSWER = "the server doesn't answer. Is cratemill review still running?";

/** Sends "silent" whenever a request finds no server. */
export const server = new EventTarget();

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function call(method, path, body, signal) {
  const request = { method, signal, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  /** @returns {never} */
  const silence = () => {
    if (signal?.reason?.name === "TimeoutError") throw new Error("the server took too long to answer");
    if (signal?.aborted) throw signal.reason;
    server.dispatchEvent(new Event("silent"));
    throw new Error(NO_ANSWER);
  };
  const response = await fetchWithPass(`api/${path}`, request).catch(silence);
  const text = await response.text().catch(silence);
  if (signal?.aborted) silence();
  if (!response.ok) throw new Refusal(text.trim(), response.status);
  return JSON.parse(text);
}

const saveLimit = (seconds = SAVE_SECONDS) => AbortSignal.timeout(seconds * 1000);

/** @param {string} id */
export const levelPath = (id) => `levels/${encodeURIComponent(id)}`;

/** @type {(id: string) => Promise<LevelAnswer>} */
export const fetchLevel = (id) => call("GET", levelPath(id), undefined, saveLimit());

/**
 * Sets fields, unless the level is no longer as it was.
 * @type {(id: string, was: Fields, set: Fields, seconds?: number) => Promise<LevelAnswer>}
 */
export const changeLevel = (id, was, set, seconds) => call("PATCH", levelPath(id), { was, set }, saveLimit(seconds));

/** @type {(level: Fields, seconds?: number) => Promise<LevelAnswer>} */
export const addLevel = (level, seconds) => call("POST", "levels", level, saveLimit(seconds));

/** @typedef {Drawing & {title?: string, author?: string, solution?: string, count: number}} Parsed */
/** @type {(text: string, legend: Legend, signal?: AbortSignal) => Promise<Parsed>} */
export const parse = (text, legend, signal = saveLimit()) => call("POST", "parse", { text, legend }, signal);

/** @type {(board: Board & {solution?: string}, signal: AbortSignal) => Promise<Proof>} */
export const analyze = (board, signal) => call("POST", "analyze", board, signal);

/** @type {(question: Board & {seed: number}, signal: AbortSignal) => Promise<{variations: Proof[]}>} */
export const variations = (question, signal) => call("POST", "variations", question, signal);

/** @type {typeof variations} */
export const fillings = (question, signal) => call("POST", "fillings", question, signal);

/** @type {(search: Search, signal: AbortSignal) => Promise<import("../lab/trace.js").Trace>} */
export const trace = (search, signal) => call("POST", "trace", search, signal);

/** @type {(question: Question & {solution?: string}, signal: AbortSignal) => Promise<Hint>} */
export const hint = (question, signal) => call("POST", "hint", question, signal);

/**
 * Tells what some keys do after some moves, and what any key would do after that.
 * @type {(question: Drawing & {game: string, moves: string, keys: string}) => Promise<{start?: Turn, turns: Turn[]}>}
 */
export const turns = (question) => call("POST", "turns", question, saveLimit());
