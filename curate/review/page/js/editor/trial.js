// "Try it": playing the board that is being edited.

/** @import { Proof } from "../app/api.js" */
/** @import { Draft } from "./draft.js" */
import { drawingOf, isSameBoard, puzzleKey } from "./sketch.js";
import { puzzleOf } from "../app/game.js";
import { hintsFor } from "../app/hints.js";
import { state } from "../app/state.js";
import { keepWin } from "../level/win.js";
import { PlayView } from "../play/play.js";
import { Playthrough } from "../play/playthrough.js";
import { bindKeys } from "../ui/keys.js";

export class Trial {
  #life = new AbortController();
  #draft;
  #drawing;
  #key;
  #play;
  #view;
  /** @type {Proof | null} */
  #proof = null;

  /**
   * @param {Draft} draft
   * @param {() => void} leave
   */
  constructor(draft, leave) {
    const { signal } = this.#life;
    this.#draft = draft;
    this.#drawing = drawingOf(draft.sketch);
    this.#key = puzzleKey(this.#drawing);
    this.#play = new Playthrough(puzzleOf(this.#drawing));
    const hint = hintsFor({ ...this.#drawing, solution: draft.win ?? state.level?.solution }, state.rules);
    const onWin = this.#keepWin.bind(this);
    this.#view = new PlayView({ level: { par: null }, play: this.#play, hint, onWin }, signal);
    this.element = this.#view.element;
    bindKeys("Trial", signal, [{ keys: ["Escape"], does: "Back to the editor", run: leave }]);
  }

  /** Whether the draft or the rules have changed under it. */
  get isStale() {
    return this.#key !== puzzleKey(this.#draft.sketch);
  }

  /**
   * Play need not wait for the par.
   * @param {Proof | null} proof
   */
  learn(proof) {
    if (!proof || proof === this.#proof) return;
    this.#proof = proof;
    this.#view.setLevel(proof);
  }

  end() {
    this.#life.abort();
  }

  /**
   * A win on the stored board is saved at once, and one on any other goes with the draft.
   * @param {string} moves
   */
  #keepWin(moves) {
    const { par = null, best = Infinity } = this.#proof ?? {};
    const { score } = this.#play;
    const isStored = this.#draft.id === state.level?.id && isSameBoard(this.#drawing, state.level);
    if (isStored) keepWin(state.level, moves);
    else if (par === null && score < best) this.#draft.noteWin(this.#drawing, { moves, score });
  }
}
