// The levels, which the exporter wrote into the page.

/** @import { Legend, Rules } from "../app/api.js" */
import { part } from "../ui/dom.js";

/**
 * @typedef {object} PackLevel
 * @property {string} id
 * @property {string[]} rows
 * @property {Legend} [legend]
 * @property {string} [title]
 * @property {string} [author]
 * @property {string} [copyright]
 * @property {number} [world]
 * @property {number | null} par
 */

/**
 * @typedef {object} Pack
 * @property {string} title
 * @property {string} [author]
 * @property {string} [copyright]
 * @property {Rules} rules
 * @property {string[]} worlds the name of each, which may be empty
 * @property {PackLevel[]} levels
 */

/** @type {Pack} */
export const pack = JSON.parse(part("pack").textContent ?? "");

/**
 * The address of a level. Past the last comes the list.
 * @param {number} index
 */
export function linkTo(index) {
  return index < pack.levels.length ? `#${index + 1}` : "#done";
}

/** @param {{author?: string, copyright?: string}} work */
export function creditOf({ author, copyright }) {
  return [author && `by ${author}`, copyright].filter(Boolean).join(" · ");
}

/** @param {number} world from 1 */
export function worldName(world) {
  return pack.worlds[world - 1] || `World ${world}`;
}
