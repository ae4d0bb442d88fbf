// What the page knows of the file: the server's last answer for the view on show, which is read again whenever the file
// changes. Views keep no copies. They read the state when they draw, and draw again when it changes.

/** @import { Level, LevelAnswer, Listing, Overview, Standing } from "./api.js" */
/** @import { Child } from "../ui/dom.js" */
import { call, NO_ANSWER, server } from "./api.js";
import { update } from "../ui/dom.js";
import { messageOf } from "../ui/latest.js";

const WATCH_MS = 1000;
/** The first reading of a very large file takes many seconds. */
const READ_LIMIT_MS = 30_000;

/** The listing is the queue's, and the level and its standing are those of a level's view. */
export const state = /** @type {Overview & Listing & {level: Level, standing: Standing, outage: string}} */ ({
  outage: "",
});

/** Sends "change" when the state has, or what is waiting to be saved. */
export const changes = new EventTarget();

/** @type {{path: string, query: string, signal: AbortSignal, version: string} | null} */
let source = null;
/** @type {Promise<void> | null} */
let reading = null;
let savesSeen = 0;

export function announce() {
  changes.dispatchEvent(new Event("change"));
}

/**
 * Reads the state from a route, and keeps it fresh until the signal ends.
 * @param {string} path
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export async function follow(path, query, signal) {
  source = { path, query: String(query), signal, version: "" };
  await read(source);
}

/** Brings the state up to date, or else records why it may not be. It never fails. */
export async function refresh() {
  const from = source;
  if (!from) return;
  await read(from).catch((error) => from.signal.aborted || noteOutage(messageOf(error), from));
}

/**
 * @param {string} cause
 * @param {typeof source} from
 */
function noteOutage(cause, from) {
  // A view that was never read shows the cause itself.
  if (!from?.version || state.outage === cause) return;
  state.outage = cause;
  announce();
}

export function watchFile() {
  const look = () => {
    if (!document.hidden) reading ??= refresh().finally(() => (reading = null));
  };
  setInterval(look, WATCH_MS);
  // An outage may fall between two looks, and whatever it stopped still needs to hear of its end.
  server.addEventListener("silent", () => noteOutage(NO_ANSWER, source));
  document.addEventListener("visibilitychange", look);
}

/** @type {Promise<unknown>} */
let lastRead = Promise.resolve();

/**
 * Readings take turns, so that an older answer never replaces a newer one.
 * @param {NonNullable<typeof source>} from
 */
function read(from) {
  const turn = lastRead.then(async () => {
    const answer = await ask(from);
    if (!answer && !state.outage) return;
    from.version = answer?.version ?? from.version;
    Object.assign(state, answer, { outage: "" });
    announce();
  });
  lastRead = turn.catch(() => {}); // the caller reports the failure
  return turn;
}

/**
 * Gives null if the file is as it was. An answer that crossed one of our own saves may be older than it, and is asked
 * for again.
 * @param {NonNullable<typeof source>} from
 * @returns {Promise<Overview | null>}
 */
async function ask(from) {
  const before = savesSeen;
  const limit = AbortSignal.any([from.signal, AbortSignal.timeout(READ_LIMIT_MS)]);
  const answer = await call("GET", `${from.path}?${from.query}&known=${from.version}`, undefined, limit);
  return before === savesSeen ? answer : ask(from);
}

/**
 * Takes in the answer to a save.
 * @param {LevelAnswer} answer
 */
export function noteSaved({ level, rules }) {
  savesSeen++;
  if (state.level?.id === level.id) Object.assign(state, { level, rules });
  refresh();
}

/** @param {{id: string, title?: string}} level */
export function nameOf(level) {
  return level.title || level.id;
}

/**
 * Runs a function now, and at each change.
 * @param {AbortSignal | undefined} signal
 * @param {() => void} run
 */
export function onChange(signal, run) {
  changes.addEventListener("change", run, { signal });
  run();
}

/**
 * Keeps an element's children up to date.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {AbortSignal | undefined} signal
 * @param {() => Child[]} draw
 */
export function live(element, signal, draw) {
  onChange(signal, () => update(element, ...draw()));
  return element;
}

/**
 * A part with a life of its own, such as a play, which is built anew whenever its key changes.
 * @param {AbortSignal} signal
 * @param {() => unknown} keyOf
 * @param {(signal: AbortSignal) => HTMLElement} build
 */
export function rebuilt(signal, keyOf, build) {
  let key = JSON.stringify(keyOf());
  let life = new AbortController();
  let element = build(life.signal);
  signal.addEventListener("abort", () => life.abort());
  onChange(signal, () => {
    if (key === JSON.stringify(keyOf())) return;
    key = JSON.stringify(keyOf());
    life.abort();
    life = new AbortController();
    const fresh = build(life.signal);
    element.replaceWith(fresh);
    element = fresh;
  });
  return element;
}
