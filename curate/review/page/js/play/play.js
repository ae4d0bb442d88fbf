// Playing a board: the keys and the pointer, the score, hints, deadlocks and the solution.

/** @import { Hint, Proof, StuckCrate } from "../app/api.js" */
/** @import { Cell } from "./rules.js" */
import { hintAdvice, stuckAdvice, winAdvice } from "./advice.js";
import * as api from "../app/api.js";
import { area, BoardView, sprite } from "./board.js";
import { bindingsOf, button, MessageLine, setPressed } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { Game } from "./game.js";
import { ARROWS, bindKeys, keyOf } from "../ui/keys.js";
import { Latest, pause } from "../ui/latest.js";
import { cellAt, directionOf, OFFSETS, placeOf, PULLS, WALKS } from "./rules.js";
import { Transport } from "./transport.js";
import { counted, figure, nounFor, unit } from "../ui/words.js";

const WASD = ["a", "w", "d", "s"];
const WALK_MS = 70;

/** The overlay stays on from level to level. */
let showsDeadCells = false;

export class Play {
  #level;
  /** The reviewer's own game, and the one on show: that, or the solution. */
  #own;
  #game;
  #board;
  #score = html("p", { class: "score" });
  #message = new MessageLine();
  #transport;
  #buttons;
  /** The walk to a tapped cell, which any other move ends. */
  #walk;
  #hintSearch;
  #deadlockCheck;
  #pulling = false;
  #hinted = "";
  /** @type {number | null} while a crate is stuck, how many moves to keep so as to free it */
  #lastFree = null;

