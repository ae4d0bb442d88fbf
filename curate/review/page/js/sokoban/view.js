// Draws a Sokoban board, from the drawings in play/art.js.

/** @import { Drawing } from "../app/api.js" */
/** @import { Cell } from "../play/cells.js" */
/** @import { Board, Position } from "./rules.js" */
/** @import { Floor } from "./tiles.js" */
import { area, Canvas, moveTo, PADDING, pointOf, sprite, TILE } from "../play/board.js";
import { cellAt, directionOf, NOWHERE, OFFSETS, placeOf, WAYS } from "../play/cells.js";
import { fill, svg } from "../ui/dom.js";
import { covers, floorAt, isShut, readBoard } from "./rules.js";
import { looksOf } from "./tiles.js";

const WALL_FACE = 6;
const WALL_RADIUS = 6;
const STEP_MS = 110;
/** What each further cell of a slide adds to a step. */
const SLIDE_MS = 55;

/**
 * How long a piece takes over a move. One that leaps, as at a restart, takes no longer than over a step.
 * @param {Cell} from
 * @param {Cell} to
 */
function travelTime(from, to) {
  const [across, down] = placeOf(from).map((n, axis) => Math.abs(n - placeOf(to)[axis]));
  return STEP_MS + (across && down ? 0 : SLIDE_MS * Math.max(0, across + down - 1));
}

/**
 * @param {Cell} cell
 * @param {number} [look]
 */
function goalSprite(cell, look) {
  return sprite(look === undefined ? "goal" : "colored-goal", cell, { look });
}

/**
 * @param {Cell} cell
 * @param {Floor} floor
 * @param {Map<string, number>} doorLooks
 */
function specialSprite(cell, { kind, label }, doorLooks) {
  if (kind === "arrow" || kind === "gate") return sprite(kind, cell, { facing: WAYS.indexOf(label) });
  if (kind === "plate" || kind === "door") return sprite(kind, cell, { look: doorLooks.get(label) });
  return sprite(kind === "ice" && label ? "crate-ice" : kind, cell);
}

/**
 * A small copy of a tile, for the corner of a crate that hides it.
 * @param {SVGElement} tile
 */
function reminderOf(tile) {
  const copy = /** @type {SVGElement} */ (tile.cloneNode(true));
  const small = svg("g", { class: "small" }, svg("rect", { width: TILE, height: TILE, rx: 7 }), copy);
  const element = svg("g", { class: "reminder" }, small);
  element.style.transform = tile.style.transform;
  copy.style.transform = "";
  return element;
}

/**
 * The outline of the walls as one shape, rounded at its outer corners.
 * @param {Set<Cell>} walls
 * @param {number} lift how far to raise each lower edge, which bares the wall's face
 */
function wallOutline(walls, lift) {
  return [...walls]
    .map((cell) => {
      const [left, up, right, down] = OFFSETS.map((offset) => !walls.has(cell + offset));
      const [a, b, c, d] = [up && left, up && right, down && right, down && left].map((bare) =>
        bare ? WALL_RADIUS : 0,
      );
      const [x, y] = pointOf(cell);
      const bottom = y + TILE - (down ? lift : 0);
      return (
        `M${x} ${y + a}q0 -${a} ${a} -${a}H${x + TILE - b}q${b} 0 ${b} ${b}` +
        `V${bottom - c}q0 ${c} -${c} ${c}H${x + d}q-${d} 0 -${d} -${d}z`
      );
    })
    .join("");
}

/**
 * The floor runs a little way under the walls, so that their round corners show no gap.
 * @param {Board} board
 */
function drawFloor({ floor, walls }) {
  const lips = [
    [-WALL_RADIUS, 0],
    [0, -WALL_RADIUS],
    [WALL_RADIUS, 0],
    [0, WALL_RADIUS],
  ].map((shift, direction) => {
    const lip = area(
      [...floor].filter((cell) => walls.has(cell + OFFSETS[direction])),
      "floor",
    );
    lip.setAttribute("transform", `translate(${shift})`);
    return lip;
  });
  return [...lips, area(floor, "floor"), area(floor, "floor-checks")];
}

/** @param {Board} board */
function drawWalls({ walls }) {
  const whole = wallOutline(walls, 0);
  const top = wallOutline(walls, WALL_FACE);
  return [
    svg("path", { class: "shade", d: whole, transform: `translate(0 ${PADDING - 1})` }),
    svg("path", { class: "wall-face", d: whole }),
    svg("path", { class: "wall-top", d: top }),
    svg("path", { class: "wall-bricks", d: top }),
  ];
}

/**
 * One tile by itself.
 * @param {string} name as a legend gives it
 */
