// The editor's brushes for Sokoban: one for each floor and each piece. A brush has its tile's name, as "crate:red".

/** @import { Legend, Place } from "../app/api.js" */
/** @import { Brush, Paints, Paper } from "../editor/sketch.js" */
/** @import { Tile } from "./tiles.js" */
import { WAYS } from "../play/cells.js";
import { noteOn } from "./notes.js";
import { COLORS, tileNamed, tileOf } from "./tiles.js";
import { swatch } from "./view.js";

const DOORS = [..."abcdefgh"];

/** @type {Brush[]} */
const CLASSIC = [
  { label: "Wall", key: "w", kind: "wall" },
  { label: "Floor", key: "f", kind: "floor" },
  { label: "Goal", key: "g", kind: "goal" },
  { label: "Crate", key: "c", kind: "crate" },
  { label: "Player", key: "p", kind: "player" },
];

/** @type {Brush[]} */
const SPECIAL = [
  { label: "Ice", key: "i", kind: "ice", variants: ["", "crates"] },
  { label: "Hole", key: "h", kind: "hole" },
  { label: "Pit", key: "x", kind: "pit" },
  { label: "Fragile floor", key: "r", kind: "fragile" },
  { label: "Arrow", key: "a", kind: "arrow", variants: WAYS },
  { label: "Gate", key: "q", kind: "gate", variants: WAYS },
  { label: "Plate", key: "b", kind: "plate", variants: DOORS },
  { label: "Door", key: "d", kind: "door", variants: DOORS },
  { label: "Coloured crate", key: "k", kind: "crate", variants: COLORS },
  { label: "Coloured goal", key: "o", kind: "goal", variants: COLORS },
];

const XSB = "# .$*@+";
/** @type {Legend} */
const USUAL_SYMBOLS = {
  "~": "ice",
  "=": "ice:crates",
  I: "crate-on-ice",
  o: "hole",
  x: "pit",
  ":": "fragile",
  "<": "arrow:left",
  "^": "arrow:up",
  ">": "arrow:right",
  v: "arrow:down",
  "(": "gate:left",
  n: "gate:up",
  ")": "gate:right",
  u: "gate:down",
};
const FLOOR = { kind: "floor", label: "" };
const BEARS_NOTHING = ["wall", "hole", "pit"];

/** @type {Paints} */
export const SOKOBAN_PAINTS = {
  brushes: CLASSIC,
  special: SPECIAL,
  floor: "floor",
  filler: "",
  emptyRoom: { rows: ["########", ...Array(6).fill("#      #"), "########"] },
  swatch,
  noteOn,
  variantsOf,
  meanings: ({ legend }) => Object.entries(legend ?? {}),
  defines: (symbol, legend) => XSB.includes(symbol) || Object.hasOwn(legend, symbol),
  tidy: (row, legend) => row.replace(/[-_]/g, (symbol) => (legend[symbol] ? symbol : " ")),
  has,
  paint,
};

/**
 * The colours or the doors that a board has come first.
 * @param {Brush} brush
 * @param {Legend} legend
 */
function variantsOf({ variants = [] }, legend) {
  const used = Object.values(legend)
    .map(tileNamed)
    .flatMap(({ floor: { kind, label }, color }) => {
      if (variants === COLORS) return [color, kind === "goal" ? label : ""];
      return variants === DOORS && (kind === "door" || kind === "plate") ? label : "";
    });
  return [...new Set([...used.filter((name) => name && !variants.includes(name)), ...variants])];
}

/**
 * The player can only be moved, so no cell counts as having one.
 * @param {string} symbol
 * @param {Legend} legend
 * @param {string} brush
 */
function has(symbol, legend, brush) {
  const tile = tileOf(symbol, legend);
  return brush !== "player" && nameOf(tile) === nameOf(withBrush(tile, tileNamed(brush)));
}

/**
 * @param {Paper} paper
 * @param {string} brush
 * @param {Place[]} places
 * @param {"paint" | "remove"} effect
 */
function paint({ grid, legend }, brush, places, effect) {
  const ink = tileNamed(brush);
  /** @type {(place: Place, change: (tile: Tile, ink: Tile) => Tile) => void} */
  const alter = ([x, y], change) => {
    grid[y][x] = symbolFor(change(tileOf(grid[y][x], legend), ink), legend);
  };
  const movesPlayer = ink.piece === "player" && places.length > 0;
  for (const [y, row] of movesPlayer ? grid.entries() : []) {
    for (const [x, symbol] of row.entries()) {
      if (tileOf(symbol, legend).piece === "player") alter([x, y], withoutBrush);
    }
  }
  for (const place of movesPlayer ? places.slice(-1) : places) {
    alter(place, effect === "paint" ? withBrush : withoutBrush);
  }
}

/**
 * A piece keeps the floor under it, and a floor the piece on it, if the two can be together. Plain floor erases both.
 * @param {Tile} tile
 * @param {Tile} ink
 * @returns {Tile}
 */
function withBrush(tile, ink) {
  if (ink.piece) return { ...ink, floor: BEARS_NOTHING.includes(tile.floor.kind) ? FLOOR : tile.floor };
  return [...BEARS_NOTHING, "floor"].includes(ink.floor.kind) ? ink : { ...tile, floor: ink.floor };
}

/**
 * @param {Tile} tile
 * @param {Tile} ink
 * @returns {Tile}
 */
function withoutBrush(tile, ink) {
  return ink.piece ? { ...tile, piece: "", color: "" } : { ...tile, floor: FLOOR };
}

/** @param {Tile} tile */
function nameOf({ floor, piece, color }) {
  const ground = floor.label ? `${floor.kind}:${floor.label}` : floor.kind;
  if (!piece) return ground;
  return `${color ? `${piece}:${color}` : piece}${ground === "floor" ? "" : `-on-${ground}`}`;
}

/**
 * The symbol that a tile has, or else a free one, which is added to the legend.
 * @param {Tile} tile
 * @param {Legend} legend
 */
function symbolFor(tile, legend) {
  const name = nameOf(tile);
  const known = [...XSB, ...Object.keys(legend)].find((symbol) => nameOf(tileOf(symbol, legend)) === name);
  if (known) return known;
  const usual = Object.keys(USUAL_SYMBOLS).find((symbol) => USUAL_SYMBOLS[symbol] === name && !legend[symbol]);
  const symbol = usual ?? freeLetter(tile, legend);
  legend[symbol] = name;
  return symbol;
}

/**
 * The initial of the tile's colour or name if that is free, and else any letter that is.
 * @param {Tile} tile
 * @param {Legend} legend
 */
function freeLetter({ floor, piece, color }, legend) {
  const initial = [...(color || floor.label)][0] ?? "";
  let letter = piece || floor.kind === "door" ? initial.toUpperCase() : initial.toLowerCase();
  for (let code = "J".charCodeAt(0); !/^\p{L}$/u.test(letter) || legend[letter] || USUAL_SYMBOLS[letter]; code++) {
    letter = String.fromCodePoint(code);
  }
  return letter;
}
