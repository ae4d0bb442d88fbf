// Moving a level by dragging it. A finger drags only the level that is chosen, so that it can scroll over the others.

import { change } from "./edits.js";
import { placeOf } from "./order.js";

/** In pixels. */
const LEAST_DRAG = 6;
const SCROLL_EDGE = 70;
const SCROLL_STEP = 14;

/**
 * @param {HTMLElement} worlds
 * @param {AbortSignal} signal
 */
export function allowDragging(worlds, signal) {
  worlds.addEventListener("pointerdown", (press) => {
    const target = /** @type {Element} */ (press.target);
    const tile = /** @type {HTMLElement | null} */ (target.closest(".placed"));
    if (!tile || press.button !== 0 || target.closest("input")) return;
    if (press.pointerType !== "touch" || tile.hasAttribute("aria-current")) new Drag(worlds, tile, press, signal);
  });
}

class Drag {
  #worlds;
  #tile;
  #press;
  #pointer;
  #life = new AbortController();
  /** @type {HTMLElement | null} the copy that follows the pointer, once the drag has begun */
  #ghost = null;
  /** @type {HTMLElement | null} the tile, or the end of a world, that the level would come before */
  #target = null;

  /**
   * @param {HTMLElement} worlds
   * @param {HTMLElement} tile
   * @param {PointerEvent} press
   * @param {AbortSignal} viewSignal
   */
  constructor(worlds, tile, press, viewSignal) {
    this.#worlds = worlds;
    this.#tile = tile;
    this.#press = press;
    this.#pointer = press;
    const signal = AbortSignal.any([this.#life.signal, viewSignal]);
    signal.addEventListener("abort", () => this.#clear());
    addEventListener("pointermove", (event) => this.#follow(event), { signal });
    addEventListener("pointerup", () => this.#drop(), { signal });
    addEventListener("pointercancel", () => this.#life.abort(), { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#life.abort(), { signal });
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    this.#pointer = event;
    const distance = Math.hypot(event.clientX - this.#press.clientX, event.clientY - this.#press.clientY);
    if (!this.#ghost && distance >= LEAST_DRAG) this.#lift();
    if (!this.#ghost) return;
    this.#ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    this.#aim();
  }

  #lift() {
    this.#ghost = /** @type {HTMLElement} */ (this.#tile.querySelector(".thumbnail")?.cloneNode(true));
    this.#ghost.classList.add("dragged");
    document.body.append(this.#ghost);
    this.#tile.classList.add("lifted");
    requestAnimationFrame(() => this.#scroll());
  }

  #scroll() {
    if (!this.#ghost) return;
    const { clientY } = this.#pointer;
    const by = Number(clientY > innerHeight - SCROLL_EDGE) - Number(clientY < SCROLL_EDGE);
    if (by !== 0) {
      scrollBy(0, by * SCROLL_STEP);
      this.#aim();
    }
    requestAnimationFrame(() => this.#scroll());
  }

  #aim() {
    const { clientX: x, clientY: y } = this.#pointer;
    const world = [...this.#worlds.querySelectorAll(".game-world")].find((each) => {
      const { top, bottom } = each.getBoundingClientRect();
      return y >= top && y <= bottom;
    });
    const slots = [.../** @type {NodeListOf<HTMLElement>} */ (world?.querySelectorAll(".placings > li") ?? [])];
    const isAfterPointer = (/** @type {HTMLElement} */ slot, /** @type {number} */ i) => {
      const { top, bottom, left, width } = slot.getBoundingClientRect();
      const isInLaterRow = y < top && top > slots[0].getBoundingClientRect().top;
      return i === slots.length - 1 || isInLaterRow || (y <= bottom && x < left + width / 2);
    };
    this.#target?.classList.remove("drop-here");
    this.#target = slots.find(isAfterPointer) ?? null;
    this.#target?.classList.add("drop-here");
  }

  #drop() {
    const place = placeOf(this.#tile.dataset.id ?? "");
    const world = /** @type {HTMLElement | undefined} */ (this.#target?.closest(".game-world"))?.dataset.world;
    const before = this.#target?.dataset.id ?? "";
    this.#life.abort();
    if (!place || !world || before === place.id) return;
    change(`move level ${place.number}`, { do: "move", id: place.id, world: Number(world), before });
  }

  #clear() {
    this.#ghost?.remove();
    this.#ghost = null;
    this.#tile.classList.remove("lifted");
    this.#target?.classList.remove("drop-here");
  }
}
