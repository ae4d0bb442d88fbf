// What outlasts a reload of this tab. Another collection may be served at the same address later, so each has its own.

import { state } from "./state.js";

/** @type {Map<string, unknown>} It is all there is where the browser refuses to store anything. */
const known = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  const key = `${name} ${state.file}`;
  try {
    if (!known.has(key)) known.set(key, JSON.parse(sessionStorage.getItem(key) ?? "null") ?? otherwise);
  } catch {
    known.set(key, otherwise);
  }
  return /** @type {T} */ (known.get(key));
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  const key = `${name} ${state.file}`;
  known.set(key, value);
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It is blocked or full. The page still asks before it is closed with anything unsaved.
  }
}
