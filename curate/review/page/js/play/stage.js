// Playing a puzzle: keys, taps and swipes, undo, and the warning of a deadlock. The review page and the playtest page
// both build on this.

/** @import { Cell } from "./cells.js" */
/** @import { Playthrough } from "./playthrough.js" */
import { bindingsOf, button, MessageLine, setPressed } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { ARROWS, bindKeys, keyOf } from "../ui/keys.js";
import { InOrder, Latest, pause } from "../ui/latest.js";
import { area } from "./board.js";
import { ACTION, directionOf, OFFSETS, PULLS, WALKS } from "./cells.js";
import { FloorSpace } from "./floor-space.js";

const WASD = ["a", "w", "d", "s"];
/** A walk to a tapped cell sets off on each step a little before the last has ended. */
const WALK_OVERLAP_MS = 40;

/**
 * @typedef {object} Host The view around a stage.
 * @property {(act: "move" | "rewind" | "restart") => void} played hears that the person has changed the position
 * @property {() => void} draw fills in the score and the message, before any warning replaces the message
 * @property {boolean} [locked] refuses every move
 */

export class Stage {
  score = html("p", { class: "score" });
  message = new MessageLine();
  #host;
  #space;
  #buttons;
  /** A key may have to wait for the server, and then so must all that the person does after it. */
  #inputs;
  /** The walk to a tapped cell, which any other move ends. */
  #walk;
  #pulling = false;
  /** How long the last move takes to show, in milliseconds. */
  #travel = 0;

  /**
   * @param {Playthrough} play
   * @param {Host} host
   * @param {AbortSignal} signal
   */
  constructor(play, host, signal) {
    const { puzzle } = play;
    /** What is on show. It may be replaced by another playthrough of the same puzzle. */
    this.play = play;
    this.#host = host;
    this.view = puzzle.view();
    fill(this.view.under, area(puzzle.deadCells ?? [], "dead"));
    const complain = (/** @type {string} */ text) => this.message.say("bad", text);
    this.#walk = new Latest(signal, complain);
    this.#inputs = new InOrder(signal, complain);
    this.#space = new FloorSpace(this.view, { tap: this.#tap.bind(this), swipe: this.#step.bind(this) }, signal);
    this.#buttons = this.#bindCommands(signal);
    const { undo, redo, restart, pull, action } = this.#buttons;
    const extras = [puzzle.rules.pull && pull, puzzle.hasAction && action, this.#space.zoom];
    this.element = html(
      "section",
      { class: "stage play" },
      html("div", { class: "toolbar moves" }, this.score, undo, redo, restart, ...extras),
      this.#space.element,
      this.message.element,
    );
    // Rules may act before the first key, so that the start differs from the drawing.
    const learnStart = () => (host.locked ? null : puzzle.learn(puzzle.start, ""));
    if (learnStart()) this.inOrder(() => this.draw(), learnStart);
  }

  /** @param {AbortSignal} signal */
  #bindCommands(signal) {
    const { rules, hasAction } = this.play.puzzle;
    const windBy = (/** @type {number} */ moves) => () => this.inOrder(() => this.rewind(this.play.at + moves));
    const startOver = () => this.inOrder(() => this.rewind(0, "restart"));
    const undo = { label: "Undo", icon: "undo", key: "z", repeats: true, run: windBy(-1) };
    const redo = { label: "Redo", icon: "redo", key: "y", repeats: true, run: windBy(1) };
    const restart = { label: "Restart", icon: "restart", key: "r", run: startOver };
    const pull = { label: "Pull", icon: "pull", run: () => this.#togglePull() };
    const act = { label: "Action", icon: "action", key: "x", repeats: true, run: () => this.press(ACTION) };
    const move = (/** @type {KeyboardEvent} */ event) =>
      this.#step([...ARROWS, ...WASD].indexOf(keyOf(event)) % 4, event.shiftKey);
    bindKeys("Play", signal, [
      { keys: ARROWS, does: "Move", repeats: true, run: move },
      { keys: WASD, shown: ["W", "A", "S", "D"], does: "Move", repeats: true, run: move },
      ...(rules.pull ? [{ keys: ["Shift"], does: "Hold to pull", run: () => {} }] : []),
      ...bindingsOf(...(hasAction ? [act] : []), undo, redo, restart),
    ]);
    return {
      undo: button(undo),
      redo: button(redo),
      restart: button(restart),
      pull: button(pull),
      action: button(act),
    };
  }

  get isOver() {
    return this.play.won || Boolean(this.#host.locked);
  }

  /**
   * Runs a command after the keys that came before it.
   * @param {() => void} run
   * @param {() => Promise<unknown> | null} [prepare]
   */
  inOrder(run, prepare) {
    this.#inputs.add(run, prepare);
  }

  /**
   * Plays the first of some keys that is legal.
   * @param {string[]} keys
   */
  press(...keys) {
    this.inOrder(
      () => keys.some((key) => this.#move(key)),
      () => (this.isOver ? null : this.play.puzzle.learn(this.play.position, keys[0])),
    );
  }

  /**
   * Says whether the key made a move.
   * @param {string} key
   */
  #move(key) {
    const before = this.play.at;
    if (!this.isOver) this.play.move(key);
    if (this.play.at === before) return false;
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
    this.play.seek(at);
    this.#host.played(act);
    this.draw();
  }

  stopWalking() {
    this.#walk.drop();
  }

  draw() {
    const { puzzle, position, made, won, at, length } = this.play;
    const { undo, redo, restart } = this.#buttons;
    this.#travel = this.view.show(position, made.at(-1));
    this.#space.follow(position.player);
    this.element.classList.toggle("won", won);
    undo.disabled = at === 0;
    restart.disabled = at === 0;
    redo.disabled = at === length;
    this.#host.draw();
    this.#warn();
    if (!this.isOver) puzzle.lookAhead(position);
  }

  /**
   * @param {number} direction
   * @param {boolean} shifted pulls if it can, as the Pull button does
   */
  #step(direction, shifted = false) {
    this.stopWalking();
    if (this.play.rules.pull && (shifted || this.#pulling)) this.press(PULLS[direction], WALKS[direction]);
    else this.press(WALKS[direction]);
  }

  /**
   * @param {Cell} cell
   * @param {boolean} shifted
   */
  #tap(cell, shifted) {
    this.stopWalking();
    if (this.isOver) return;
    const { puzzle, position } = this.play;
    const { keys, advice } = puzzle.wayTo(position, cell);
    if (advice) return this.message.say("plain", advice);
    if (OFFSETS.includes(cell - position.player) && keys) return this.#step(directionOf(keys), shifted);
    this.#walk.run(async (signal) => {
      for (const key of keys) {
        this.press(key);
        await pause(this.#travel - WALK_OVERLAP_MS, signal);
      }
    });
  }

  #togglePull() {
    this.#pulling = !this.#pulling;
    setPressed(this.#buttons.pull, this.#pulling);
  }

  #warn() {
    const { puzzle, position } = this.play;
    const stuck = this.#host.locked ? null : puzzle.stuck(position);
    this.view.markStuck?.(stuck?.pieces ?? []);
    if (!stuck) return;
    const lastFree = () => this.play.history.findLastIndex((earlier) => !puzzle.stuck(earlier));
    const undo = { label: "Undo it", icon: "undo", repeats: false, run: () => this.rewind(lastFree()) };
    this.message.say("bad", stuck.advice, puzzle.stuck(puzzle.start) ? undefined : undo);
  }
}
