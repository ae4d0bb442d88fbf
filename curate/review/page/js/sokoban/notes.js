// What each tile does, in words.

/** @import { Drawing } from "../app/api.js" */
import { html } from "../ui/dom.js";
import { readBoard } from "./rules.js";
import { swatch } from "./view.js";

const MARKED = "A marked goal needs a crate with the same mark.";

/** @type {Record<string, string>} */
const NOTES = {
  crate: "Walk into a crate to push it.",
  goal: "Cover every goal with a crate to win.",
  ice: "You and the crates slide on ice.",
  "ice:crates": "Crates slide here, but you don't.",
  hole: "A crate falls into a hole and fills it.",
  pit: "A pit swallows crates, and never fills.",
  fragile: "Cracked floor breaks as you leave it.",
  arrow: "An arrow is entered only the way that it points.",
  gate: "A gate lets you in one way, and no crate at all.",
  plate: "Any crate holds a plate down. You are too light.",
  door: "A door is open while all the plates with its mark are held down.",
};

/** @param {string} name of a tile, as a legend gives it */
export function noteOn(name) {
  return /^(goal|crate):/.test(name) ? MARKED : (NOTES[name] ?? NOTES[name.split(":")[0]] ?? "");
}

/**
 * The name of one special tile of each kind that a level has.
 * @param {Drawing} drawing
 */
export function specialTiles({ rows, legend }) {
  const { special, goals } = readBoard(rows, legend);
  const floors = [...special.values()].map(({ kind, label }) => (label ? `${kind}:${label}` : kind));
  const markedGoals = [...goals.values()].filter(Boolean).map((color) => `goal:${color}`);
  const byNote = new Map([...floors, ...markedGoals].map((name) => [noteOn(name), name]));
  return [...byNote.values()];
}

/** @param {string[]} names */
export function tileList(names) {
  return html("ul", { class: "tiles" }, ...names.map((name) => html("li", {}, swatch(name), noteOn(name))));
}
