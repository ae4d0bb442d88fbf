// Draws a board in SVG, from the tiles in index.html.

/** @import { Board, Cell, Position } from "./rules.js" */
import { fill, svg } from "../ui/dom.js";
import { cellAt, directionOf, NOWHERE, OFFSETS, placeOf } from "./rules.js";

export const TILE = 32;
const WALL_FACE = 6;
const WALL_RADIUS = 6;
const PADDING = 4;

/**
 * The top left corner of a cell, or a point that far into it.
 * @param {Cell} cell
 */
export function pointOf(cell, inset = 0) {
  return placeOf(cell).map((n) => n * TILE + inset);
}

/**
 * @param {Iterable<Cell>} cells
 * @param {string} kind a CSS class
 */
export function area(cells, kind) {
  const squares = [...cells].map((cell) => `M${pointOf(cell)}h${TILE}v${TILE}h-${TILE}z`);
  return svg("path", { class: kind, d: squares.join("") });
}

/**
 * @param {string} name
 * @param {Cell} cell
 */
export function sprite(name, cell) {
  const element = svg("g", { class: name }, svg("use", { href: `#tile-${name}` }));
  moveTo(element, cell);
  return element;
}

/**
 * @param {SVGElement} element
 * @param {Cell} cell
 */
function moveTo(element, cell) {
  const [x, y] = pointOf(cell);
  element.style.transform = `translate(${x}px, ${y}px)`;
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

export class BoardView {
  element = svg("svg", { class: "board", role: "img" });
  /** For marks on the floor, and for marks over the pieces. */
  under = svg("g");
  over = svg("g");
  #board;
  /** @type {SVGElement[]} */
  #crates = [];
  #player = sprite("player", 0);

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.draw(board);
  }

  /** @param {Board} board */
  draw(board) {
    const { width, height, goals, start } = board;
    this.#board = board;
    this.#crates = start.crates.map((cell) => sprite("crate", cell));
    this.#player = sprite("player", start.player);
    const viewBox = [-PADDING, -PADDING, width * TILE + 2 * PADDING, height * TILE + 2 * PADDING];
    this.element.setAttribute("viewBox", viewBox.join(" "));
    this.element.setAttribute("aria-label", `A board of ${width} by ${height} cells`);
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
    fill(
      this.element,
      ...drawFloor(board),
      this.under,
      ...drawWalls(board),
      ...[...goals].map((cell) => sprite("goal", cell)),
      ...this.#crates,
      start.player !== NOWHERE && this.#player,
      this.over,
    );
    this.show(start);
  }

  /**
   * Slides the pieces to a position.
   * @param {Position} position
   * @param {string} [lastMove] the player looks that way
   */
  show({ player, crates }, lastMove) {
    moveTo(this.#player, player);
    this.#player.dataset.facing = lastMove ? String(directionOf(lastMove)) : "";
    this.#player.classList.toggle("home", this.#board.goals.has(player));
    crates.forEach((cell, i) => {
      moveTo(this.#crates[i], cell);
      this.#crates[i].classList.toggle("home", this.#board.goals.has(cell));
    });
  }

  /** @param {number[]} stuck indexes of crates */
  markStuck(stuck) {
    this.#crates.forEach((crate, i) => crate.classList.toggle("stuck", stuck.includes(i)));
  }

  /**
   * The cell under a pointer.
   * @param {MouseEvent} event
   */
  cellUnder({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    const [x, y] = [Math.floor(point.x / TILE), Math.floor(point.y / TILE)];
    return x >= 0 && y >= 0 && x < this.#board.width && y < this.#board.height ? cellAt([x, y]) : NOWHERE;
  }
}
