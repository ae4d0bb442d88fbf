// The title, the author and the note, which save themselves when the typing stops and when their field is left.

/** @import { Save } from "../app/saves.js" */
import { changeLevel, fetchLevel, Refusal } from "../app/api.js";
import { panel } from "../app/facts.js";
import { failures, isSaving, save } from "../app/saves.js";
import { nameOf, onChange, state } from "../app/state.js";
import { bindingsOf } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { capitalized } from "../ui/words.js";

const TYPING_MS = 600;

/**
 * @typedef {object} Typed
 * @property {string} id
 * @property {"title" | "author" | "note"} name
 * @property {string} text
 * @property {string} was what the file is known to hold
 * @property {string[]} tried the texts sent since then, any of which the file may hold though no answer came
 */

/** @type {Set<Typed>} What isn't in the file yet. It outlives its view, and a dismissed banner. */
const typed = new Set();

export function unsavedTexts() {
  return [...typed];
}

/** @param {AbortSignal} signal */
export function notesPanel(signal) {
  const title = html("input", {
    type: "text",
    name: "title",
    placeholder: "Untitled",
    autocomplete: "off",
    dir: "auto",
  });
  const author = html("input", { type: "text", name: "author", autocomplete: "off", dir: "auto" });
  const note = html("textarea", { name: "note", rows: 2, placeholder: "What works, and what doesn't", dir: "auto" });
  bindKeys(
    "Notes",
    signal,
    bindingsOf(
      { label: "Write a title", key: "t", run: () => title.focus() },
      { label: "Write a note", key: "n", run: () => note.focus() },
    ),
  );
  const credit = state.level.author && savedField("author", author, signal);
  return panel("", savedField("title", title, signal), credit, savedField("note", note, signal));
}

/**
 * @param {Typed["name"]} name
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {AbortSignal} signal
 */
function savedField(name, field, signal) {
  const { id } = state.level;
  const mine = () => unsavedTexts().find((each) => each.id === id && each.name === name);
  const progress = html("small", { role: "status" });
  let timer = 0;
  const show = () => {
    const text = mine()?.text ?? state.level[name] ?? "";
    if (field.value !== text) field.value = text;
    if (mine()) progress.textContent = isSaving({ id, kind: name }) ? "Saving…" : "Not saved yet";
    else progress.textContent &&= "Saved";
  };
  const flush = () => {
    clearTimeout(timer);
    const unsaved = mine();
    // A conflict waits for the reviewer's choice, and redrawing its banner would swallow the click that makes it.
    const hasFailed = failures.some((failure) => failure.save.id === id && failure.save.kind === name);
    if (unsaved && (timer || !hasFailed)) save(textSave(unsaved, nameOf(state.level)));
    timer = 0;
  };
  field.oninput = () => {
    typed.add(Object.assign(mine() ?? { id, name, was: state.level[name] ?? "", tried: [] }, { text: field.value }));
    clearTimeout(timer);
    timer = setTimeout(flush, TYPING_MS);
    show();
  };
  field.onblur = () => signal.aborted || flush();
  signal.addEventListener("abort", flush);
  onChange(signal, show);
  const key = name !== "author" && html("kbd", {}, name[0].toUpperCase());
  const label = html("span", {}, capitalized(name), key, progress);
  return html("label", { class: "field" }, label, field);
}

/**
 * @param {Typed} unsaved
 * @param {string} levelName
 * @returns {Save}
 */
function textSave(unsaved, levelName) {
  const { id, name } = unsaved;
  let sent = "";
  /** @param {string} was */
  const sendOver = (was) => {
    sent = unsaved.text;
    unsaved.tried.push(sent);
    return changeLevel(id, { [name]: was }, { [name]: sent });
  };
  /** @param {unknown} error A conflict with one's own earlier words is none. */
  const sendOverOwn = async (error) => {
    const now = error instanceof Refusal && error.conflict ? ((await fetchLevel(id)).level[name] ?? "") : null;
    if (now === null || !unsaved.tried.includes(now)) throw error;
    return sendOver(now);
  };
  return {
    id,
    kind: name,
    what: `the ${name} of ${levelName}`,
    resends: true,
    send: (theirs) => sendOver(theirs ? (theirs[name] ?? "") : unsaved.was).catch(sendOverOwn),
    saved: (level) => {
      Object.assign(unsaved, { was: level[name] ?? "", tried: [] });
      if (unsaved.text === sent) typed.delete(unsaved);
    },
    discard: () => typed.delete(unsaved),
  };
}
