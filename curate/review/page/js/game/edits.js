// Changes to the running order. Each is sent as an operation, never as a whole order, so none undoes another writer's.

/** @import { Need } from "./order.js" */
import { order } from "./order.js";
import { call, Refusal } from "../app/api.js";
import { announce, refresh } from "../app/state.js";
import { messageOf } from "../ui/latest.js";
import { clearFailure, showFailure, toast } from "../ui/notices.js";
import { sentence } from "../ui/words.js";

/** @typedef {{do: string, id?: string, name?: string, was?: string} & Record<string, unknown>} Edit */
/** @typedef {{world: number, seen: number}} WorldAt a world's number, which holds while there are `seen` worlds */
/** @typedef {{placed: number, missing: number, pending: number, copies: number, needs: Need[]}} Filled */
/** @typedef {Filled & {undo: {before: object[], after: object[]}}} Answer */

/** The server waits 10 seconds for the file's lock, and filling from a large pool takes a few more. */
const EDIT_LIMIT_MS = 60_000;

/** @type {{what: string, edit: Edit}[]} the edits that take back those made here, the latest last */
const undoing = [];
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();
let waiting = 0;

addEventListener("beforeunload", (event) => waiting > 0 && event.preventDefault());

/**
 * @param {number} world
 * @returns {WorldAt}
 */
export const worldAt = (world) => ({ world, seen: order().worlds.length });

export function canUndo() {
  return undoing.length > 0;
}

/**
 * Edits take turns, and each is worked out only when its turn comes. So two presses of a key move a level twice.
 * @template T
 * @param {() => Promise<T>} task
 */
function inTurn(task) {
  waiting++;
  const turn = lastTurn.then(task).finally(async () => {
    await refresh();
    waiting--;
    announce();
  });
  lastTurn = turn;
  return turn;
}

/**
 * @param {Edit} edit
 * @returns {Promise<Answer>}
 */
async function send(edit) {
  const answer = await call("POST", "order", edit, AbortSignal.timeout(EDIT_LIMIT_MS));
  clearFailure("order");
  return answer;
}

/**
 * Makes an edit, or says why it couldn't be made.
 * @param {string} what such as "move level 3"
 * @param {Edit | (() => Edit | null)} wanted
 */
export function change(what, wanted) {
  const seen = order().worlds.length;
  return inTurn(async () => {
    const asked = typeof wanted === "function" ? wanted() : wanted;
    if (!asked) return null;
    const edit = { seen, ...asked };
    try {
      const answer = await send(edit);
      remember(what, edit, answer);
      return answer;
    } catch (error) {
      showFailure("order", sentence(`couldn't ${what}: ${messageOf(error)}`), ...remedies(what, edit, error));
      return null;
    }
  });
}

/**
 * @param {string} what
 * @param {Edit} edit
 * @param {Answer} answer
 */
function remember(what, edit, { undo: both }) {
  if (edit.do === "title") undoing.push({ what, edit: { ...edit, name: edit.was ?? "", was: edit.name } });
  else if (JSON.stringify(both.before) !== JSON.stringify(both.after))
    undoing.push({ what, edit: { do: "undo", undo: both } });
}

/**
 * A name that was typed is never simply dropped.
 * @param {string} what
 * @param {Edit} edit
 * @param {unknown} error
 */
function remedies(what, edit, error) {
  if (!(error instanceof Refusal && error.ours)) return [{ label: "Try again", run: () => change(what, edit) }];
  if (edit.do !== "title" && edit.do !== "name") return [];
  const present = () =>
    edit.do === "name"
      ? order().worlds[Number(edit.world) - 1]?.name
      : order()
          .worlds.flatMap((world) => world.places)
          .find(({ id }) => id === edit.id)?.level?.title;
  return [{ label: "Save mine anyway", run: () => change(what, () => ({ ...edit, was: present() ?? "" })) }];
}

export function undo() {
  return inTurn(async () => {
    const last = undoing.pop();
    if (!last) return;
    try {
      await send(last.edit);
      toast(`Undone: ${last.what}`);
    } catch (error) {
      if (!(error instanceof Refusal && error.conflict)) undoing.push(last);
      showFailure("order", sentence(`couldn't undo “${last.what}”: ${messageOf(error)}`));
    }
  });
}
