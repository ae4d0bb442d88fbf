// The page's copy of the queue, and the only way by which the page writes to the file.

/** @import { Fields, Level, LevelAnswer, Queue } from "./api.js" */
import { addLevel, changeLevel, fetchLevel, fetchQueue, Refusal } from "./api.js";
import { messageOf } from "../ui/latest.js";
import { clearFailure, showFailure } from "../ui/notices.js";
import { sentence } from "../ui/words.js";

/** @type {Queue} */
export const queue = { file: "", rules: { metric: "moves" }, traceBudget: 0, version: "", levels: [] };

/** Sends "change" when the queue has. */
export const changes = new EventTarget();

/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();
let savesUnderWay = 0;

/** Whether the queue must be read again before it is used. */
export function isStale() {
  return queue.version === "";
}

export function isSaving() {
  return savesUnderWay > 0;
}

/**
 * Reads and writes take turns, so that each sees the ones before it.
 * @template T
 * @param {() => Promise<T>} task
 */
function inTurn(task) {
  const turn = lastTurn.then(task);
  lastTurn = turn.catch(() => {}); // the task's own caller reports the failure
  return turn;
}

/** Reads the queue again if the file has changed, and says whether it had. */
export function refresh() {
  return inTurn(async () => {
    const fresh = await fetchQueue(queue.version);
    if (!fresh) return false;
    Object.assign(queue, fresh);
    changes.dispatchEvent(new Event("change"));
    return true;
  });
}

/**
 * Reads one level as the file has it now.
 * @param {string} id
 */
export async function load(id) {
  const level = await inTurn(async () => remember(await fetchLevel(id)));
  if (isStale()) await refresh();
  return { ...level, reasons: queue.levels.find((each) => each.id === id)?.reasons };
}

/** @param {string[]} rows */
export function add(rows) {
  return inTurn(async () => remember(await addLevel(rows)));
}

/**
 * Brings one level of the queue up to date, which spares reading it all after each verdict.
 * @param {LevelAnswer} answer
 */
function remember({ level, rules }) {
  const known = queue.levels.find(({ id }) => id === level.id);
  const ranksAlike =
    JSON.stringify([known?.rows, known?.par, queue.rules]) === JSON.stringify([level.rows, level.par, rules]);
  if (known && ranksAlike) Object.assign(known, level);
  else queue.version = "";
  changes.dispatchEvent(new Event("change"));
  return level;
}

/** @param {Level} level */
export function nameOf(level) {
  return level.title || level.id;
}

/**
 * Saves fields of a level that the reviewer is looking at. A failure is shown, with a way to try again.
 * @param {Level} level as it is shown
 * @param {Fields} set
 * @param {() => void} [saved] runs when the fields are in the file, even if that takes another try
 */
export async function save(level, set, saved) {
  const subject = `${level.id} ${Object.keys(set)[0]}`;
  savesUnderWay++;
  try {
    await inTurn(async () => {
      const answer = await changeLevel(level.id, seenOf(level, set), set);
      Object.assign(level, set);
      remember(answer);
    });
    clearFailure(subject);
    saved?.();
  } catch (error) {
    const conflict = error instanceof Refusal && error.conflict;
    const again = () => save(level, set, saved);
    const overwrite = () =>
      load(level.id)
        .then((now) => Object.assign(level, seenOf(now, set)))
        .then(again, again);
    showFailure(
      subject,
      `${nameOf(level)} was not saved. ${sentence(messageOf(error))}`,
      conflict ? { label: "Save mine anyway", run: overwrite } : { label: "Try again", run: again },
    );
  } finally {
    savesUnderWay--;
  }
}

/**
 * What a change rests on: the values that it replaces, and for a verdict the board that was judged.
 * @param {Level} level
 * @param {Fields} set
 * @returns {Fields}
 */
function seenOf({ rows, title, note, status }, set) {
  return {
    ...("title" in set && { title }),
    ...("note" in set && { note }),
    ...(set.status && { status }),
    ...((set.rows || (set.status && set.status !== "pending")) && { rows }),
  };
}
