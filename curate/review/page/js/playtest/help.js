// How to play, with only the tiles that a level has.

/** @import { Drawing } from "../app/api.js" */
/** @import { Puzzle } from "../play/playthrough.js" */
import { howToMove } from "../play/advice.js";
import { noteOn, specialTiles, tileList } from "../sokoban/notes.js";
import { swatch } from "../sokoban/view.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { sentence, unusualRules } from "../ui/words.js";
import { pack } from "./pack.js";
import { WHAT_IS_RECORDED } from "./results.js";
import { openSheet } from "./sheet.js";

/** @param {Drawing} level */
const tilesOf = (level) => ["crate", "goal", ...specialTiles(level)];

/**
 * Explains each kind of tile in the first level that has it. Where the screen has no room for all the notes, a button
 * takes their place.
 * @param {number} index of the level
 * @param {AbortSignal} signal
 */
export function newTiles(index, signal) {
  const explained = new Set(pack.levels.slice(0, index).flatMap(tilesOf).map(noteOn));
  const tiles = tilesOf(pack.levels[index]).filter((name) => !explained.has(noteOn(name)));
  if (tiles.length === 0) return null;
  const list = tileList(tiles);
  const explain = button({ label: "New tiles: what they do", run: () => openSheet("New tiles", tileList(tiles)) });
  explain.prepend(...tiles.slice(-3).map(swatch));
  const element = html("div", { class: "new-tiles" }, list, explain);
  const fit = () => {
    element.classList.remove("folded");
    element.classList.toggle("folded", list.scrollHeight > element.clientHeight + 1);
  };
  queueMicrotask(fit); // by then it is in the page
  addEventListener("resize", fit, { signal });
  return element;
}

/** The rules that aren't classic, as a sentence. */
export function rulesNote() {
  const rules = unusualRules(pack.rules).join("; ");
  return rules && html("p", {}, sentence(`in this game, ${rules}`));
}

/**
 * @param {Drawing} level
 * @param {Puzzle} puzzle
 */
export function openHelp(level, puzzle) {
  openSheet(
    "How to play",
    tileList(tilesOf(level)),
    rulesNote(),
    html("p", {}, `${howToMove(puzzle)} Undo and restart as often as you like, and skip any level.`),
    html("p", { class: "aside" }, WHAT_IS_RECORDED),
  );
}
