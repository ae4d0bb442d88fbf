// A level of a game with its own rules. Only the server can run those, so the page asks what each key does. Every
// answer also covers the keys that may come next, and play seldom has to wait for one.

/** @import { Drawing, OwnGame, Turn } from "../app/api.js" */
/** @import { Cell } from "../play/cells.js" */
/** @import { Puzzle } from "../play/playthrough.js" */
/** @import { Frame } from "./view.js" */
import * as api from "../app/api.js";
import { ACTION, cellAt, directionAlong, NOWHERE, placeOf, WALKS } from "../play/cells.js";
import { frameOf, SpriteView } from "./view.js";

/** A node of the tree of all that the server has told. A key that does nothing leads back to the same node. */
class Position {
  /** @type {Map<string, Position>} */
  next = new Map();
  /** @type {Promise<void> | null} the question about what lies ahead, once it is asked */
  asked = null;
  /** @type {Frame | null} Most positions are never shown, so this is made on demand. */
  #frame = null;
  /** The keys that lead here from the start. */
  moves = "";
  #game;
  #parent;

  /**
   * @param {OwnGame} game
   * @param {Position | null} parent
   * @param {Omit<Turn, "from">} turn that leads here
   */
  constructor(game, parent, turn) {
    this.#game = game;
    this.#parent = parent;
    this.turn = turn;
    this.moves = (parent?.moves ?? "") + turn.key;
  }

  /** @param {Frame} frame */
  set frame(frame) {
    this.#frame = frame;
  }

  get frame() {
    if (this.#frame) return this.#frame;
    const turns = [];
    /** @type {Position} */
    let known = this;
    while (!known.#frame && known.#parent) {
      turns.push(known.turn);
      known = known.#parent;
    }
    this.#frame = new Map(known.#frame);
    for (const { x, y, objects } of turns.reverse().flatMap(({ changes }) => changes)) {
      this.#frame.set(cellAt([x, y]), objects);
    }
    return this.#frame;
  }

  /** The cell of the first player. */
  get player() {
    const players = this.#game.objects.filter(({ player }) => player).map(({ name }) => name);
    return [...this.frame].find(([, names]) => names.some((name) => players.includes(name)))?.[0] ?? NOWHERE;
  }
}

/** @implements {Puzzle} */
export class OwnPuzzle {
  deadCells = null;
  #game;
  #drawing;
  #knowsStart = false;
  /** @type {Position | null} where to look ahead once the answer that is on its way has come */
  #wanted = null;

  /**
   * @param {Drawing} drawing
   * @param {OwnGame} game
   * @param {api.Rules} rules which say what par counts
   */
  constructor({ rows, legend }, game, rules) {
    this.rules = rules;
    this.#game = game;
    this.#drawing = { rows, legend };
    this.hasAction = game.keys.includes(ACTION);
    this.start = new Position(game, null, { key: "", letter: "", changes: [] });
    this.start.frame = frameOf(game, rows);
  }

  /**
   * @param {Position} from
   * @param {string} keys
   * @returns {Promise<void> | null}
   */
  learn(from, keys) {
    if (!this.#knowsStart) return this.#askAhead(this.start);
    let position = from;
    for (const [i, key] of [...keys.toLowerCase()].entries()) {
      if (position.turn.won || position.turn.endless || !this.#game.keys.includes(key)) return null;
      const next = position.next.get(key);
      if (!next) return i === keys.length - 1 ? this.#askAhead(position) : this.#ask(position, keys.slice(i));
      position = next;
    }
    return null;
  }

  /** @param {Position} position */
  async lookAhead(position) {
    const isBusy = this.#wanted !== null;
    this.#wanted = position;
    if (isBusy) return;
    while (!this.#wanted.asked && !this.#wanted.turn.endless) {
      try {
        await this.#askAhead(this.#wanted);
      } catch {
        break; // the next key asks again, and reports the cause
      }
    }
    this.#wanted = null;
  }

  /** @param {Position} position */
  #askAhead(position) {
    position.asked ??= this.#ask(position, "").catch((error) => {
      position.asked = null;
      throw error;
    });
    return position.asked;
  }

  /**
   * @param {Position} position
   * @param {string} keys
   */
  async #ask(position, keys) {
    const question = { ...this.#drawing, game: this.#game.stamp, moves: position.moves, keys: keys.toLowerCase() };
    const { start, turns } = await api.turns(question);
    if (start) {
      this.#knowsStart = true;
      this.start.turn = start;
      this.start.frame = new Map(start.changes.map(({ x, y, objects }) => [cellAt([x, y]), objects]));
    }
    const positions = [position];
    for (const turn of turns) {
      const from = positions[turn.from];
      const to = from.next.get(turn.key) ?? (turn.idle ? from : new Position(this.#game, from, turn));
      from.next.set(turn.key, to);
      positions.push(to);
    }
  }

  /**
   * @param {Position} from
   * @param {string} key
   */
  step(from, key) {
    const to = from.next.get(key.toLowerCase());
    return to && { move: to === from ? "" : to.turn.letter, to };
  }

  /** @param {Position} position */
  isWon({ turn }) {
    return Boolean(turn.won);
  }

  /** @param {Position} position */
  stuck({ turn }) {
    return turn.endless ? { advice: "That turn never ends: its rules run again and again.", pieces: [] } : null;
  }

  /**
   * One step toward the cell, since any key may set off a rule.
   * @param {Position} position
   * @param {Cell} cell
   */
  wayTo({ player }, cell) {
    if (cell === NOWHERE || player === NOWHERE) return { keys: "" };
    if (cell === player) return { keys: this.hasAction ? ACTION : "" };
    const [across, down] = placeOf(cell).map((n, axis) => n - placeOf(player)[axis]);
    return { keys: WALKS[directionAlong(across, down)] };
  }

  view() {
    const view = new SpriteView(this.#game);
    view.draw(this.#drawing);
    return view;
  }
}
