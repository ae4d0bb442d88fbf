// Play as a reviewer has it: a stage with the par, hints, dead cells and the solution.

/** @import { Hint } from "../app/api.js" */
/** @import { Target } from "./advice.js" */
import { bindingsOf, button, setPressed } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { Latest } from "../ui/latest.js";
import { counted, figure, nounFor, unit } from "../ui/words.js";
import { hintAdvice, howToMove, winAdvice } from "./advice.js";
import { sprite } from "./board.js";
import { Game } from "./game.js";
import { directionOf, OFFSETS } from "./rules.js";
import { Stage } from "./stage.js";
import { Transport } from "./transport.js";

/**
 * @typedef {object} Terms
 * @property {Target & {solution?: string, error?: string}} level
 * @property {Game} game the reviewer's own, which is changed in place
 * @property {{hint: (moves: string, signal: AbortSignal) => Promise<Hint>}} [solver] without one, there are no hints
 * @property {(moves: string) => void} [onWin] hears of the reviewer's own wins
 */

/** The overlay stays on from level to level. */
let showsDeadCells = false;

export class Play {
  #terms;
  #stage;
  #transport;
  #buttons;
  #hintSearch;
  #hinted = "";

  /**
   * @param {Terms} terms
   * @param {AbortSignal} signal
   */
  constructor(terms, signal) {
    this.#terms = terms;
    const host = { played: this.#played.bind(this), draw: this.#draw.bind(this), locked: Boolean(terms.level.error) };
    this.#stage = new Stage(terms.game, host, signal);
    this.#hintSearch = new Latest(signal, (text) => this.#stage.message.say("bad", text));
    this.#transport = new Transport((frame) => this.#show(frame), signal);
    this.#buttons = this.#bindCommands(signal);
    const { hint, solution, dead } = this.#buttons;
    this.element = this.#stage.element;
    this.element.append(
      html("div", { class: "toolbar aids" }, terms.solver && hint, solution, dead, this.#transport.element),
    );
    this.#stage.draw();
  }

  /** @param {AbortSignal} signal */
  #bindCommands(signal) {
    const hint = { label: "Hint", icon: "hint", key: "h", run: () => this.#hint() };
    const solution = { label: "Solution", icon: "play", key: "p", run: () => this.#toggleSolution() };
    const dead = { label: "Dead cells", icon: "dead", key: "o", run: () => this.#toggleDeadCells() };
    const toggle = () => (this.#watching ? this.#transport.toggle() : this.#toggleSolution());
    bindKeys("Aids", signal, [
      ...bindingsOf({ ...hint, label: "Hint; again to take it" }, solution, dead),
      { keys: [" "], does: "Play or pause the solution", run: toggle },
    ]);
    return { hint: button(hint), solution: button(solution), dead: button(dead) };
  }

  get #watching() {
    return this.#stage.game !== this.#terms.game;
  }

  /**
   * A move in the middle of the solution takes the game over from there.
   * @param {string} act
   */
  #played(act) {
    const { game, onWin } = this.#terms;
    if (this.#watching && act !== "move") return this.#transport.seek(this.#stage.game.at);
    if (this.#watching) {
      this.#transport.pause();
      game.replay(this.#stage.game.made);
      this.#stage.game = game;
    }
    if (act === "move" && game.won) onWin?.(game.made);
  }

  /** @param {number} at */
  #show(at) {
    this.#stage.stopWalking();
    this.#stage.game.seek(at);
    this.#stage.draw();
  }

  #toggleSolution() {
    const { level, game } = this.#terms;
    if (!level.solution) return;
    if (this.#watching) {
      this.#transport.pause();
      this.#stage.game = game;
      return this.#show(game.at);
    }
    this.#stage.game = new Game(game.board, game.rules, level.solution);
    this.#transport.load(this.#stage.game.length);
    this.#transport.play();
  }

  #toggleDeadCells() {
    showsDeadCells = !showsDeadCells;
    this.#drawControls();
  }

  #hint() {
    const { solver } = this.#terms;
    this.#stage.stopWalking();
    this.#transport.pause();
    if (!solver || this.#stage.isOver) return;
    if (this.#hinted) return void this.#stage.move(this.#hinted);
    this.#stage.message.say("hint", "Searching…");
    this.#hintSearch.run(async (signal) => {
      const hint = await solver.hint(this.#stage.game.made, signal);
      if (!signal.aborted) this.#showHint(hint);
    });
  }

  /** @param {Hint} hint */
  #showHint(hint) {
    const { game, message, view } = this.#stage;
    const { move, undo = hint.undoAtLeast ?? 0 } = hint;
    const advice = hintAdvice(hint, game);
    if (!move) {
      const back = game.at - undo;
      const run = () => this.#stage.rewind(back);
      const offer = { label: `Undo ${counted(undo, "move")}`, icon: "undo", repeats: false, run };
      return message.say("bad", advice, undo ? offer : undefined);
    }
    const facing = directionOf(move);
    fill(view.over, sprite("pointer", game.position.player + OFFSETS[facing], { facing }));
    this.#hinted = move;
    message.say("hint", advice, { label: "Take it", key: "h", repeats: false, run: () => this.#hint() });
  }

  #draw() {
    this.#hintSearch.drop();
    this.#hinted = "";
    fill(this.#stage.view.over);
    this.#drawScore();
    this.#drawControls();
    this.#sayState();
  }

  #drawScore() {
    const { score, rules } = this.#stage.game;
    const { par, best } = this.#terms.level;
    const over = par === null ? 0 : score - par;
    fill(
      this.#stage.score,
      html("b", {}, figure(score)),
      html("span", {}, par === null ? nounFor(score, unit(rules)) : `of ${counted(par, unit(rules))}`),
      over > 0 && html("span", { class: "badge changed" }, `${figure(over)} over par`),
      par === null && Boolean(best) && html("span", { class: "badge" }, `best known: ${figure(best ?? 0)}`),
    );
  }

  #drawControls() {
    const { hint, solution, dead } = this.#buttons;
    hint.disabled = this.#stage.isOver;
    solution.disabled = !this.#terms.level.solution;
    setPressed(solution, this.#watching);
    setPressed(dead, showsDeadCells);
    this.element.classList.toggle("watching", this.#watching);
    this.#stage.view.element.classList.toggle("shows-dead", showsDeadCells);
  }

  #sayState() {
    const { game, message } = this.#stage;
    const { level } = this.#terms;
    if (this.#watching) message.say("plain", "The solution. Make a move to take over from here.");
    else if (level.error) message.say("bad", "Mend this board in the editor to play it.");
    else if (game.won) message.say("good", winAdvice(game, level));
    else message.say("plain", game.at > 0 ? "" : howToMove(game.rules));
  }
}