  /**
   * @param {Proof} level
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(level, game, signal) {
    this.#level = level;
    this.#own = this.#game = game;
    this.#board = new BoardView(game.board);
    this.#board.element.onclick = (event) => this.#goTo(this.#board.cellUnder(event), event.shiftKey);
    const failed = (/** @type {string} */ text) => this.#message.say("bad", text);
    this.#walk = new Latest(signal, failed);
    this.#hintSearch = new Latest(signal, failed);
    this.#deadlockCheck = new Latest(signal, failed);
    this.#transport = new Transport((frame) => this.#seek(frame), signal);
    this.#buttons = this.#bindCommands(signal);
    const { undo, redo, restart, pull, hint, solution, dead } = this.#buttons;
    this.element = html(
      "section",
      { class: "stage play" },
      html("div", { class: "toolbar" }, this.#score, undo, redo, restart, game.rules.pull && pull),
      html("div", { class: "floor-space" }, this.#board.element),
      this.#message.element,
      html("div", { class: "toolbar aids" }, hint, solution, dead, this.#transport.element),
    );
    this.#draw();
  }

  /** @param {AbortSignal} signal */
  #bindCommands(signal) {
    const undo = { label: "Undo", icon: "undo", key: "z", repeats: true, run: () => this.#rewind(this.#game.at - 1) };
    const redo = { label: "Redo", icon: "redo", key: "y", repeats: true, run: () => this.#rewind(this.#game.at + 1) };
    const restart = { label: "Restart", icon: "restart", key: "r", run: () => this.#rewind(0) };
    const hint = { label: "Hint", icon: "hint", key: "h", run: () => this.#hint() };
    const solution = { label: "Solution", icon: "play", key: "p", run: () => this.#toggleSolution() };
    const dead = { label: "Dead cells", icon: "dead", key: "o", run: () => this.#toggleDeadCells() };
    const pull = { label: "Pull", icon: "pull", run: () => this.#togglePull() };
    const move = (/** @type {KeyboardEvent} */ event) => {
      this.#walk.drop();
      this.#step([...ARROWS, ...WASD].indexOf(keyOf(event)) % 4, event.shiftKey);
    };
    bindKeys("Play", signal, [
      { keys: ARROWS, does: "Move", repeats: true, run: move },
      { keys: WASD, shown: ["W", "A", "S", "D"], does: "Move", repeats: true, run: move },
      ...(this.#game.rules.pull ? [{ keys: ["Shift"], does: "Hold to pull", run: () => {} }] : []),
      ...bindingsOf(undo, redo, restart, { ...hint, label: "Hint; again to take it" }, solution, dead),
      {
        keys: [" "],
        does: "Play or pause the solution",
        run: () => (this.#watching ? this.#transport.toggle() : this.#toggleSolution()),
      },
    ]);
    return {
      undo: button(undo),
      redo: button(redo),
      restart: button(restart),
      pull: button(pull),
      hint: button(hint),
      solution: button(solution),
      dead: button(dead),
    };
  }

  get #watching() {
    return this.#game !== this.#own;
  }

  get #isOver() {
    return this.#game.won || Boolean(this.#level.error);
  }

  get #question() {
    return { rows: this.#level.rows, rules: this.#game.rules, moves: this.#game.made };
  }

  /**
   * @param {number} direction
   * @param {boolean} shifted pulls if it can, as the Pull button does
   */
  #step(direction, shifted) {
    const pulls = shifted || this.#pulling;
    if (!(pulls && this.#move(PULLS[direction]))) this.#move(WALKS[direction]);
  }

  /**
   * A move in the middle of the solution takes the game over from there.
   * @param {string} move
   */
  #move(move) {
    if (this.#isOver || !this.#game.play(move)) return false;
    this.#transport.pause();
    this.#own = this.#game;
    this.#draw();
    return true;
  }

  /**
   * @param {Cell} cell
   * @param {boolean} shifted
   */
  #goTo(cell, shifted) {
    this.#walk.drop();
    this.#transport.pause();
    const { board, position } = this.#game;
    const direction = OFFSETS.indexOf(cell - position.player);
    if (this.#isOver || !board.floor.has(cell)) return;
    if (direction >= 0) return this.#step(direction, shifted);
    if (position.crates.includes(cell)) return this.#message.say("plain", "To push a crate, walk next to it first.");
    this.#walk.run(async (signal) => {
      const route = await api.trace({ ...this.#question, to: placeOf(cell) }, signal);
      if (route.status === "unreachable") this.#message.say("plain", "There is no way there without a push.");
      for (const move of route.path) {
        this.#move(move);
        await pause(WALK_MS, signal);
      }
    });
  }

  /** @param {number} at */
  #rewind(at) {
    if (this.#watching) this.#transport.seek(at);
    else this.#seek(at);
  }

  /** @param {number} at */
  #seek(at) {
    this.#walk.drop();
    this.#game.seek(at);
    this.#draw();
  }

  #toggleSolution() {
    const { solution } = this.#level;
    if (!solution) return;
    if (this.#watching) {
      this.#transport.pause();
      this.#game = this.#own;
      return this.#seek(this.#own.at);
    }
    this.#game = new Game(this.#own.board, this.#own.rules, solution);
    this.#transport.load(this.#game.length);
    this.#transport.play();
  }

  #toggleDeadCells() {
    showsDeadCells = !showsDeadCells;
    this.#drawControls();
  }

  #togglePull() {
    this.#pulling = !this.#pulling;
    this.#drawControls();
  }

  #hint() {
    this.#walk.drop();
    this.#transport.pause();
    if (this.#isOver) return;
    if (this.#hinted) return void this.#move(this.#hinted);
    this.#message.say("hint", "Searching…");
    this.#hintSearch.run(async (signal) => {
      const hint = await api.hint(this.#question, signal);
      await this.#deadlockCheck.ended; // or its message would replace the hint
      if (!signal.aborted) this.#showHint(hint);
    });
  }

  /** @param {Hint} hint */
  #showHint(hint) {
    const { move, undo = hint.undoAtLeast } = hint;
    const advice = hintAdvice(hint, this.#game);
    if (!move) {
      const offer = undo
        ? { label: `Undo ${counted(undo, "move")}`, icon: "undo", run: () => this.#rewind(this.#game.at - undo) }
        : undefined;
      return this.#message.say("bad", advice, offer);
    }
    const arrow = sprite("arrow", this.#game.position.player + OFFSETS[directionOf(move)]);
    arrow.dataset.facing = String(directionOf(move));
    fill(this.#board.over, arrow);
    this.#hinted = move;
    this.#message.say("hint", advice, { label: "Take it", key: "h", run: () => this.#hint() });
  }

  #draw() {
    const { position, made, won, score, rules } = this.#game;
    const { par, error } = this.#level;
    this.#hintSearch.drop();
    this.#hinted = "";
    fill(this.#board.over);
    this.#board.show(position, made.at(-1));
    this.element.classList.toggle("won", won);
    fill(
      this.#score,
      html("b", {}, figure(score)),
      par === null ? nounFor(score, unit(rules)) : `of ${counted(par, unit(rules))}`,
      par !== null && score > par && html("span", { class: "badge changed" }, `${figure(score - par)} over par`),
    );
    this.#drawControls();
    if (this.#lastFree === null || won) this.#sayState();
    if (!error) this.#deadlockCheck.run((signal) => this.#checkDeadlocks(signal));
  }

  #drawControls() {
    const { undo, redo, restart, pull, hint, solution, dead } = this.#buttons;
    undo.disabled = restart.disabled = this.#game.at === 0;
    redo.disabled = this.#game.at === this.#game.length;
    hint.disabled = this.#isOver;
    solution.disabled = !this.#level.solution;
    setPressed(solution, this.#watching);
    setPressed(dead, showsDeadCells);
    setPressed(pull, this.#pulling);
    this.element.classList.toggle("watching", this.#watching);
    this.#board.element.classList.toggle("shows-dead", showsDeadCells);
  }

  #sayState() {
    const { won, at, rules } = this.#game;
    if (this.#watching) this.#message.say("plain", "The solution. Make a move to take over from here.");
    else if (this.#level.error) this.#message.say("bad", "Mend this board in the editor to play it.");
    else if (won) this.#message.say("good", winAdvice(this.#game, this.#level.par));
    else if (at > 0) this.#message.say("plain", "");
    else this.#message.say("plain", `Move with the arrows or WASD, or tap a cell.${rules.pull ? " Shift pulls." : ""}`);
  }

  /** @param {AbortSignal} signal */
  async #checkDeadlocks(signal) {
    const { stuck = [], deadCells = [] } = await api.deadlocks(this.#question, signal);
    fill(this.#board.under, area(deadCells.map(cellAt), "dead"));
    this.#showStuck(stuck);
  }

  /** @param {StuckCrate[]} stuck */
  #showStuck(stuck) {
    const { position, beforeLastPush, made } = this.#game;
    this.#board.markStuck(stuck.map(({ cell }) => position.crates.indexOf(cellAt(cell))));
    if (stuck.length === 0) {
      if (this.#lastFree !== null) this.#sayState();
      this.#lastFree = null;
      return;
    }
    const lastFree = (this.#lastFree = Math.min(this.#lastFree ?? Infinity, beforeLastPush));
    const undo = { label: "Undo it", icon: "undo", run: () => this.#rewind(lastFree) };
    this.#message.say("bad", stuckAdvice(stuck), made ? undo : undefined);
  }
}
