/** @import { Proof, Rules } from "../app/api.js" */

const numbers = new Intl.NumberFormat("en");

/** @param {number} n */
export function figure(n) {
  return numbers.format(n);
}

/**
 * Gives "1 move", "2 moves" or "3 pushes".
 * @param {number} n
 * @param {string} noun
 */
export function counted(n, noun) {
  return `${figure(n)} ${nounFor(n, noun)}`;
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function nounFor(n, noun) {
  return n === 1 ? noun : noun + (noun.endsWith("sh") ? "es" : "s");
}

/**
 * Gives "a, b and c".
 * @param {string[]} items
 */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * Isolates each of some people's names, so that one written from right to left can't turn the sentence round.
 * @param {string[]} people
 */
export function names(people) {
  return people.map((name) => `\u2068${name}\u2069`).join(", ");
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Makes a sentence of one of the server's messages.
 * @param {string} text
 */
export function sentence(text) {
  const startsWithPath = /^\S*[./\\]/.test(text);
  return (startsWithPath ? text : capitalized(text)) + (/[.?]$/.test(text) ? "" : ".");
}

/**
 * What par counts.
 * @param {Rules} rules
 */
export function unit(rules) {
  return rules.metric === "pushes" ? "push" : "move";
}

/**
 * The rules that aren't classic.
 * @param {Rules} rules
 */
export function unusualRules(rules) {
  return [
    rules.metric === "pushes" && "par counts pushes",
    rules.chain && `a push moves up to ${rules.chain} crates`,
    rules.pull && "crates can be pulled",
    rules.slide && "crates slide",
    rules.spareCrates && "there may be spare crates",
  ].flatMap((rule) => rule || []);
}

/**
 * Why a board has no par.
 * @param {Proof} proof
 * @param {{bounds: boolean}} server
 */
export function whyUnproven({ unproven, error, best }, { bounds }) {
  if (error) return sentence(error);
  if (best) return "It can be won, but its par is out of the search's reach. It ships only with --bounds.";
  if (unproven === "unsolvable") return "Unsolvable: no order of moves wins.";
  if (unproven !== "over-budget") return "Not proven yet: run cratemill recompute.";
  const cause = bounds ? "no solution was found" : "the search gave up. A larger --budget may find the par";
  return `Over budget: ${cause}. Win it, and yours counts as proof that it can be won.`;
}
