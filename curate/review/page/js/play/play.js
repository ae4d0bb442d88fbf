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
import { ACTION, directionOf, OFFSETS } from "./cells.js";
import { Playthrough } from "./playthrough.js";
import { Stage } from "./stage.js";
import { Transport } from "./transport.js";

/**
 * @typedef {object} Terms
 * @property {Target & {solution?: string, error?: string}} level
 * @property {Playthrough} play the reviewer's own, which is changed in place
 * @property {(moves: string, signal: AbortSignal) => Promise<Hint>} hint
 * @property {(moves: string) => void} [onWin] hears of the reviewer's own wins
 */

/** The overlay stays on from level to level. */
let showsDeadCells = false;

export class PlayView {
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
    this.#stage = new Stage(terms.play, host, signal);
    this.#hintSearch = new Latest(signal, (text) => this.#stage.message.say("bad", text));
    this.#transport = new Transport((frame) => this.#show(frame), signal);
    this.#buttons = this.#bindCommands(signal);
    const { hint, solution, dead } = this.#buttons;
    const hasDeadCells = terms.play.puzzle.deadCells !== null;
    this.element = this.#stage.element;
    this.element.append(
      html("div", { class: "toolbar aids" }, hint, solution, hasDeadCells && dead, this.#transport.element),
    );
    this.#stage.draw();
  }

  /** @param {AbortSignal} signal */
  #bindCommands(signal) {
    const hint = { label: "Hint", icon: "hint", key: "h", run: () => this.#stage.inOrder(() => this.#hint()) };
    const solution = { label: "Solution", icon: "play", key: "p", run: () => this.#toggleSolution() };
    const dead = { label: "Dead cells", icon: "dead", key: "o", run: () => this.#toggleDeadCells() };
    const { hasAction, deadCells } = this.#terms.play.puzzle;
    const onSpace = () => {
      if (this.#watching) this.#transport.toggle();
      else if (hasAction) this.#stage.press(ACTION);
      else this.#toggleSolution();
    };
    bindKeys("Aids", signal, [
      ...bindingsOf({ ...hint, label: "Hint; again to take it" }, solution, ...(deadCells ? [dead] : [])),
      { keys: [" "], does: hasAction ? "Action, or pause the solution" : "Play or pause the solution", run: onSpace },
    ]);
    return { hint: button(hint), solution: button(solution), dead: button(dead) };
  }

  /** @param {Terms["level"]} level what is now known of it */
  setLevel(level) {
    this.#terms.level = level;
    this.#stage.draw();
  }

  get #watching() {
    return this.#stage.play !== this.#terms.play;
  }

  /**
   * A move in the middle of the solution takes over from there.
   * @param {string} act
   */
  #played(act) {
    const { play, onWin } = this.#terms;
    if (this.#watching && act !== "move") return this.#transport.seek(this.#stage.play.at);
    if (this.#watching) {
      this.#transport.pause();
      play.replay(this.#stage.play.made);
      this.#stage.play = play;
    }
    if (act === "move" && play.won) onWin?.(play.made);
  }

  /** @param {number} at */
  #show(at) {
    this.#stage.stopWalking();
    this.#stage.play.seek(at);
    this.#stage.draw();
  }

  #toggleSolution() {
    const { level, play } = this.#terms;
    const { solution } = level;
    if (!solution) return;
    const toggle = () => {
      if (this.#watching) {
        this.#transport.pause();
        this.#stage.play = play;
        this.#show(play.at);
      } else {
        this.#stage.play = new Playthrough(play.puzzle, solution);
        this.#transport.load(this.#stage.play.length);
        this.#transport.play();
      }
    };
    this.#stage.inOrder(toggle, () => play.puzzle.learn(play.puzzle.start, solution));
  }

  #toggleDeadCells() {
    showsDeadCells = !showsDeadCells;
    this.#drawControls();
  }

  #hint() {
    this.#stage.stopWalking();
    this.#transport.pause();
    if (this.#stage.isOver) return;
    if (this.#hinted) return this.#stage.press(this.#hinted);
    this.#stage.message.say("hint", "Searching…");
    this.#hintSearch.run(async (signal) => {
      const hint = await this.#terms.hint(this.#stage.play.made, signal);
      if (!signal.aborted) this.#showHint(hint);
    });
  }

  /** @param {Hint} hint */
  #showHint(hint) {
    const { play, message, view } = this.#stage;
    const { move, undo = hint.undoAtLeast ?? 0 } = hint;
    const advice = hintAdvice(hint, play.rules);
    if (!move) {
      const back = play.at - undo;
      const run = () => this.#stage.rewind(back);
      const offer = { label: `Undo ${counted(undo, "move")}`, icon: "undo", repeats: false, run };
      return message.say("bad", advice, undo ? offer : undefined);
    }
    const facing = directionOf(move);
    if (facing >= 0) fill(view.over, sprite("pointer", play.position.player + OFFSETS[facing], { facing }));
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
    const { score, rules } = this.#stage.play;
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
    const { play, message } = this.#stage;
    const { level } = this.#terms;
    if (this.#watching) message.say("plain", "The solution. Make a move to take over from here.");
    else if (level.error) message.say("bad", "Mend this board in the editor to play it.");
    else if (play.won) message.say("good", winAdvice(play, level));
    else message.say("plain", play.at > 0 ? "" : howToMove(play.puzzle));
  }
}
