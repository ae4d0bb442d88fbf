// The level that is chosen in the Game view: its keys, and the bar that tells of it.

/** @import { Command } from "../ui/controls.js" */
/** @import { Place } from "./order.js" */
/** @import { Worlds } from "./worlds.js" */
import { worldAt } from "./edits.js";
import { hop, remove, step } from "./moves.js";
import { isPlayable, markSign, order, placeOf, places } from "./order.js";
import { pickAdditions, pickReplacement } from "./picker.js";
import { playLink } from "./play-through.js";
import { motifTags } from "../app/facts.js";
import { go } from "../app/router.js";
import { levelLink } from "../queue/filter.js";
import { bindingsOf, button } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { ARROWS, bindKeys } from "../ui/keys.js";
import { capitalized, figure } from "../ui/words.js";

export class Chosen {
  #id;
  #worlds;
  #plot;
  #about = html("div", { class: "about", role: "status" });
  /** Whether the level has moved, or was chosen by a key, so that the page should follow it. */
  #isFollowed = false;

  /**
   * @param {string} id may be empty
   * @param {Worlds} worlds
   * @param {HTMLElement} plot
   * @param {AbortSignal} signal
   */
  constructor(id, worlds, plot, signal) {
    this.#id = id;
    this.#worlds = worlds;
    this.#plot = plot;
    const buttons = this.#bindCommands(signal).map(button);
    this.element = html("aside", { class: "chosen" }, this.#about, html("div", { class: "toolbar" }, ...buttons));
    worlds.element.addEventListener("focusin", ({ target }) => this.#chooseAt(target, ".placed"));
    plot.addEventListener("click", ({ target }) => {
      this.#isFollowed = true;
      this.#chooseAt(target, ".column");
    });
  }

  get place() {
    return placeOf(this.#id);
  }

  get tile() {
    return this.#worlds.tileOf(this.#id);
  }

  /** @param {AbortSignal} signal */
  #bindCommands(signal) {
    /** @type {(label: string, icon: string, key: string, act: (place: Place) => void, kind?: string) => Command} */
    const command = (label, icon, key, act, kind) => {
      return { label, icon, key, kind, run: () => this.place && act(this.place) };
    };
    const commands = [
      command("Play", "play", "Enter", (place) => isPlayable(place) && go(playLink(place.id))),
      command("Rename", "edit", "n", () => this.tile?.querySelector("input")?.select()),
      command("Replace", "vary", "r", (place) => pickReplacement(place, (id) => this.#choose(id))),
      command("Remove", "reject", "Delete", (place) => this.#remove(place)),
      command("Open", "zoom", "o", ({ id }) => go(levelLink(id))),
    ];
    bindKeys("The chosen level", signal, [
      { keys: ARROWS, does: "Choose a level", repeats: true, run: (event) => this.#onArrow(event) },
      { keys: ["Shift"], shown: ["Shift", "←", "↑", "→", "↓"], does: "Move it", run: () => {} },
      ...bindingsOf(...commands),
      { keys: ["Backspace"], does: "Remove", run: commands[3].run },
      {
        keys: ["a"],
        does: "Add levels to its world",
        run: () => this.place && pickAdditions(worldAt(this.place.world)),
      },
      { keys: ["Escape"], does: "Choose none", run: () => this.#choose("") },
    ]);
    const earlier = command("Move earlier", "left", "", (place) => this.#move(step(place, -1)), "bare");
    const later = command("Move later", "right", "", (place) => this.#move(step(place, 1)), "bare");
    return [earlier, later, ...commands];
  }

  /** @param {KeyboardEvent} event */
  #onArrow({ key, shiftKey }) {
    const { place } = this;
    const by = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
    const isSideways = key === "ArrowLeft" || key === "ArrowRight";
    if (place && shiftKey) return this.#move(isSideways ? step(place, by) : hop(place, by));
    const to = !place ? places()[0] : isSideways ? places()[place.number - 1 + by] : inNextWorld(place, by);
    this.#isFollowed = true;
    this.#choose(to?.id ?? this.#id);
  }

  /** @param {Promise<unknown>} moved */
  async #move(moved) {
    await moved;
    this.#isFollowed = true;
    this.draw();
  }

  /** @param {Place} place */
  #remove(place) {
    const all = places();
    remove(place);
    this.#choose((all[place.number] ?? all[place.number - 2])?.id ?? "");
  }

  /**
   * @param {EventTarget | null} target
   * @param {string} selector
   */
  #chooseAt(target, selector) {
    const holder = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(selector));
    if (holder) this.#choose(holder.dataset.id ?? "");
  }

  /** @param {string} id */
  #choose(id) {
    this.#id = id;
    this.draw();
  }

  draw() {
    const { place, tile } = this;
    const tiles = this.#worlds.tiles();
    for (const each of tiles) each.tabIndex = each === (tile ?? tiles[0]) ? 0 : -1;
    for (const each of [...tiles, .../** @type {NodeListOf<HTMLElement>} */ (this.#plot.querySelectorAll(".column"))])
      each.ariaCurrent = each.dataset.id === this.#id ? "true" : null;
    this.element.hidden = !place;
    fill(this.#about, ...(place ? describe(place) : []));

    const focused = document.activeElement;
    const isFocusFree = focused === document.body || focused?.matches("#view, .placed");
    if (isFocusFree) tile?.focus({ preventScroll: true });
    if (this.#isFollowed) tile?.scrollIntoView({ block: "nearest" });
    this.#isFollowed = false;
  }
}

/**
 * The level at the same place, or else the last, in the nearest world that has any.
 * @param {Place} place
 * @param {number} by
 */
function inNextWorld({ world, index }, by) {
  const { worlds } = order();
  const beyond = by > 0 ? worlds.slice(world) : worlds.slice(0, world - 1).reverse();
  const found = beyond.find((each) => each.places.length > 0)?.places;
  return found?.[Math.min(index, found.length - 1)];
}

/** @param {Place} place */
function describe({ id, number, level, marks }) {
  return [
    html("h2", {}, `Level ${figure(number)} `, html("bdi", { class: !level?.title && "id" }, level?.title || id)),
    marks.length === 0 && motifTags(level?.measures),
    ...marks.map((mark) => html("p", {}, markSign({ kind: mark.kind }), ` ${capitalized(mark.text)}`)),
  ];
}
