// The collection's game, which is Sokoban unless the file has rules of its own. This module plays and draws either.

/** @import { Drawing } from "./api.js" */
/** @import { Paints } from "../editor/sketch.js" */
/** @import { BoardView } from "../play/board.js" */
/** @import { Puzzle } from "../play/playthrough.js" */
import { state } from "./state.js";
import { ownPaints } from "../own-rules/paints.js";
import { OwnPuzzle } from "../own-rules/puzzle.js";
import { SpriteView } from "../own-rules/view.js";
import { specialTiles, tileList } from "../sokoban/notes.js";
import { SOKOBAN_PAINTS } from "../sokoban/paints.js";
import { SokobanPuzzle } from "../sokoban/puzzle.js";
import { SokobanView } from "../sokoban/view.js";

/** Differs whenever the rules do. */
export function rulesStamp() {
  return JSON.stringify([state.game?.stamp, state.rules]);
}

/**
 * @param {Drawing} drawing
 * @returns {Puzzle}
 */
export function puzzleOf(drawing) {
  return state.game ? new OwnPuzzle(drawing, state.game, state.rules) : new SokobanPuzzle(drawing, state.rules);
}

/**
 * @param {Drawing} drawing
 * @returns {BoardView}
 */
export function pictureOf(drawing) {
  const view = state.game ? new SpriteView(state.game) : new SokobanView();
  view.draw(drawing);
  return view;
}

/** @returns {Paints} */
export function paints() {
  return state.game ? ownPaints(state.game) : SOKOBAN_PAINTS;
}

/**
 * A list of what a level's special tiles do, if it has any.
 * @param {Drawing} drawing
 */
export function tileNotes(drawing) {
  const tiles = state.game ? [] : specialTiles(drawing);
  return tiles.length > 0 ? tileList(tiles) : null;
}
