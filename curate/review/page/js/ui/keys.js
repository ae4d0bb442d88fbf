// The keyboard. Each view binds its own keys for as long as it lives, and the help lists whatever is bound.

import { html, icon } from "./dom.js";

/**
 * @typedef {object} Binding
 * @property {string[]} keys as in KeyboardEvent.key, with letters in lower case
 * @property {string} does
 * @property {(event: KeyboardEvent) => void} run
 * @property {boolean} [repeats] whether holding the key runs it again. False also bars typing it ahead.
 * @property {() => boolean} [overButtons] whether it takes the key from a button that has the focus
 * @property {string[]} [shown] the keys as the help names them
 */

/** @type {Set<{heading: string, bindings: Binding[]}>} */
const groups = new Set();

/** @type {KeyboardEvent[] | null} the keys typed ahead, while the view that they are meant for isn't ready */
let held = null;

/** @type {Record<string, string>} */
const KEY_NAMES = {
  " ": "Space",
  Escape: "Esc",
  Backspace: "⌫",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowRight: "→",
  ArrowDown: "↓",
};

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
 * The key that a press stands for. Of the browser's shortcuts, only undo and redo are ours.
 * @param {KeyboardEvent} event
 */
function meaningOfPress(event) {
  const key = keyOf(event);
  const isShortcut = (event.metaKey || event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
  if (!isShortcut) return key;
  if (key === "z") return event.shiftKey ? "y" : "z";
  return key === "y" && event.ctrlKey ? "y" : "";
}

/**
 * Whether the focused control has its own use for a key.
 * @param {string} key
 * @param {Binding} binding
 */
function isSpokenFor(key, binding) {
  const focused = document.activeElement;
  if (document.querySelector("dialog[open]") || isTextField(focused) || focused?.matches("select")) return true;
  if (focused?.matches("input[type=range]")) return ARROWS.includes(key);
  return focused?.matches("button, a, summary") && (key === "Enter" || key === " ") && !binding.overButtons?.();
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} typedAhead
 */
export function dispatchKey(event, typedAhead = false) {
  const key = meaningOfPress(event);
  const focused = document.activeElement;
  if (event.isComposing || !key) return;
  if (held) return hold(event, held);
  if ((focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) && isTextField(focused)) {
    if (key === "Escape" || (key === "Enter" && focused instanceof HTMLInputElement)) focused.blur();
    else if (typedAhead) typeInto(focused, event.key);
    return;
  }
  const binding = [...groups].flatMap((group) => group.bindings).findLast(({ keys }) => keys.includes(key));
  if (!binding || isSpokenFor(key, binding) || (typedAhead && binding.repeats === false)) return;
  event.preventDefault();
  if (binding.repeats || !event.repeat) binding.run(event);
}

/** Keeps what is typed from now on for the next view. */
export function holdKeys() {
  held ??= [];
}

/** @param {"deliver" | "drop"} fate of the keys that were held */
export function releaseKeys(fate) {
  const events = held ?? [];
  held = null;
  if (fate === "deliver") for (const event of events) dispatchKey(event, true);
}

/**
 * @param {KeyboardEvent} event
 * @param {KeyboardEvent[]} events
 */
function hold(event, events) {
  if (/^(F\d+|Tab)$/.test(event.key)) return;
  event.preventDefault();
  if (!event.repeat) events.push(event);
}

/**
 * Does what the browser would have done with a key, had the field been there.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} key
 */
function typeInto(field, key) {
  if (key === "Backspace") field.value = [...field.value].slice(0, -1).join("");
  else if (key === "Enter" || [...key].length === 1) field.value += key === "Enter" ? "\n" : key;
  else return;
  field.dispatchEvent(new Event("input"));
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
