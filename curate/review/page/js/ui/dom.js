// Builds elements. Text only ever enters the page as text nodes, so no title or note can become markup.

import { ICONS } from "./icons.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children, leaving out the absent ones.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {string} id of an element of index.html */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * Like fill, but keeps the nodes that would come out the same, and the focus. So a redraw disturbs no one.
 * @param {Element} element
 * @param {Child[]} children
 */
export function update(element, ...children) {
  const link = element.contains(document.activeElement) && document.activeElement?.getAttribute("href");
  merge(element, html("div", {}, ...children));
  if (!link || element.contains(document.activeElement)) return;
  [...element.querySelectorAll("a")].find((a) => a.getAttribute("href") === link)?.focus({ preventScroll: true });
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function merge(old, fresh) {
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((node, i) => {
    const kept = olds[i];
    if (!kept) old.append(node);
    else if (kept instanceof Element && node instanceof Element && kept.cloneNode().isEqualNode(node.cloneNode()))
      merge(kept, node);
    else if (!kept.isEqualNode(node)) kept.replaceWith(node);
  });
  for (const node of olds.slice(freshes.length)) node.remove();
}
