// Which levels the reviewer is working through. The queue's address sets it, and it lasts while levels are open.

/** @import { Level } from "../app/api.js" */
import { queue } from "../app/collection.js";

const DEFAULTS = { status: "pending", tier: "", changed: "", page: "1" };

export const filter = { ...DEFAULTS };

/** The level that was open last, to which the queue scrolls back. */
export const place = { id: "" };

/** @param {URLSearchParams} query */
export function setFilter(query) {
  for (const name of /** @type {(keyof typeof filter)[]} */ (Object.keys(DEFAULTS))) {
    filter[name] = query.get(name) ?? DEFAULTS[name];
  }
}

/**
 * The address of the queue, with some of the filter changed.
 * @param {Partial<typeof filter>} changes
 */
export function queueLink(changes = {}) {
  const defaults = new URLSearchParams(DEFAULTS);
  const chosen = Object.entries({ ...filter, ...changes }).filter(([name, value]) => value !== defaults.get(name));
  return chosen.length > 0 ? `#/?${new URLSearchParams(chosen)}` : "#/";
}

/**
 * @param {string} id
 * @param {string} tab
 */
export function levelLink(id, tab = "") {
  return `#/level/${encodeURIComponent(id)}${tab && `/${tab}`}`;
}

/** @param {Level} level */
export function matches(level, { status, tier, changed } = filter) {
  return (
    (status === "all" || level.status === status) &&
    (!tier || level.measures.tier === tier) &&
    (!changed || Boolean(level.changed))
  );
}

/**
 * The address of the next or the previous level that matches. It goes round, so skipped levels come up again, and it
 * is the queue's when no other is left.
 * @param {string} id
 * @param {1 | -1} way
 */
export function neighbourLink(id, way) {
  const at = queue.levels.findIndex((level) => level.id === id);
  const others = [...queue.levels.slice(at + 1), ...queue.levels.slice(0, Math.max(at, 0))];
  const neighbour = (way > 0 ? others : others.reverse()).find((level) => matches(level));
  return neighbour ? levelLink(neighbour.id) : queueLink();
}
