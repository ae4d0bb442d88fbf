// The par of the board on screen, or why it has none. It never shows an answer to any other question.

/** @import { Proof } from "../app/api.js" */
/** @import { Draft } from "./draft.js" */
import { drawingOf, openPlaces } from "./sketch.js";
import { analyze } from "../app/api.js";
import { rulesStamp } from "../app/game.js";
import { onChange, state } from "../app/state.js";
import { Latest } from "../ui/latest.js";

export class LiveProof {
  /** @type {Proof | null} null while the search runs, or if it has failed */
  proof = null;
  failure = "";
  #draft;
  #changed;
  #search;
  #question = "";

  /**
   * @param {Draft} draft
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(draft, changed, signal) {
    this.#draft = draft;
    this.#changed = changed;
    this.#search = new Latest(signal, (text) => {
      this.failure = text;
      changed();
    });
  }

  /** @param {AbortSignal} signal */
  start(signal) {
    this.#draft.addEventListener("change", () => this.ask(), { signal });
    onChange(signal, () => this.ask());
  }

  /** Searches if the question is new, or if the last try failed and the server answers again. */
  ask() {
    const { sketch, id, win } = this.#draft;
    const solution = win ?? (state.level?.id === id ? state.level.solution : undefined);
    const puzzle = { ...drawingOf(sketch), rules: state.rules, solution };
    const isBoard = sketch.text === undefined && openPlaces(sketch).length === 0;
    const question = isBoard ? JSON.stringify([puzzle, rulesStamp()]) : "";
    if (question !== this.#question || (this.failure && !state.outage)) {
      this.#question = question;
      this.proof = null;
      this.failure = "";
      this.#search.run(async (signal) => {
        if (!question) return;
        this.proof = await analyze(puzzle, signal);
        this.#changed();
      });
    }
    this.#changed();
  }
}
