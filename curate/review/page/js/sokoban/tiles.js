// What the symbols of a board mean.

/** @typedef {Record<string, string>} Legend the name of each symbol beyond XSB's, such as "crate:red-on-ice" */
/**
 * @typedef {object} Floor
 * @property {string} kind wall, floor, goal, ice, hole, pit, fragile, arrow, gate, plate or door
 * @property {string} label what follows the colon in its name: a colour, a direction, a door's name, or "crates"
 */
/**
 * @typedef {object} Tile
 * @property {Floor} floor
 * @property {"" | "player" | "crate"} piece
 * @property {string} color of the crate, if it has one
 */

/** A colour or a door is drawn in one of eight looks. These names always get the same, as do the letters h to a. */
export const COLORS = ["red", "blue", "green", "yellow", "purple", "orange", "teal", "pink"];

/** @type {Legend} */
const XSB = { "#": "wall", ".": "goal", $: "crate", "*": "crate-on-goal", "@": "player", "+": "player-on-goal" };

/**
 * @param {string} name as a legend gives it
 * @returns {Tile}
 */
export function tileNamed(name) {
  const [, piece = "", color = "", floor] = /^(player|crate)(?::(.+?))?(?:-on-(.+))?$/.exec(name) ?? [];
  const [kind, label = ""] = (piece ? (floor ?? "floor") : name).split(":");
  return { floor: { kind, label }, piece: /** @type {Tile["piece"]} */ (piece), color };
}

/**
 * A symbol with no meaning is floor, since the editor draws whatever is typed.
 * @param {string} symbol
 * @param {Legend} legend
 */
export function tileOf(symbol, legend) {
  return tileNamed(legend[symbol] ?? XSB[symbol] ?? "floor");
}

/**
 * Gives each name a look of its own, from 0 to 7. Doors begin at the far end, so that a plate doesn't seem to ask for
 * a colour. Pictures choose in the same way.
 * @param {string[]} names
 * @param {"colors" | "doors"} of
 * @returns {Map<string, number>}
 */
export function looksOf(names, of) {
  const inTurn = of === "doors" ? [...COLORS.keys()].reverse() : [...COLORS.keys()];
  const looks = new Map();
  const sorted = [...new Set(names)].filter(Boolean).sort();
  const isFree = (/** @type {number} */ look) => ![...looks.values()].includes(look);
  for (const name of sorted) {
    const own = Math.max(COLORS.indexOf(name.toLowerCase()), [..."hgfedcba"].indexOf(name.toLowerCase()));
    if (own >= 0 && isFree(own)) looks.set(name, own);
  }
  for (const name of sorted) {
    if (!looks.has(name)) looks.set(name, inTurn.find(isFree) ?? 0);
  }
  return looks;
}
