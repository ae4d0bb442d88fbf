import { html, svg } from "../ui/dom.js";
import { counted, figure } from "../ui/words.js";

/** @typedef {{depths: number, most: number}} Scale */

/** Above this many depths, bars have no room for a gap. */
const MOST_SPACED = 120;

/** A bar for each depth of a search, filled in as the replay reaches it. */
export class Chart {
  #counts;
  #scale;
  #reached = svg("path", { class: "reached" });
  #current = svg("path", { class: "current" });

  /**
   * @param {number[]} counts
   * @param {Scale} scale
   * @param {string} noun what is counted
   */
  constructor(counts, scale, noun) {
    const label = `The ${noun}s at each depth`;
    this.#counts = counts;
    this.#scale = scale;
    const plot = svg(
      "svg",
      { viewBox: `0 0 ${scale.depths} 100`, preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("path", { class: "ahead", d: this.#bars(counts) }),
      this.#reached,
      this.#current,
    );
    this.element = html(
      "figure",
      { class: "chart" },
      html("figcaption", {}, counted(scale.most, noun)),
      plot,
      html("p", {}, html("span", {}, "0"), html("span", {}, "Depth"), html("span", {}, figure(scale.depths - 1))),
    );
  }

  /**
   * @param {number} depth the one to point out
   * @param {number[]} reached the counts so far
   */
  show(depth, reached = this.#counts.slice(0, depth + 1)) {
    this.#reached.setAttribute("d", this.#bars(reached));
    this.#current.setAttribute("d", `M${depth + 0.5} 0v100`);
  }

  /** @param {number[]} counts */
  #bars(counts) {
    const { depths, most } = this.#scale;
    const gap = depths > MOST_SPACED ? 0 : 0.1;
    const height = (/** @type {number} */ count) => (count > 0 ? Math.max(1, (100 * count) / most).toFixed(1) : 0);
    return counts.map((count, depth) => `M${depth + gap} 100v-${height(count)}h${1 - 2 * gap}V100z`).join("");
  }
}
