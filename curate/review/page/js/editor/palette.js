// The brushes. The special ones stay folded away until a level has some.

/** @import { Legend } from "../app/api.js" */
/** @import { Brush } from "./sketch.js" */
import { BLANK, OPEN } from "./sketch.js";
import { paints } from "../app/game.js";
import { bindingsOf, button, setPressed } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";

const OPEN_BRUSH = { label: "Open cell", key: "u", kind: OPEN };
const BLANK_BRUSH = { label: "Cut away", key: "Backspace", kind: BLANK };

/** @type {Record<string, {sign: string, note: string}>} for the brushes that paint no tile */
const TOOLS = {
  [OPEN]: { sign: "?", note: "The generator decides what goes in an open cell." },
  [BLANK]: { sign: "⌫", note: "Cut away a whole row or column at an edge to shrink the board." },
};

export class Palette {
  /** Says what the chosen brush paints. */
  note = html("span");
  #paints = paints();
  #legend;
  #brush = this.#paints.brushes[0];
  /** @type {Map<string[] | undefined, string>} Doors and plates have the same variants, and so share the choice. */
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
    const { brushes, special, filler, defines } = this.#paints;
    const tools = [...(filler ? [BLANK_BRUSH] : []), ...(defines(OPEN, legend()) ? [] : [OPEN_BRUSH])];
    const usual = this.#offer("Brushes", [...brushes, ...tools], signal);
    const more = this.#offer("Special tiles: press again for another kind", special, signal);
    const hasVariants = special.some(({ variants }) => variants);
    this.#special = html("div", { class: "toolbar brushes special" }, ...more, hasVariants && this.#variants);
    this.#variants.onchange = () => {
      this.#chosen.set(this.#brush.variants, this.#variants.value);
      this.#variants.blur(); // or it would keep the keys
      this.#draw();
    };
    const first = html("div", { class: "toolbar brushes" }, ...usual, special.length > 0 && this.#fold);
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
    if (brushes.some(({ key }) => key)) bindKeys(heading, signal, bindingsOf(...commands));
    return commands.map((command, i) => {
      const element = button(command);
      element.prepend(html("i"));
      this.#buttons.set(brushes[i], element);
      return element;
    });
  }

  /** @param {Brush} brush */
  #variantsOf(brush) {
    return this.#paints.variantsOf(brush, this.#legend());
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
    if (this.#paints.special.includes(brush)) this.#unfold(true);
    this.#draw();
  }

  /** @param {boolean} open */
  #unfold(open) {
    this.#special.hidden = !open;
    this.#fold.setAttribute("aria-expanded", String(open));
  }

  /** @param {Brush} brush */
  #swatchOf(brush) {
    if (brush !== OPEN_BRUSH && brush !== BLANK_BRUSH) return this.#paints.swatch(this.#nameOf(brush));
    return html("i", { class: "tool", "aria-hidden": "true" }, TOOLS[brush.kind].sign);
  }

  #draw() {
    const isTool = this.#brush === OPEN_BRUSH || this.#brush === BLANK_BRUSH;
    this.note.textContent = isTool ? TOOLS[this.brush].note : this.#paints.noteOn(this.brush);
    for (const [brush, element] of this.#buttons) {
      element.firstChild?.replaceWith(this.#swatchOf(brush));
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
