// The brushes: one for each floor and each piece. The special ones stay folded away until a level has some.

/** @import { Legend } from "../app/api.js" */
import { swatch } from "../play/board.js";
import { COLORS, tileNamed, WAYS } from "../play/tiles.js";
import { bindingsOf, button, setPressed } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";

/** @typedef {{label: string, key: string, kind: string, variants?: string[]}} Brush */

const DOORS = [..."abcdefgh"];

/** @type {Brush[]} */
const CLASSIC = [
  { label: "Wall", key: "w", kind: "wall" },
  { label: "Floor", key: "f", kind: "floor" },
  { label: "Goal", key: "g", kind: "goal" },
  { label: "Crate", key: "c", kind: "crate" },
  { label: "Player", key: "p", kind: "player" },
];

/** @type {Brush[]} */
const SPECIAL = [
  { label: "Ice", key: "i", kind: "ice", variants: ["", "crates"] },
  { label: "Hole", key: "h", kind: "hole" },
  { label: "Pit", key: "x", kind: "pit" },
  { label: "Fragile floor", key: "r", kind: "fragile" },
  { label: "Arrow", key: "a", kind: "arrow", variants: WAYS },
  { label: "Gate", key: "q", kind: "gate", variants: WAYS },
  { label: "Plate", key: "b", kind: "plate", variants: DOORS },
  { label: "Door", key: "d", kind: "door", variants: DOORS },
  { label: "Coloured crate", key: "k", kind: "crate", variants: COLORS },
  { label: "Coloured goal", key: "o", kind: "goal", variants: COLORS },
];

export class Palette {
  #legend;
  #brush = CLASSIC[0];
  /** @type {Map<string[] | undefined, string>} Brushes that share their variants share the choice: a door fits its plate. */
  #chosen = new Map();
  /** @type {Map<Brush, HTMLButtonElement>} */
  #buttons = new Map();
  #variants = html("select", { name: "variant", "aria-label": "Which one" });
  #special;
  #fold = button({
    label: "More tiles",
    icon: "new",
    kind: "brush more",
    run: () => this.#unfold(Boolean(this.#special.hidden)),
  });

  /**
   * @param {() => Legend} legend the board's, whose own names are offered too
   * @param {AbortSignal} signal
   */
  constructor(legend, signal) {
    this.#legend = legend;
    const classic = this.#offer("Brushes", CLASSIC, signal);
    const special = this.#offer("Special tiles: press again for another kind", SPECIAL, signal);
    this.#special = html("div", { class: "toolbar brushes special" }, ...special, this.#variants);
    this.#variants.onchange = () => {
      this.#chosen.set(this.#brush.variants, this.#variants.value);
      this.#variants.blur(); // or it would keep the keys
      this.#draw();
    };
    const first = html("div", { class: "toolbar brushes" }, ...classic, this.#fold);
    this.element = html("div", { class: "palette" }, first, this.#special);
    this.#unfold(Object.keys(legend()).length > 0);
    this.#draw();
  }

  /** The name of what is painted, such as "crate:red". */
  get brush() {
    return this.#nameOf(this.#brush);
  }

  /**
   * @param {string} heading
   * @param {Brush[]} brushes
   * @param {AbortSignal} signal
   */
  #offer(heading, brushes, signal) {
    const commands = brushes.map((brush) => ({ ...brush, kind: "brush", run: () => this.#choose(brush) }));
    bindKeys(heading, signal, bindingsOf(...commands));
    return commands.map((command, i) => {
      const element = button(command);
      element.prepend(html("i"));
      this.#buttons.set(brushes[i], element);
      return element;
    });
  }

  /** @param {Brush} brush */
  #variantsOf({ variants = [] }) {
    const used = Object.values(this.#legend())
      .map(tileNamed)
      .flatMap(({ floor: { kind, label }, color }) => {
        if (variants === COLORS) return [color, kind === "goal" ? label : ""];
        return variants === DOORS && (kind === "door" || kind === "plate") ? label : "";
      });
    return [...new Set([...used.filter((name) => name && !variants.includes(name)), ...variants])];
  }

  /** @param {Brush} brush */
  #variantOf(brush) {
    return this.#chosen.get(brush.variants) ?? this.#variantsOf(brush)[0] ?? "";
  }

  /** @param {Brush} brush */
  #nameOf(brush) {
    return [brush.kind, this.#variantOf(brush)].filter(Boolean).join(":");
  }

  /** @param {Brush} brush */
  #choose(brush) {
    const variants = this.#variantsOf(brush);
    const next = variants[(variants.indexOf(this.#variantOf(brush)) + 1) % variants.length];
    this.#chosen.set(brush.variants, brush === this.#brush && brush.variants ? next : this.#variantOf(brush));
    this.#brush = brush;
    if (SPECIAL.includes(brush)) this.#unfold(true);
    this.#draw();
  }

  /** @param {boolean} open */
  #unfold(open) {
    this.#special.hidden = !open;
    this.#fold.setAttribute("aria-expanded", String(open));
  }

  #draw() {
    for (const [brush, element] of this.#buttons) {
      element.firstChild?.replaceWith(swatch(this.#nameOf(brush)));
      setPressed(element, brush === this.#brush);
    }
    const { kind, variants } = this.#brush;
    const options = this.#variantsOf(this.#brush).map((value) =>
      html("option", { value, selected: value === this.#variantOf(this.#brush) }, value ? `${kind}: ${value}` : kind),
    );
    fill(this.#variants, ...(variants ? options : [html("option", {}, kind)]));
    this.#variants.disabled = !variants;
  }
}
