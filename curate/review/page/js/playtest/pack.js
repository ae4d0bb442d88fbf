// The levels, which the exporter wrote into the page.

/** @import { Rules } from "../app/api.js" */
/** @import { Legend } from "../play/tiles.js" */
import { part } from "../ui/dom.js";

/**
 * @typedef {object} PackLevel
 * @property {string} id
 * @property {string[]} rows
 * @property {Legend} [legend]
 * @property {string} [title]
 * @property {string} [credit]
 * @property {number} [world]
 * @property {number} [par]
 */

/** @type {{title: string, credit?: string, rules: Rules, levels: PackLevel[]}} */
export const pack = JSON.parse(part("pack").textContent ?? "");

/**
 * The address of a level. Past the last comes the list.
 * @param {number} index
 */
export function linkTo(index) {
  return index < pack.levels.length ? `#${index + 1}` : "#done";
}
