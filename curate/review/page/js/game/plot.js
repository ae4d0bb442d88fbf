// The whole game at a glance: a bar for each level's par, under a line for its difficulty.

/** @import { Place } from "./order.js" */
import { markLabel, markSign, order, places, worldName } from "./order.js";
import { html, svg } from "../ui/dom.js";
import { capitalized, figure } from "../ui/words.js";

/** @param {Place} place */
const parOf = ({ level }) => level?.par ?? level?.best ?? 0;
/** @param {Place} place */
const difficultyOf = ({ level }) => level?.measures?.difficulty;

/**
 * The top of an axis, whose middle is a round number too.
 * @param {number[]} values
 */
function axisTop(values) {
  const most = Math.max(1, ...values);
  const step = most > 100 ? 20 : most > 10 ? 10 : 2;
  return Math.ceil(most / step) * step;
}

/** Each column has its level's id as data-id. */
export function drawPlot() {
  const all = places();
  if (all.length === 0) return [];
  const longest = axisTop(all.map(parOf));
  const difficulties = all.flatMap((place) => difficultyOf(place) ?? []);
  const hardest = axisTop(difficulties);
  const points = all.flatMap((place) => {
    const difficulty = difficultyOf(place);
    return difficulty === undefined ? [] : `${place.number - 0.5} ${1 - difficulty / hardest}`;
  });
  const line = svg(
    "svg",
    { viewBox: `0 0 ${all.length} 1`, preserveAspectRatio: "none" },
    points.length > 0 && svg("path", { d: `M${points.join("L")}` }),
  );
  const bands = order().worlds.flatMap((_, i) => {
    const own = all.filter(({ world }) => world === i + 1);
    return own.length > 0 ? drawBand(own, longest) : [];
  });
  const label = "Each level's par and difficulty, in the order of play";
  return [
    drawKey(all, difficulties.length > 0),
    html(
      "div",
      { class: "plot", role: "img", "aria-label": label },
      drawAxis(longest, "par"),
      html("div", { class: "bands", "data-dense": all.length > 120 }, ...bands, line),
      difficulties.length > 0 && drawAxis(hardest, "difficulty"),
    ),
  ];
}

/**
 * @param {Place[]} all
 * @param {boolean} hasDifficulty
 */
function drawKey(all, hasDifficulty) {
  const marks = all.flatMap((place) => place.marks);
  const kinds = new Map(marks.map(({ kind }) => [markLabel(kind), kind]));
  const countOf = (/** @type {string} */ label) => marks.filter(({ kind }) => markLabel(kind) === label).length;
  return html(
    "figcaption",
    {},
    html("span", { class: "key-measured" }, "Par (left)"),
    hasDifficulty && html("span", { class: "key-predicted" }, "Difficulty (right)"),
    ...[...kinds].map(([label, kind]) => html("span", {}, markSign({ kind }), ` ${label}: ${figure(countOf(label))}`)),
  );
}

/**
 * @param {number} top
 * @param {string} kind
 */
function drawAxis(top, kind) {
  return html("div", { class: `axis ${kind}` }, ...[top, top / 2, 0].map((tick) => html("span", {}, figure(tick))));
}

/**
 * @param {Place[]} own the places of one world
 * @param {number} longest
 */
function drawBand(own, longest) {
  const { world } = own[0];
  const { name } = order().worlds[world - 1];
  const band = html(
    "div",
    { class: "band" },
    ...own.map((place) => drawColumn(place, longest)),
    html("span", { title: worldName(world) }, html("b", {}, String(world)), name && html("bdi", {}, ` ${name}`)),
  );
  band.style.flexGrow = String(own.length);
  return band;
}

/**
 * @param {Place} place
 * @param {number} longest
 */
function drawColumn(place, longest) {
  const { id, number, marks } = place;
  const bar = html("div", {}, html("span", {}, ...marks.map(({ kind }) => markSign({ kind }))));
  bar.style.height = `${(100 * parOf(place)) / longest}%`;
  const title = [`Level ${number}, par ${parOf(place)}`, ...marks.map(({ text }) => capitalized(text))].join("\n");
  return html("div", { class: "column", "data-id": id, title }, bar);
}
