// How to play, with only the tiles that a level has.

/** @import { Board } from "../play/rules.js" */
import { howToMove } from "../play/advice.js";
import { swatch } from "../play/board.js";
import { html } from "../ui/dom.js";
import { sentence, unusualRules } from "../ui/words.js";
import { pack } from "./pack.js";
import { WHAT_IS_RECORDED } from "./results.js";
import { openSheet } from "./sheet.js";

/** @type {Record<string, string>} */
const FLOORS = {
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

/**
 * The name of one tile of each kind that a board has, by what there is to say of it.
 * @param {Board} board
 */
export function tilesOf({ special, goals }) {
  const names = new Map([
    ["Walk into a crate to push it.", "crate"],
    ["Cover every goal with a crate to win.", "goal"],
  ]);
  for (const { kind, label } of special.values()) {
    const name = label ? `${kind}:${label}` : kind;
    names.set(FLOORS[name] ?? FLOORS[kind], name);
  }
  const color = [...goals.values()].find(Boolean);
  if (color) names.set("A marked goal needs a crate with the same mark.", `goal:${color}`);
  return names;
}

/** @param {Map<string, string>} tiles */
export function tileList(tiles) {
  return html("ul", { class: "tiles" }, ...[...tiles].map(([text, name]) => html("li", {}, swatch(name), text)));
}

/** The rules that aren't classic, as a sentence. */
export function rulesNote() {
  const rules = unusualRules(pack.rules).join("; ");
  return rules && html("p", {}, sentence(`in this game, ${rules}`));
}

/** @param {Board} board */
export function openHelp(board) {
  openSheet(
    "How to play",
    tileList(tilesOf(board)),
    rulesNote(),
    html("p", {}, `${howToMove(pack.rules)} Undo and restart as often as you like, and skip any level.`),
    html("p", { class: "aside" }, WHAT_IS_RECORDED),
  );
}
