// The chart of a pack: a bar for each level's measured time, under a line for its predicted difficulty.

/** @import { Step } from "./data.js" */
import { levelLink } from "../queue/filter.js";
import { html, svg } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { duration } from "./data.js";

/** In pixels. */
const PLOT = { top: 34, height: 200, margin: 52, foot: 46, narrowest: 34, width: 860 };
const BASE = PLOT.top + PLOT.height;
const TICKS = [0, 1, 2, 3, 4];

/**
 * The top of an axis, such that every tick is a round number.
 * @param {number} most
 * @param {number[]} steps between two ticks, the last of which may be multiplied
 */
function axisTop(most, steps) {
  const [least, last] = [most / (TICKS.length - 1), steps[steps.length - 1]];
  return (steps.find((step) => step >= least) ?? Math.ceil(least / last) * last) * (TICKS.length - 1);
}

/** @param {Step[]} steps */
export function rampChart(steps) {
  const column = Math.max(PLOT.narrowest, Math.min(PLOT.width, innerWidth - 3 * PLOT.margin) / steps.length);
  const right = PLOT.margin + column * steps.length;
  const longest = axisTop(Math.max(...steps.map(({ figures }) => figures.seconds)), [1, 2, 5, 10, 15, 30, 60]);
  const hardest = axisTop(Math.max(...steps.map(({ difficulty }) => difficulty ?? 0)), [5]);
  const xOf = (/** @type {number} */ i) => PLOT.margin + column * (i + 0.5);
  const yOf = (/** @type {number} */ share) => BASE - share * PLOT.height;
  const points = steps.flatMap(({ difficulty }, i) =>
    difficulty === null ? [] : [[xOf(i), yOf(difficulty / hardest)]],
  );
  const ticks = TICKS.map((tick) => tick / (TICKS.length - 1)).flatMap((share) => [
    svg("path", { class: "rule", d: `M${PLOT.margin} ${yOf(share)}H${right}` }),
    svg("text", { class: "time-tick", x: PLOT.margin - 8, y: yOf(share) + 4 }, duration(share * longest)),
    svg("text", { class: "difficulty-tick", x: right + 8, y: yOf(share) + 4 }, String(share * hardest)),
  ]);
  const [width, height] = [right + PLOT.margin, BASE + PLOT.foot];
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-label": "Each level's measured time and predicted difficulty" },
    ...ticks,
    svg("text", { class: "time-tick", x: PLOT.margin - 8, y: BASE + 18 }, "Level"),
    svg("text", { class: "time-tick", x: PLOT.margin - 8, y: BASE + 36 }, "Solved"),
    ...steps.map((step, i) => drawColumn(step, xOf(i), yOf(step.figures.seconds / longest), column)),
    points.length > 0 && svg("path", { class: "predicted", d: `M${points.join("L")}` }),
    ...points.map(([cx, cy]) => svg("circle", { class: "predicted", cx, cy, r: 3.5 })),
  );
  chart.style.minWidth = `${2 * PLOT.margin + steps.length * PLOT.narrowest}px`;
  return html("figure", { class: "ramp" }, drawKey(), html("div", { class: "scroller" }, chart));
}

function drawKey() {
  return html(
    "figcaption",
    {},
    html("span", { class: "key-measured" }, "Median time to a first win (left)"),
    html("span", { class: "key-predicted" }, "Predicted difficulty (right)"),
    html("span", {}, html("b", { class: "spike-mark" }, "▲"), " Spike"),
    html("span", {}, html("b", { class: "gave-up-mark" }, "✕"), " Gave up"),
  );
}

/**
 * @param {Step} step
 * @param {number} x its middle
 * @param {number} y the top of its bar
 * @param {number} column its width
 */
function drawColumn({ id, title, place, figures, spike }, x, y, column) {
  const { testers, solved, gaveUp } = figures;
  const width = Math.min(column * 0.62, 56);
  return svg(
    "a",
    { href: levelLink(id, "playtests"), class: spike && "spike" },
    svg("title", {}, `${title || id}: solved by ${solved} of ${counted(testers, "tester")}`),
    svg("rect", { class: "column", x: x - column / 2, y: 0, width: column, height: BASE + PLOT.foot }),
    svg("rect", { class: "measured", x: x - width / 2, y, width, height: BASE - y, rx: 2 }),
    gaveUp > 0 && svg("text", { class: "gave-up-mark", x, y: y - 6 }, `✕${gaveUp}`),
    spike && svg("text", { class: "spike-mark", x, y: y - (gaveUp ? 21 : 6) }, "▲"),
    svg("text", { class: "place", x, y: BASE + 18 }, String(place)),
    svg("text", { x, y: BASE + 36 }, `${solved}/${testers}`),
  );
}
