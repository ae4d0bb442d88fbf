// A toast reports what was done, and goes. A banner stays until it is mended or dismissed.

/** @import { Command } from "./controls.js" */
import { button } from "./controls.js";
import { fill, html, icon, part } from "./dom.js";

const TOAST_MS = 4000;

/** @type {Map<string, HTMLElement>} */
const banners = new Map();
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  fill(part("toast"), html("span", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(part("toast")), TOAST_MS);
}

/**
 * @param {string} text
 * @param {Command[]} choices
 */
export function banner(text, ...choices) {
  return html("p", {}, icon("warning"), html("span", {}, text), ...choices.map(button));
}

/**
 * @param {string} subject a later failure of the same subject replaces this one
 * @param {string} text
 * @param {Command[]} remedies
 */
export function showFailure(subject, text, ...remedies) {
  clearFailure(subject);
  const element = banner(text, ...remedies, { label: "Dismiss", kind: "quiet", run: () => clearFailure(subject) });
  banners.set(subject, element);
  part("failures").append(element);
}

/** @param {string} subject */
export function clearFailure(subject) {
  banners.get(subject)?.remove();
  banners.delete(subject);
}
