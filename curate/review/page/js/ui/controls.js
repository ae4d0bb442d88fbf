// Buttons, and the line on which a view speaks.

import { fill, html, icon } from "./dom.js";
import { keyName } from "./keys.js";

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {() => void} run
 * @property {string} [icon]
 * @property {string} [key]
 * @property {string} [kind] CSS classes
 * @property {boolean} [repeats]
 */

/** @param {Command} command */
export function button({ label, run, key, kind = "", icon: name, repeats }) {
  const title = key ? `${label} (${keyName(key)})` : label;
  const element = html(
    "button",
    { type: "button", class: `button ${kind}`, title, "aria-label": label },
    name && icon(name),
    html("span", {}, label),
    key && html("kbd", {}, keyName(key)),
  );
  element.onclick = (event) => {
    if (event.detail > 0) element.blur(); // or the next Space would press it again
    if (repeats !== false || event.detail < 2) run();
  };
  return element;
}

/**
 * A hidden element whose click() asks for files.
 * @param {(files: File[]) => void} chosen
 */
export function filePicker(chosen) {
  const picker = html("input", { type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    chosen([...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be chosen again
  };
  return picker;
}

/**
 * The key bindings of the commands that have a key.
 * @param {Command[]} commands
 */
export function bindingsOf(...commands) {
  return commands.flatMap(({ key, label, run, repeats }) => (key ? { keys: [key], does: label, run, repeats } : []));
}

/**
 * @param {Element} element
 * @param {boolean} pressed
 */
export function setPressed(element, pressed) {
  element.setAttribute("aria-pressed", String(pressed));
}

/**
 * Links of which one is current.
 * @param {string} label
 * @param {{href: string, current: boolean, content: import("./dom.js").Child[]}[]} links
 */
export function segments(label, links) {
  return html(
    "nav",
    { class: "segments", "aria-label": label },
    ...links.map(({ href, current, content }) => html("a", { href, "aria-current": current && "true" }, ...content)),
  );
}

const TONE_ICONS = { plain: "", hint: "hint", good: "star", bad: "warning" };

export class MessageLine {
  element = html("p", { class: "message", role: "status" });

  /**
   * @param {keyof typeof TONE_ICONS} tone
   * @param {string} text
   * @param {Command} [offer]
   */
  say(tone, text, offer) {
    this.element.dataset.tone = tone;
    fill(this.element, TONE_ICONS[tone] && icon(TONE_ICONS[tone]), html("span", {}, text), offer && button(offer));
  }
}