export function swatch(name) {
  const view = new SokobanView();
  const board = readBoard(["?"], { "?": name });
  view.drawBoard({ ...board, floor: new Set(name === "wall" ? [] : [cellAt([0, 0])]) });
  view.element.querySelector(".door")?.classList.remove("open"); // which it would be, having no plate
  view.element.setAttribute("aria-hidden", "true");
  return view.element;
}

export class SokobanView extends Canvas {
  #board = readBoard([]);
  #shown = this.#board.start;
  /** @type {SVGElement[]} */
  #crates = [];
  #player = sprite("player", 0);
  /** @type {Map<Cell, SVGElement>} */
  #special = new Map();
  /** @type {[Cell, SVGElement][]} */
  #reminders = [];

  /** @param {Drawing} drawing */
  draw({ rows, legend }) {
    this.drawBoard(readBoard(rows, legend));
  }

  /** @param {Board} board */
  drawBoard(board) {
    const { width, height, goals, special, colors, start } = board;
    const looks = looksOf([...colors, ...goals.values()], "colors");
    const doors = [...special.values()].map(({ kind, label }) => (kind === "plate" || kind === "door" ? label : ""));
    const doorLooks = looksOf(doors, "doors");
    this.#board = board;
    this.#shown = start;
    this.#crates = start.crates.map((cell, i) => sprite("crate", cell, { look: looks.get(colors[i]) }));
    this.#player = sprite("player", start.player);
    this.#special = new Map([...special].map(([cell, floor]) => [cell, specialSprite(cell, floor, doorLooks)]));
    const goalSprites = new Map([...goals].map(([cell, color]) => [cell, goalSprite(cell, looks.get(color))]));
    this.#reminders = [...this.#special, ...goalSprites]
      .filter(([, tile]) => tile.matches(".arrow, .gate, .crate-ice, .colored-goal"))
      .map(([cell, tile]) => [cell, reminderOf(tile)]);
    this.resize(width, height);
    fill(
      this.element,
      ...drawFloor(board),
      ...this.#special.values(),
      this.under,
      ...drawWalls(board),
      ...goalSprites.values(),
      ...this.#crates,
      ...this.#reminders.map(([, reminder]) => reminder),
      start.player !== NOWHERE && this.#player,
      this.over,
    );
    this.show(start);
  }

  /**
   * Slides the pieces to a position, and says how many milliseconds that takes.
   * @param {Position} position
   * @param {string} [lastMove] the player looks that way
   */
  show(position, lastMove) {
    const placesIn = (/** @type {Position} */ { player, crates, fallen }) => [
      player,
      ...crates.map((cell, i) => fallen.get(i) ?? cell),
    ];
    const [from, to] = [placesIn(this.#shown), placesIn(position)];
    const times = to.map((cell, i) => travelTime(from[i], cell));
    [this.#player, ...this.#crates].forEach((piece, i) => {
      if (from[i] === to[i]) return;
      piece.style.setProperty("--travel", `${times[i]}ms`);
      moveTo(piece, to[i]);
    });
    this.#shown = position;
    this.#player.dataset.facing = lastMove ? String(directionOf(lastMove)) : "";
    this.#player.classList.toggle("home", this.#board.goals.has(position.player));
    position.crates.forEach((cell, i) => {
      this.#crates[i].classList.toggle("home", covers(this.#board, i, cell));
      this.#crates[i].classList.toggle("fallen", cell === NOWHERE);
    });
    this.element.style.setProperty("--travel", `${Math.max(...times)}ms`);
    this.#showFloor(position);
    return Math.max(...times);
  }

  /** @param {Position} position */
  #showFloor(position) {
    for (const [cell, reminder] of this.#reminders) {
      const crate = position.crates.indexOf(cell);
      reminder.classList.toggle("shown", crate >= 0 && !covers(this.#board, crate, cell));
    }
    for (const [cell, element] of this.#special) {
      const floor = floorAt(this.#board, position, cell);
      if (floor.kind === "door") element.classList.toggle("open", !isShut(this.#board, position, floor));
      const altered = position.altered.get(cell)?.kind ?? "";
      if (altered === (element.dataset.altered ?? "")) continue;
      // A hole lies over the fragile floor that it was, and a filling over the hole.
      const layers = altered === "floor" ? ["hole", "filled"] : altered ? ["hole"] : [];
      element.dataset.altered = altered;
      while (element.children.length > 1 + layers.length) element.lastChild?.remove();
      element.append(...layers.slice(element.children.length - 1).map((name) => sprite(name, 0)));
    }
  }

  /** @param {number[]} stuck indexes of crates */
  markStuck(stuck) {
    this.#crates.forEach((crate, i) => crate.classList.toggle("stuck", stuck.includes(i)));
  }
}
