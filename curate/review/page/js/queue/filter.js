// Which levels the reviewer is working through, and in what order. Every address carries it, and nothing else holds it.

import { state } from "../app/state.js";
import { capitalized } from "../ui/words.js";

const DEFAULTS = { status: "pending", tier: "", changed: "", motif: "", world: "", sort: "promise" };

/** @typedef {Partial<typeof DEFAULTS & {page: string}>} Choices */

/** @type {Record<string, string>} */
const ORDER_WORDS = {
  promise: "in order of promise",
  file: "in the file's order",
  taste: "by your taste",
  solved: "with the least solved first",
  time: "with the slowest solved first",
  restarts: "with the most restarted first",
  rating: "with the lowest rated first",
};

export function currentFilter() {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  const chosen = Object.entries(DEFAULTS).map(([name, usual]) => [name, query.get(name) ?? usual]);
  return /** @type {typeof DEFAULTS} */ (Object.fromEntries(chosen));
}

/**
 * The filter as the server takes it.
 * @param {Choices} more
 */
export function filterQuery(more = {}) {
  return new URLSearchParams(Object.entries({ ...currentFilter(), ...more }).filter(([, value]) => value));
}

/**
 * The address of a view, with some of the filter changed.
 * @param {string} path
 * @param {Choices} changes
 */
export function linkTo(path, changes = {}) {
  const usual = new URLSearchParams({ ...DEFAULTS, page: "1" });
  const chosen = Object.entries({ ...currentFilter(), ...changes }).filter(
    ([name, value]) => value !== usual.get(name),
  );
  return chosen.length > 0 ? `#/${path}?${new URLSearchParams(chosen)}` : `#/${path}`;
}

/** @param {Choices} changes */
export function queueLink(changes = {}) {
  return linkTo("", changes);
}

/**
 * @param {string} id
 * @param {string} tab
 */
export function levelLink(id, tab = "") {
  return linkTo(`level/${encodeURIComponent(id)}${tab && `/${tab}`}`);
}

/** Whether a verdict takes a level out of the filter, so that those left in it are still to do. */
export function emptiesAsJudged() {
  const { status, changed } = currentFilter();
  return status === "pending" || changed !== "";
}

/** Such as "Pending, hard, world 2". */
export function filterWords() {
  const { status, tier, changed, motif, world } = currentFilter();
  const idea = state.motifs.find(({ name }) => name === motif)?.label;
  const words = [changed ? "changed since accepted" : status, tier, idea, world && `world ${world}`];
  return capitalized(words.filter(Boolean).join(", "));
}

/** @param {string} order */
export function orderWords(order) {
  return ORDER_WORDS[order] ?? `by ${order}`;
}
