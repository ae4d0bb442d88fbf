// A board being edited, with its history. Drafts outlive their view and a reload, so that leaving loses nothing.

/** @import { Drawing } from "../app/api.js" */
/** @import { Sketch } from "./sketch.js" */
import { isSameBoard, sketchOf } from "./sketch.js";
import { recall, remember } from "../app/session.js";

/** @type {Map<string, Draft>} */
const drafts = new Map();

/**
 * The unsaved drafts, without their histories.
 * @returns {Record<string, {saved: Drawing, sketch: Sketch}>}
 */
const unsaved = () => recall("drafts", {});

/** The ids of the levels that have unsaved boards. A new level's is empty. */
export function editedDrafts() {
  return Object.keys(unsaved());
}

/**
 * @param {string} id empty for a new level
 * @param {Drawing} saved the board that the file has
 */
export function draftOf(id, saved) {
  const kept = Object.hasOwn(unsaved(), id) ? unsaved()[id] : null;
  const draft = drafts.get(id) ?? new Draft(id, kept?.saved ?? saved, kept?.sketch);
  drafts.set(id, draft);
  draft.follow(saved);
  return draft;
}

/** Sends "change" when a step is made, undone or redone. */
export class Draft extends EventTarget {
  /** @type {Sketch[]} */
  #history;
  #at;

  /**
   * @param {string} id
   * @param {Drawing} saved
   * @param {Sketch} [resumed]
   */
  constructor(id, { rows, legend }, resumed) {
    super();
    this.id = id;
    /** @type {Drawing} The board in the file on which the changes rest. */
    this.saved = { rows, legend };
    this.#history = [sketchOf(this.saved), ...(resumed ? [resumed] : [])];
    this.#at = this.#history.length - 1;
    /** What is on screen. During a stroke it is ahead of the history. */
    this.sketch = this.#history[this.#at];
  }

  get edited() {
    const { text, title, author } = this.sketch;
    return text !== undefined || Boolean(title || author) || !isSameBoard(this.sketch, this.saved);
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
    if (isTyped && last.text !== undefined) this.#history.splice(this.#at, Infinity, sketch);
    else if (JSON.stringify(sketch) !== JSON.stringify(last)) this.#history.splice(++this.#at, Infinity, sketch);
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
    this.#keep();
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
    this.#keep(false);
    drafts.set((this.id = id), this);
    this.saved = { rows, legend };
    // Its title and author are the level's now, which a later save must leave alone.
    const { title, author } = sent;
    for (const sketch of [this.sketch, ...this.#history]) {
      if (sketch.title === title && sketch.author === author) sketch.title = sketch.author = undefined;
    }
    this.#keep();
    this.dispatchEvent(new Event("change"));
  }

  #keep(isUnsaved = this.edited) {
    const others = Object.entries(unsaved()).filter(([id]) => id !== this.id);
    const own = isUnsaved ? [[this.id, { saved: this.saved, sketch: this.sketch }]] : [];
    remember("drafts", Object.fromEntries([...others, ...own]));
  }
}
