// The report's board. It marks the losing pushes, or shows one of them, or replays an attempt.

/** @import { Board } from "../app/api.js" */
/** @import { Loss, TestersPlay } from "./data.js" */
import { pointOf, sprite, TILE } from "../play/board.js";
import { cellAt, directionOf, OFFSETS } from "../play/cells.js";
import { standing, UNDO } from "../play/log.js";
import { Playthrough } from "../play/playthrough.js";
import { Transport } from "../play/transport.js";
import { SokobanPuzzle } from "../sokoban/puzzle.js";
import { SokobanView } from "../sokoban/view.js";
import { button, MessageLine } from "../ui/controls.js";
import { fill, html, svg } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { figure, names } from "../ui/words.js";

export class Viewer {
  #board;
  #view = new SokobanView();
  #message = new MessageLine();
  #transport;
  #back = button({ label: "Losing pushes", icon: "left", run: () => this.#overview() });
  /** @type {Loss[]} */
  #losses = [];
  #summary = "Looking for the pushes that lost the level…";
  /** @type {{play: Playthrough, log: string, caption: string, isPresent: boolean} | null} what is replayed */
  #replay = null;

  /**
   * @param {Board} board the level as it is now
   * @param {AbortSignal} signal
   */
  constructor(board, signal) {
    this.#board = board;
    this.#transport = new Transport((frame) => this.#show(frame), signal);
    bindKeys("Replay", signal, this.#transport.bindings);
    this.element = html(
      "section",
      { class: "stage viewer" },
      html("div", { class: "floor-space" }, this.#view.element),
      this.#message.element,
      html("div", { class: "toolbar" }, this.#back, this.#transport.element),
    );
    this.#overview();
  }

  /**
   * @param {Loss[]} losses
   * @param {string} summary
   */
  markLosses(losses, summary) {
    this.#losses = losses;
    this.#summary = summary;
    if (!this.#replay) this.#overview();
  }

  /** @param {Loss} loss */
  showLoss(loss) {
    this.#load(this.#board, loss.moves, `The way to a losing push by ${names(loss.names)}`);
    this.#transport.seek(loss.moves.length - 1);
    fill(this.#view.over, markOf(loss));
    this.#message.say("bad", "This can still be won, but not after the marked move.");
  }

  /**
   * @param {TestersPlay} play
   * @param {number} attempt
   */
  showAttempt(play, attempt) {
    const caption = `${play.name}, attempt ${attempt + 1}${play.earlier ? ", on an earlier board" : ""}`;
    this.#load(play, play.attempts[attempt].moves, caption, !play.earlier);
    this.#transport.play();
  }

  #overview() {
    this.#replay = null;
    this.#transport.load(0);
    this.#view.draw(this.#board);
    const marks = this.#losses.map((loss) => Object.assign(markOf(loss), { onclick: () => this.showLoss(loss) }));
    fill(this.#view.over, ...marks);
    this.element.classList.remove("replaying", "won");
    this.#message.say("plain", this.#summary);
  }

  /**
   * @param {Board} board
   * @param {string} log
   * @param {string} caption
   */
  #load(board, log, caption, isPresent = true) {
    this.#replay = { play: new Playthrough(new SokobanPuzzle(board, board.rules)), log, caption, isPresent };
    this.#view.draw(board);
    this.element.classList.add("replaying");
    this.element.scrollIntoView({ block: "nearest" });
    this.#transport.load(log.length);
  }

  /** @param {number} frame */
  #show(frame) {
    if (!this.#replay) return;
    const { play, log, caption, isPresent } = this.#replay;
    play.replay(standing(log.slice(0, frame)));
    this.#view.show(play.position, play.made.at(-1));
    this.element.classList.toggle("won", play.won);
    const loss = isPresent && this.#losses.find(({ lines }) => lines.some((line) => play.made.startsWith(line)));
    fill(this.#view.over, loss && markOf(loss));
    const act = log[frame - 1] === UNDO ? ", an undo" : "";
    const step = `${caption}: step ${figure(frame)} of ${figure(log.length)}${act}`;
    if (loss) this.#message.say("bad", `${step}. The marked move has lost the level.`);
    else this.#message.say("plain", step);
  }
}

/**
 * An arrow on the edge that the player crossed, with the number of testers who made that move.
 * @param {Loss} loss
 */
function markOf({ moves, from, testers, names: who }) {
  const facing = directionOf(moves.slice(-1));
  const ahead = cellAt(from) + OFFSETS[facing];
  const [tail, head] = [pointOf(cellAt(from), TILE / 2), pointOf(ahead, TILE / 2)];
  const [across, down] = head.map((n, axis) => (n - tail[axis]) / TILE);
  // The count stands beside the arrow, so that those of one cell's four arrows don't meet.
  const [x, y] = [tail[0] + across * 17 - down * 9.5, tail[1] + down * 17 + across * 9.5];
  return svg(
    "g",
    { class: "loss" },
    svg("title", {}, `${names(who)} lost the level with this move`),
    sprite("pointer", ahead, { facing }),
    svg("g", { transform: `translate(${x} ${y})` }, svg("circle", { r: 5 }), svg("text", {}, String(testers))),
  );
}
