// The space that a board is played in. It takes taps and swipes, and offers to zoom in where the cells come out small.

/** @import { BoardView } from "./board.js" */
/** @import { Board, Cell } from "./rules.js" */
import { button, setPressed } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { placeOf } from "./rules.js";

/** In CSS pixels. */
const SWIPE = 24;
const SMALL_CELL = 26;

/**
 * @typedef {object} Gestures
 * @property {(cell: Cell, shifted: boolean) => void} tap
 * @property {(direction: number) => void} swipe
 */

export class FloorSpace {
  /** @type {{id: number, x: number, y: number, swiped: boolean} | null} */
  #touch = null;
  #view;

  /**
   * @param {BoardView} view
   * @param {Board} board
   * @param {Gestures} gestures
   * @param {AbortSignal} signal
   */
  constructor(view, { width, height }, gestures, signal) {
    const zoom = button({ label: "Zoom", kind: "zoom", run: () => this.#toggleZoom(zoom) });
    zoom.hidden = true;
    this.#view = view;
    this.element = html("div", { class: "floor-space" }, view.element, zoom);
    const observer = new ResizeObserver(([{ contentRect: space }]) => {
      zoom.hidden = Math.min(space.width / width, space.height / height) >= SMALL_CELL;
      if (zoom.hidden && this.element.matches(".zoomed")) this.#toggleZoom(zoom);
    });
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    this.#listen(gestures);
  }

  /**
   * Keeps a cell in sight while zoomed in.
   * @param {Cell} cell
   */
  follow(cell) {
    const [x, y] = placeOf(cell);
    this.element.style.setProperty("--x", String(x));
    this.element.style.setProperty("--y", String(y));
  }

  /** @param {HTMLElement} zoom */
  #toggleZoom(zoom) {
    setPressed(zoom, this.element.classList.toggle("zoomed"));
  }

  /** @param {Gestures} gestures */
  #listen({ tap, swipe }) {
    const { element } = this;
    element.onpointerdown = ({ isPrimary, button: pressed, target, pointerId, clientX, clientY }) => {
      // A second finger makes a pinch, which is the browser's.
      const isOurs = isPrimary && pressed === 0 && !(target instanceof Element && target.closest("button"));
      this.#touch = isOurs ? { id: pointerId, x: clientX, y: clientY, swiped: false } : null;
    };
    element.onpointermove = ({ pointerId, buttons, clientX, clientY }) => {
      const touch = this.#touch;
      if (touch?.id !== pointerId || touch.swiped || buttons === 0) return;
      const [across, down] = [clientX - touch.x, clientY - touch.y];
      if (Math.hypot(across, down) < SWIPE) return;
      touch.swiped = true;
      if (Math.abs(across) > Math.abs(down)) swipe(across < 0 ? 0 : 2);
      else swipe(down < 0 ? 1 : 3);
    };
    element.onpointerup = (event) => {
      const isTap = this.#touch?.id === event.pointerId && !this.#touch.swiped;
      this.#touch = null;
      if (isTap) tap(this.#view.cellUnder(event), event.shiftKey);
    };
  }
}
