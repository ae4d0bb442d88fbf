// How a level's status, par and measures are shown. Each has a word or a shape as well as its colour.

/** @import { Drawing, Level, Measures, Proof } from "./api.js" */
import { pictureOf } from "./game.js";
import { state } from "./state.js";
import { html, icon } from "../ui/dom.js";
import { capitalized, figure, nounFor, unit, whyUnproven } from "../ui/words.js";

export const TIERS = ["easy", "medium", "hard", "expert"];
export const STATUS_ICONS = { pending: "pending", accepted: "accept", rejected: "reject" };

/** @type {["changes" | "weave" | "openings" | "dead_pct", string, string][]} */
const MEASURES = [
  ["changes", "Changes", "The fewest times that the player must take up another crate"],
  ["weave", "Weave", "How much the work on two halves of the crates must alternate"],
  ["openings", "Openings", "First pushes that don't lose at a glance"],
  ["dead_pct", "Lost %", "The share of positions that look alive but can't be won"],
];

/** @param {Level} level */
export function statusBadge({ status, changed }) {
  return changed
    ? html(
        "span",
        { class: "badge changed", title: "Changed since it was accepted" },
        icon("warning"),
        html("span", {}, "Changed"),
      )
    : html("span", { class: `badge ${status}` }, icon(STATUS_ICONS[status]), html("span", {}, capitalized(status)));
}

/** @param {Measures} measures */
export function tierMark({ tier } = {}) {
  if (!tier) return null;
  const bars = TIERS.map((_, i) => html("i", { class: i <= TIERS.indexOf(tier) && "lit" }));
  return html(
    "span",
    { class: "tier", "data-tier": tier },
    html("span", { class: "bars" }, ...bars),
    capitalized(tier),
  );
}

/**
 * Par and difficulty on one line.
 * @param {Proof} proof
 */
export function summary({ par, best, measures = {} }) {
  return html(
    "span",
    { class: "summary" },
    par === null
      ? html("span", { class: "unproven" }, icon("warning"), best ? `Won in ${figure(best)}` : "No par")
      : html("span", {}, "Par ", html("b", {}, figure(par))),
    html(
      "span",
      {},
      tierMark(measures),
      html("small", { title: "Difficulty, from 0 to 100" }, measures.difficulty?.toFixed(0)),
    ),
  );
}

/**
 * Par, difficulty and the measures, or else why there are none.
 * @param {Proof} proof
 */
export function proofFacts(proof) {
  const { par, measures = {} } = proof;
  if (par === null) return [boundsFacts(proof), warning(whyUnproven(proof, state))];
  const shown = MEASURES.filter(([name]) => !state.game || measures[name] !== undefined);
  return [
    html(
      "dl",
      { class: "figures large" },
      length("Par", par, "par"),
      (!state.game || measures.difficulty !== undefined) &&
        html(
          "div",
          { title: "From 0 to 100" },
          html("dt", {}, "Difficulty"),
          html("dd", {}, html("b", {}, measures.difficulty?.toFixed(0) ?? "–"), tierMark(measures)),
        ),
    ),
    shown.length > 0 &&
      html(
        "dl",
        { class: "figures small" },
        ...shown.map(([name, label, title]) =>
          html("div", { title }, html("dt", {}, label), html("dd", {}, String(measures[name] ?? "–"))),
        ),
      ),
  ];
}

/** @param {Proof} proof */
function boundsFacts({ best, atLeast }) {
  if (!best) return null;
  const lowest = atLeast ? length("Needs at least", atLeast, "at-least") : null;
  return html("dl", { class: "figures large" }, length("Best known", best, "best"), lowest);
}

/**
 * @param {string} label
 * @param {number} count of moves or pushes
 * @param {string} kind a CSS class
 */
function length(label, count, kind) {
  const value = html("dd", {}, html("b", { class: kind }, figure(count)), nounFor(count, unit(state.rules)));
  return html("div", {}, html("dt", {}, label), value);
}

/** @param {import("../ui/dom.js").Child[]} words */
export function warning(...words) {
  return html("p", { class: "unproven" }, icon("warning"), html("span", {}, ...words));
}

/**
 * The ideas that every solution needs, in plain words.
 * @param {Measures} measures
 */
export function motifsOf({ motifs } = {}) {
  return state.motifs.filter(({ name }) => motifs?.includes(name));
}

/**
 * Those of a game's own rules that every solution needs, as their source lines.
 * @param {Measures} measures
 */
export function neededRules({ needs } = {}) {
  if (!needs?.length) return null;
  const lines = needs.map(({ line, text }) =>
    html("li", {}, html("small", {}, `Line ${line}`), html("code", {}, text)),
  );
  return html("ul", { class: "source" }, ...lines);
}

/** @param {Measures} [measures] */
export function motifTags(measures) {
  const tags = motifsOf(measures).map(({ label, description }) => html("span", { title: description }, label));
  return tags.length > 0 && html("span", { class: "motifs" }, state.game && "needs ", ...tags);
}

/**
 * @param {Drawing} drawing
 * @param {import("../ui/dom.js").Child[]} badges
 */
export function thumbnail({ rows, legend }, ...badges) {
  const board = pictureOf({ rows, legend }).element;
  return html("span", { class: "thumbnail" }, board, html("span", { class: "badges" }, ...badges));
}

/**
 * @param {string} heading
 * @param {import("../ui/dom.js").Child[]} children
 */
export function panel(heading, ...children) {
  return html("section", { class: "panel" }, heading && html("h2", {}, heading), ...children);
}
