// The space that a board is played in. It takes taps and swipes, and offers to zoom in where the cells come out small.

/** @import { BoardView } from "./board.js" */
/** @import { Cell } from "./cells.js" */
import { button, setPressed } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { directionAlong, placeOf } from "./cells.js";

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
   * @param {Gestures} gestures
   * @param {AbortSignal} signal
   */
  constructor(view, gestures, signal) {
    this.#view = view;
    this.element = html("div", { class: "floor-space" }, view.element);
    /** It belongs in a toolbar, where it covers nothing. */
    this.zoom = button({ label: "Zoom", icon: "zoom", kind: "zoom", run: () => this.#toggleZoom() });
    this.zoom.hidden = true;
    const observer = new ResizeObserver(([{ contentRect: space }]) => {
      this.zoom.hidden = Math.min(space.width / view.width, space.height / view.height) >= SMALL_CELL;
      if (this.zoom.hidden && this.element.matches(".zoomed")) this.#toggleZoom();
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

  #toggleZoom() {
    setPressed(this.zoom, this.element.classList.toggle("zoomed"));
  }

  /** @param {Gestures} gestures */
  #listen({ tap, swipe }) {
    const { element } = this;
    element.onpointerdown = ({ isPrimary, button: pressed, pointerId, clientX, clientY }) => {
      // A second finger makes a pinch, which is the browser's.
      const isOurs = isPrimary && pressed === 0;
      this.#touch = isOurs ? { id: pointerId, x: clientX, y: clientY, swiped: false } : null;
    };
    element.onpointermove = ({ pointerId, buttons, clientX, clientY }) => {
      const touch = this.#touch;
      if (touch?.id !== pointerId || touch.swiped || buttons === 0) return;
      const [across, down] = [clientX - touch.x, clientY - touch.y];
      if (Math.hypot(across, down) < SWIPE) return;
      touch.swiped = true;
      swipe(directionAlong(across, down));
    };
    // Left to itself, a browser takes a swipe for a fling, and spends the next tap on stopping that.
    element.addEventListener("touchmove", (event) => this.#touch && event.preventDefault(), { passive: false });
    element.onpointerup = (event) => {
      const isTap = this.#touch?.id === event.pointerId && !this.#touch.swiped;
      this.#touch = null;
      if (isTap) tap(this.#view.cellUnder(event), event.shiftKey);
    };
  }
}
