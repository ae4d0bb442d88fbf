// Saving a draft.

/** @import { Fields, Level } from "../app/api.js" */
/** @import { Draft } from "./draft.js" */
import { drawingOf, isSameBoard } from "./sketch.js";
import { readTyped } from "./text.js";
import { addLevel, BOUNDS_SECONDS, changeLevel } from "../app/api.js";
import { go } from "../app/router.js";
import { isSaving, save } from "../app/saves.js";
import { nameOf, state } from "../app/state.js";
import { levelLink } from "../queue/filter.js";
import { toast } from "../ui/notices.js";

/**
 * Saves whatever the draft holds when its turn comes. What is painted after that stays in the draft, unsaved.
 * @param {Draft} draft
 * @param {boolean} asNew whether to add a level, and not to replace the board of the draft's own
 */
export function keep(draft, asNew) {
  const { id } = draft;
  if (isSaving({ id, kind: "board" })) return;
  const editorAddress = location.hash.split("?")[0];
  let sent = draft.sketch;
  /** @param {Level} [theirs] */
  const send = async (theirs) => {
    await readTyped(draft);
    sent = draft.sketch;
    const { rows, legend = {} } = theirs ?? draft.saved;
    const seconds = state.bounds || draft.win ? BOUNDS_SECONDS : undefined;
    return asNew ? addLevel(fieldsOf(draft), seconds) : changeLevel(id, { rows, legend }, fieldsOf(draft), seconds);
  };
  /** @param {Level} level */
  const saved = (level) => {
    draft.savedAs(level, sent);
    const done = `${asNew ? "Added" : "Saved"} ${nameOf(level)}`;
    toast(draft.edited ? `${done}, but not your changes since` : done);
    const isInEditor = location.hash.split("?")[0] === editorAddress;
    if (isInEditor && (asNew || !draft.edited)) go(levelLink(level.id, draft.edited ? "edit" : ""));
  };
  const what = asNew ? "the new level" : `the board of ${nameOf(state.level)}`;
  const discard = () => draft.replace(draft.saved); // it then follows the file, and Undo brings it back
  save({ id, kind: "board", what, send, saved, discard });
}

/**
 * @param {Draft} draft
 * @returns {Fields}
 */
function fieldsOf({ sketch, saved, win }) {
  const { title, author } = sketch;
  // A board that only has its par corrected keeps its margins, or it would count as another.
  return { ...(isSameBoard(sketch, saved) ? saved : drawingOf(sketch)), title, author, solution: win };
}
