// The one queue through which the page writes to the file. A save reads what to send only when its turn comes, so one
// that waited, or is tried again, never stores anything older than what is on screen.

/** @import { Level, LevelAnswer } from "./api.js" */
import { fetchLevel, Refusal } from "./api.js";
import { announce, noteSaved } from "./state.js";
import { messageOf } from "../ui/latest.js";

/**
 * @typedef {object} Save
 * @property {string} id of the level, or empty for a new one
 * @property {string} kind A later save of the same kind and level replaces one that waits or has failed.
 * @property {string} what such as "the note on Lobby"
 * @property {(theirs?: Level) => Promise<LevelAnswer>} send With theirs, it overwrites the level as it stands there.
 * @property {(level: Level) => void} saved
 * @property {(theirs: Level) => boolean} [canOverwrite]
 * @property {() => void} [discard] gives up the change, in favour of the other writer's
 * @property {boolean} [resends] whether to try again unasked, once another save has succeeded
 */
/** @typedef {{save: Save, cause: string, theirs?: Level}} Failure */
/** @typedef {{save: Save, theirs?: Level, settle: (saved: boolean) => void}} Turn */

/** @type {Turn[]} The first is being sent. */
let turns = [];
let isDraining = false;
/** @type {Failure[]} */
export let failures = [];
/** @type {Promise<void>} settles when nothing waits any more */
export let drained = Promise.resolve();

/**
 * @param {Save} a
 * @param {Pick<Save, "id" | "kind">} b
 */
const isSame = (a, b) => a.id === b.id && a.kind === b.kind;

/**
 * Whether anything is on its way to the file, or a given save.
 * @param {Pick<Save, "id" | "kind">} [which]
 */
export function isSaving(which) {
  return turns.some((turn) => !which || isSame(turn.save, which));
}

/**
 * Queues a save, and tells whether it got into the file at this try.
 * @param {Save} job
 * @param {Level} [theirs]
 * @returns {Promise<boolean>}
 */
export function save(job, theirs) {
  return new Promise((settle) => {
    const replaced = turns.slice(1).find((turn) => isSame(turn.save, job));
    replaced?.settle(false);
    turns = [...turns.filter((turn) => turn !== replaced), { save: job, theirs, settle }];
    if (!isDraining) drained = drain();
    dismiss(job);
  });
}

/**
 * Forgets that a save has failed.
 * @param {Pick<Save, "id" | "kind">} which
 */
export function dismiss(which) {
  failures = failures.filter((failure) => !isSame(failure.save, which));
  announce();
}

async function drain() {
  isDraining = true;
  while (turns.length > 0) {
    const [turn] = turns;
    const answer = await turn.save.send(turn.theirs).catch((error) => fail(turn, error));
    if (answer) succeed(turn, answer);
    turns = turns.filter((each) => each !== turn);
    turn.settle(Boolean(answer));
    announce();
  }
  isDraining = false;
}

/**
 * @param {Turn} turn
 * @param {LevelAnswer} answer
 */
function succeed(turn, answer) {
  noteSaved(answer);
  turn.save.saved(answer.level);
  for (const failure of failures) {
    if (failure.save.resends && !failure.theirs) save(failure.save);
  }
}

/**
 * @param {Turn} turn
 * @param {unknown} error
 */
async function fail(turn, error) {
  const refusal = error instanceof Refusal ? error : null;
  const now = refusal?.conflict ? await fetchLevel(turn.save.id).catch(() => null) : null;
  if (now) noteSaved(now);
  // Whatever stopped this save would stop those behind it, each after its own long wait.
  const stopped = refusal?.ours ? [turn] : turns;
  for (const each of stopped) {
    failures = failures.filter((failure) => !isSame(failure.save, each.save));
    const isReplaced = turns.slice(turns.indexOf(each) + 1).some((later) => isSame(later.save, each.save));
    if (!isReplaced) failures.push({ save: each.save, cause: messageOf(error), theirs: now?.level });
    each.settle(false);
  }
  turns = turns.filter((each) => each === turn || !stopped.includes(each));
}
