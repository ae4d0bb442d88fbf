// A toast reports what was done, and goes. A failure stays until it is mended or dismissed.

/** @import { Command } from "./controls.js" */
import { button } from "./controls.js";
import { fill, html, icon, part } from "./dom.js";

const TOAST_MS = 6000;

/** @type {Map<string, HTMLElement>} */
const failures = new Map();
let toastTimer = 0;

/**
 * @param {string} text
 * @param {Command} [offer]
 */
export function toast(text, offer) {
  fill(part("toast"), html("p", {}, html("span", {}, text), offer && button(offer)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(part("toast")), TOAST_MS);
}

/**
 * @param {string} subject a later failure of the same subject replaces this one
 * @param {string} text
 * @param {Command} [remedy]
 */
export function showFailure(subject, text, remedy) {
  clearFailure(subject);
  const dismiss = button({ label: "Dismiss", kind: "quiet", run: () => clearFailure(subject) });
  const element = html(
    "p",
    { "data-remedy": remedy !== undefined },
    icon("warning"),
    html("span", {}, text),
    remedy && button(remedy),
    dismiss,
  );
  failures.set(subject, element);
  part("failures").append(element);
}

/** @param {string} subject */
export function clearFailure(subject) {
  failures.get(subject)?.remove();
  failures.delete(subject);
}
