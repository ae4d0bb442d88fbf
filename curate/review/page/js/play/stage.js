// Playing a board: keys, taps and swipes, undo, and the warning of a deadlock. The review page and the playtest page
// both build on this, and it needs no server.

/** @import { Game } from "./game.js" */
/** @import { Cell } from "./rules.js" */
import { bindingsOf, button, MessageLine, setPressed } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { ARROWS, bindKeys, keyOf } from "../ui/keys.js";
import { Latest, pause } from "../ui/latest.js";
import { stuckAdvice } from "./advice.js";
import { area, BoardView } from "./board.js";
import { DeadlockCheck } from "./deadlocks.js";
import { FloorSpace } from "./floor-space.js";
import { movesCrate, OFFSETS, PULLS, WALKS } from "./rules.js";

const WASD = ["a", "w", "d", "s"];
/** A walk to a tapped cell sets off on each step a little before the last has ended. */
const WALK_OVERLAP_MS = 40;

/**
 * @typedef {object} Host The view around a stage.
 * @property {(act: "move" | "rewind" | "restart") => void} played hears that the person has changed the game
 * @property {() => void} draw fills in the score and the message, before any warning replaces the message
 * @property {boolean} [locked] refuses every move
 */

export class Stage {
  score = html("p", { class: "score" });
  message = new MessageLine();
  #host;
  #deadlocks;
  #space;
  #buttons;
  /** The walk to a tapped cell, which any other move ends. */
  #walk;
  #pulling = false;
  /** How long the last move takes to show, in milliseconds. */
  #travel = 0;

  /**
   * @param {Game} game
   * @param {Host} host
   * @param {AbortSignal} signal
   */
  constructor(game, host, signal) {
    /** The game on show. It may be replaced by another of the same board. */
    this.game = game;
    this.#host = host;
    this.view = new BoardView(game.board);
    this.#deadlocks = new DeadlockCheck(game.board, game.rules);
    fill(this.view.under, area(this.#deadlocks.deadCells, "dead"));
    this.#walk = new Latest(signal, (text) => this.message.say("bad", text));
    const gestures = { tap: this.#goTo.bind(this), swipe: this.#step.bind(this) };
    this.#space = new FloorSpace(this.view, game.board, gestures, signal);
    this.#buttons = this.#bindCommands(signal);
    const { undo, redo, restart, pull } = this.#buttons;
    this.element = html(
      "section",
      { class: "stage play" },
      html("div", { class: "toolbar moves" }, this.score, undo, redo, restart, game.rules.pull && pull),
      this.#space.element,
      this.message.element,
    );
  }

  /** @param {AbortSignal} signal */
  #bindCommands(signal) {
    const undo = { label: "Undo", icon: "undo", key: "z", repeats: true, run: () => this.rewind(this.game.at - 1) };
    const redo = { label: "Redo", icon: "redo", key: "y", repeats: true, run: () => this.rewind(this.game.at + 1) };
    const restart = { label: "Restart", icon: "restart", key: "r", run: () => this.rewind(0, "restart") };
    const pull = { label: "Pull", icon: "pull", run: () => this.#togglePull() };
    const move = (/** @type {KeyboardEvent} */ event) =>
      this.#step([...ARROWS, ...WASD].indexOf(keyOf(event)) % 4, event.shiftKey);
    bindKeys("Play", signal, [
      { keys: ARROWS, does: "Move", repeats: true, run: move },
      { keys: WASD, shown: ["W", "A", "S", "D"], does: "Move", repeats: true, run: move },
      ...(this.game.rules.pull ? [{ keys: ["Shift"], does: "Hold to pull", run: () => {} }] : []),
      ...bindingsOf(undo, redo, restart),
    ]);
    return { undo: button(undo), redo: button(redo), restart: button(restart), pull: button(pull) };
  }

  get isOver() {
    return this.game.won || Boolean(this.#host.locked);
  }

  /**
   * Makes a move and says whether it was legal.
   * @param {string} move
   */
  move(move) {
    if (this.isOver || !this.game.play(move)) return false;
    this.#host.played("move");
    this.draw();
    return true;
  }

  /**
   * @param {number} at how many moves to keep
   * @param {"rewind" | "restart"} act
   */
  rewind(at, act = "rewind") {
    this.stopWalking();
    this.game.seek(at);
    this.#host.played(act);
    this.draw();
  }

  stopWalking() {
    this.#walk.drop();
  }

  draw() {
    const { position, made, won, at, length } = this.game;
    const { undo, redo, restart } = this.#buttons;
    this.#travel = this.view.show(position, made.at(-1));
    this.#space.follow(position.player);
    this.element.classList.toggle("won", won);
    undo.disabled = restart.disabled = at === 0;
    redo.disabled = at === length;
    this.#host.draw();
    this.#warn();
  }

  /**
   * @param {number} direction
   * @param {boolean} shifted pulls if it can, as the Pull button does
   */
  #step(direction, shifted = false) {
    this.stopWalking();
    const pulls = shifted || this.#pulling;
    if (!(pulls && this.move(PULLS[direction]))) this.move(WALKS[direction]);
  }

  /**
   * @param {Cell} cell
   * @param {boolean} shifted
   */
  #goTo(cell, shifted) {
    this.stopWalking();
    const { board, position } = this.game;
    const direction = OFFSETS.indexOf(cell - position.player);
    if (this.isOver || !board.floor.has(cell)) return;
    if (direction >= 0) return this.#step(direction, shifted);
    if (position.crates.includes(cell)) return this.message.say("plain", "To push a crate, walk next to it first.");
    const moves = this.game.walkTo(cell);
    if (moves === undefined) return this.message.say("plain", "Walking alone doesn't lead there.");
    this.#walk.run(async (signal) => {
      for (const move of moves) {
        this.move(move);
        await pause(this.#travel - WALK_OVERLAP_MS, signal);
      }
    });
  }

  #togglePull() {
    this.#pulling = !this.#pulling;
    setPressed(this.#buttons.pull, this.#pulling);
  }

  #warn() {
    const stuck = this.#host.locked ? null : this.#deadlocks.stuck(this.game.position);
    this.view.markStuck(stuck?.map(({ crate }) => crate) ?? []);
    if (!stuck) return;
    const { history, made } = this.game;
    const lastFree = [...made].findLastIndex((move, i) => movesCrate(move) && !this.#deadlocks.stuck(history[i]));
    const undo = { label: "Undo it", icon: "undo", repeats: false, run: () => this.rewind(lastFree) };
    this.message.say("bad", stuckAdvice(stuck), lastFree >= 0 ? undo : undefined);
  }
}
