// The keyboard. Each view binds its own keys for as long as it lives, and the help lists whatever is bound.

import { html, icon } from "./dom.js";

/**
 * @typedef {object} Binding
 * @property {string[]} keys as in KeyboardEvent.key, with letters in lower case
 * @property {string} does
 * @property {(event: KeyboardEvent) => void} run
 * @property {boolean} [repeats] whether holding the key runs it again
 * @property {string[]} [shown] the keys as the help names them
 */

/** @type {Set<{heading: string, bindings: Binding[]}>} */
const groups = new Set();

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", Escape: "Esc", ArrowLeft: "←", ArrowUp: "↑", ArrowRight: "→", ArrowDown: "↓" };

/** In the order of the directions. */
export const ARROWS = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];

/**
 * Binds keys until the signal ends. A later binding hides an earlier one of the same key.
 * @param {string} heading
 * @param {AbortSignal | null} signal
 * @param {Binding[]} bindings
 */
export function bindKeys(heading, signal, bindings) {
  const group = { heading, bindings };
  groups.add(group);
  signal?.addEventListener("abort", () => groups.delete(group));
}

/** @param {string} key */
export function keyName(key) {
  return KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

/** @param {KeyboardEvent} event */
export function keyOf(event) {
  return event.key.length === 1 ? event.key.toLowerCase() : event.key;
}

/** @param {EventTarget | null} target */
export function isTextField(target) {
  return target instanceof HTMLElement && target.matches("textarea, input[type=text]");
}

/**
 * Whether the focused control, or the browser, has its own use for a key.
 * @param {KeyboardEvent} event
 */
function isSpokenFor(event) {
  const { target, key } = event;
  const isShortcut = (event.metaKey || event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
  if ((isShortcut && key !== "z") || document.querySelector("dialog[open]")) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("input[type=range]")) return ARROWS.includes(key);
  if (target.matches("button, a, summary")) return key === "Enter" || key === " ";
  return isTextField(target) || target.matches("select");
}

/** @param {KeyboardEvent} event */
export function dispatchKey(event) {
  if (event.isComposing) return;
  const { target } = event;
  const leavesField = event.key === "Escape" || (event.key === "Enter" && target instanceof HTMLInputElement);
  if (leavesField && target instanceof HTMLElement && isTextField(target)) return target.blur();
  if (isSpokenFor(event)) return;
  const binding = [...groups].flatMap((group) => group.bindings).findLast(({ keys }) => keys.includes(keyOf(event)));
  if (!binding) return;
  event.preventDefault();
  if (binding.repeats || !event.repeat) binding.run(event);
}

export function showKeys() {
  const taken = new Set();
  /** @param {Binding} binding */
  const isLive = ({ keys }) => !taken.has(keys[0]) && keys.every((key) => taken.add(key));
  const sections = [...groups]
    .reverse()
    .map(({ heading, bindings }) =>
      html("section", {}, html("h3", {}, heading), html("dl", {}, ...bindings.filter(isLive).flatMap(describe))),
    );
  const close = html("button", { class: "button quiet", "aria-label": "Close" }, icon("reject"));
  const dialog = html(
    "dialog",
    { class: "keys", "aria-label": "Keys" },
    html("header", {}, html("h2", {}, "Keys"), close),
    html("div", {}, ...sections),
  );
  dialog.onclick = ({ target }) => {
    if (target === dialog || (target instanceof Node && close.contains(target))) dialog.close();
  };
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {Binding} binding */
function describe({ keys, shown = keys.map(keyName), does }) {
  return [html("dt", {}, does), html("dd", {}, ...shown.map((name) => html("kbd", {}, name)))];
}
