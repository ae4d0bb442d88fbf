// A board being edited, with its history. The browser keeps an unsaved draft, so that leaving loses nothing.

/** @import { Drawing } from "../app/api.js" */
/** @import { Sketch } from "./sketch.js" */
import { isSameBoard, puzzleKey, sketchOf } from "./sketch.js";
import { browserStore } from "../app/storage.js";

/** @typedef {{moves: string, score?: number}} Win One that came with a pasted board has no score, and may not win. */
/** @typedef {{id: string, at: number, saved: Drawing, sketch: Sketch, wins: Record<string, Win>}} Kept */

export const NO_CREDIT = { title: undefined, author: undefined };

/** @type {Map<string, Draft>} this tab's, by the id of their level. A new level's is empty. */
const drafts = new Map();

/**
 * The unsaved drafts of every tab, open or closed, oldest first. Each has a name of its own, so that two tabs with the
 * same level don't overwrite each other.
 * @returns {[string, Kept][]}
 */
function keptDrafts() {
  const kept = [...browserStore.all()].filter(([name]) => name.startsWith("draft "));
  return kept.sort(([, a], [, b]) => a.at - b.at);
}

/** The ids of the levels that have unsaved boards. */
export function editedDrafts() {
  return [...new Set(keptDrafts().map(([, { id }]) => id))];
}

export function isAnyEditedHere() {
  return [...drafts.values()].some(({ edited }) => edited);
}

// Another tab may have taken over what was kept, and gone another way with it.
addEventListener("pagehide", () => drafts.forEach((draft) => draft.keep()));

/**
 * This tab's draft of a level, or else the last that any tab left unsaved.
 * @param {string} id
 * @param {Drawing} saved the board that the file has
 */
export function draftOf(id, saved) {
  let draft = drafts.get(id);
  const [name, kept] = keptDrafts().findLast(([, each]) => each.id === id) ?? [];
  if (!draft?.edited && name && kept) {
    browserStore.delete(name);
    draft = new Draft(id, kept.saved, kept);
    draft.keep();
  }
  draft ??= new Draft(id, saved);
  drafts.set(id, draft);
  draft.follow(saved);
  return draft;
}

/** Sends "change" when a step is made, undone or redone. */
export class Draft extends EventTarget {
  /** @type {Sketch[]} */
  #history;
  #at;
  #name = `draft ${crypto.randomUUID()}`;
  /** @type {Record<string, Win>} the shortest on each board. They are apart from the history, so no edit drops one. */
  #wins;

  /**
   * @param {string} id
   * @param {Drawing} saved
   * @param {Kept} [resumed]
   */
  constructor(id, { rows, legend }, resumed) {
    super();
    this.id = id;
    this.#wins = resumed?.wins ?? {};
    /** @type {Drawing} The board in the file on which the changes rest. */
    this.saved = { rows, legend };
    this.#history = [sketchOf(this.saved), ...(resumed ? [resumed.sketch] : [])];
    this.#at = this.#history.length - 1;
    /** What is on screen. During a stroke it is ahead of the history. */
    this.sketch = this.#history[this.#at];
  }

  get edited() {
    const { text, title, author } = this.sketch;
    return text !== undefined || Boolean(title || author) || !isSameBoard(this.sketch, this.saved);
  }

  /** The win on this board, or else the last on another, which may hold here too. The server tries it. */
  get win() {
    return (this.#wins[puzzleKey(this.sketch)] ?? Object.values(this.#wins).at(-1))?.moves;
  }

  /**
   * @param {Drawing} board
   * @param {Win} win
   */
  noteWin(board, win) {
    const known = this.#wins[puzzleKey(board)];
    if (known && (known.score ?? Infinity) <= (win.score ?? Infinity)) return;
    this.#wins[puzzleKey(board)] = win;
    this.travel(0);
  }

  get canUndo() {
    return this.#at > 0;
  }

  get canRedo() {
    return this.#at < this.#history.length - 1;
  }

  /**
   * Makes a step of the history. Text that isn't read yet gives way to more text, and to the board that it stands for.
   * @param {Sketch} sketch
   * @param {boolean} isTyped
   */
  commit(sketch, isTyped = false) {
    const last = this.#history[this.#at];
    const replacesText = isTyped && last.text !== undefined;
    if (replacesText || JSON.stringify(sketch) !== JSON.stringify(last)) {
      if (!replacesText) this.#at++;
      this.#history.splice(this.#at, Infinity, sketch);
    }
    this.travel(0);
  }

  /** @param {Drawing} drawing */
  replace({ rows, legend }) {
    this.commit(sketchOf({ rows, legend }));
  }

  /** @param {number} steps back or forward. None drops a stroke that is under way. */
  travel(steps) {
    this.#at = Math.max(0, Math.min(this.#at + steps, this.#history.length - 1));
    this.sketch = this.#history[this.#at];
    this.keep();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Takes on a board that the file has now, unless there are changes to lose.
   * @param {Drawing} drawing
   */
  follow({ rows, legend }) {
    if (JSON.stringify({ rows, legend }) === JSON.stringify(this.saved)) return;
    if (this.edited && !isSameBoard(this.sketch, { rows, legend })) return;
    const wasEdited = this.edited;
    this.saved = { rows, legend };
    if (wasEdited) this.travel(0);
    else this.replace(this.saved);
  }

  /**
   * Notes that the file has one of this draft's boards, perhaps as a new level, which the draft then belongs to.
   * @param {Drawing & {id: string}} level
   * @param {Sketch} sent
   */
  savedAs({ id, rows, legend }, sent) {
    drafts.delete(this.id);
    drafts.set(id, this);
    this.id = id;
    this.saved = { rows, legend };
    // Its title and author are the level's now, which a later save must leave alone.
    const { title, author } = sent;
    for (const sketch of [this.sketch, ...this.#history]) {
      if (sketch.title === title && sketch.author === author) Object.assign(sketch, NO_CREDIT);
    }
    this.keep();
    this.dispatchEvent(new Event("change"));
  }

  keep() {
    const { id, saved, sketch } = this;
    if (this.edited) browserStore.set(this.#name, { id, at: Date.now(), saved, sketch, wins: this.#wins });
    else browserStore.delete(this.#name);
  }
}
