// The JSON of `cratemill trace`, which is all that the lab knows of a search.

/** @import { Legend, Place, Rules } from "../app/api.js" */
import { puzzleOf } from "../app/game.js";
import { state } from "../app/state.js";
import { Playthrough } from "../play/playthrough.js";
import { SokobanPuzzle } from "../sokoban/puzzle.js";
import { counted } from "../ui/words.js";

/**
 * @typedef {object} Trace
 * @property {string} status
 * @property {string} path
 * @property {number} visited
 * @property {string} algorithm
 * @property {boolean} pruned
 * @property {Rules} rules
 * @property {string} [game] its name, unless it is Sokoban
 * @property {string[]} rows
 * @property {Legend} [legend]
 * @property {{states: number, playerCells: Place[]}[]} layers
 * @property {Place} [to] This and the rest belong to a walk.
 * @property {Place[]} [route]
 * @property {Place[]} [order]
 * @property {{cell: Place, parent: Place | null}[]} [parents]
 */

/** The server replays no more. */
const MAX_MOVES = 50_000;

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const isText = (value) => typeof value === "string";
/** @type {Check} */
const isCount = (value) => Number.isInteger(value) && value >= 0;
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {Check} */
const isPlace = (value) => listOf(isCount)(value) && value.length === 2;

/** @type {Record<string, Check>} */
const FIELDS = {
  status: isText,
  path: (value) => isText(value) && /^[lurdxLURDWNES]*$/.test(value),
  visited: isCount,
  algorithm: isText,
  rules: (value) => isText(value?.metric),
  rows: listOf(isText),
  legend: (value) => value === undefined || (value instanceof Object && Object.values(value).every(isText)),
  layers: listOf((layer) => isCount(layer?.states) && listOf(isPlace)(layer.playerCells)),
};

/** @type {Record<string, Check>} */
const WALK_FIELDS = {
  to: isPlace,
  route: listOf(isPlace),
  order: listOf(isPlace),
  parents: listOf((entry) => isPlace(entry?.cell) && (entry.parent === null || isPlace(entry.parent))),
};

/**
 * Reads a saved trace: the first, if the file has one a line.
 * @param {File} file
 * @returns {Promise<Trace>}
 */
export async function readTrace(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes); // PowerShell's > writes UTF-16
  const trace = parse(text) ?? parse(text.trim().split("\n", 1)[0]);
  const refusal = (/** @type {string} */ cause) =>
    new Error(`the file ${file.name} is not the output of cratemill trace: ${cause}`);
  if (!trace) throw refusal("it is not JSON");
  for (const [name, check] of Object.entries({ ...FIELDS, ...("to" in Object(trace) && WALK_FIELDS) })) {
    if (!check(trace[name])) throw refusal(`"${name}" is missing or malformed`);
  }
  if (trace.layers.length === 0)
    throw new Error(`the file ${file.name} holds no search, since its level is ${trace.status}`);
  return trace;
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * The path that a search found, ready to be shown. A trace of Sokoban holds its rules, but any other needs the game.
 * @param {Trace} trace
 */
export async function playthroughOf(trace) {
  if (!trace.game) return new Playthrough(new SokobanPuzzle(trace, trace.rules), trace.path);
  if (trace.game !== state.game?.name) throw new Error(`this trace is of ${trace.game}, and the collection is not`);
  const puzzle = puzzleOf(trace);
  const path = trace.path.slice(0, MAX_MOVES);
  await puzzle.learn(puzzle.start, "");
  await puzzle.learn(puzzle.start, path);
  return new Playthrough(puzzle, path);
}

/** @param {Trace} trace */
export function titleOf({ algorithm, pruned, to, game }) {
  if (game) return algorithm.toUpperCase();
  return `${algorithm.toUpperCase()}${to ? ` walk to ${to}` : pruned ? ", pruned" : ", unpruned"}`;
}

/**
 * How the search ended.
 * @param {Trace} trace
 */
export function outcomeOf({ status, algorithm, path, visited, to }) {
  const searched = counted(visited, to ? "cell" : "position");
  if (status === "solved")
    return `${algorithm === "bfs" ? "Shortest path" : "A path"} of ${counted(path.length, "move")}, after ${searched}`;
  if (status === "over-budget") return `Over budget: gave up after ${searched}`;
  return `${to ? "Unreachable" : "Unsolvable"}: nothing left to try after ${searched}`;
}
