// Verdicts, titles and notes. The keys are digits because players already use A, R, S and most other letters.

/** @import { Fields, Level, Status } from "../app/api.js" */
import { nameOf, save } from "../app/collection.js";
import { bindingsOf, button, setPressed } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { panel } from "../app/facts.js";
import { levelLink, neighbourLink } from "../queue/filter.js";
import { bindKeys } from "../ui/keys.js";
import { toast } from "../ui/notices.js";
import { go } from "../app/router.js";
import { capitalized } from "../ui/words.js";

const TYPING_MS = 600;

/**
 * This sitting's verdicts, each with what it replaced.
 * @type {{level: Level, before: Fields}[]}
 */
const verdicts = [];
/** While a verdict is being saved, another key would fall on a level that the reviewer hasn't seen. */
let busy = false;

export const takeBack = { label: "Take back", icon: "undo", key: "0", repeats: false, run: takeBackLast };

/**
 * @param {Level} level
 * @param {Fields} set
 * @param {() => void} saved
 */
async function record(level, set, saved) {
  if (busy) return;
  busy = true;
  await save(level, set, saved);
  busy = false;
}

/**
 * @param {Level} level
 * @param {Status} status
 * @param {AbortSignal} signal
 */
function judge(level, status, signal) {
  const before = { status: level.status, changed: level.changed };
  record(level, { status }, () => {
    verdicts.push({ level, before });
    toast(`${status === "pending" ? "Reopened" : capitalized(status)} ${nameOf(level)}`, takeBack);
    if (!signal.aborted) go(status === "pending" ? levelLink(level.id) : neighbourLink(level.id, 1));
  });
}

function takeBackLast() {
  const last = verdicts.at(-1);
  if (!last) return toast("There is no verdict to take back");
  record(last.level, last.before, () => {
    verdicts.splice(verdicts.indexOf(last), 1);
    toast(`${nameOf(last.level)} is ${last.before.status} again`);
    go(levelLink(last.level.id));
  });
}

/**
 * @param {Level} level
 * @param {AbortSignal} signal
 */
export function verdictPanel(level, signal) {
  const accept = {
    label: "Accept",
    icon: "accept",
    key: "1",
    kind: "accept",
    repeats: false,
    run: () => judge(level, "accepted", signal),
  };
  const reject = {
    label: "Reject",
    icon: "reject",
    key: "2",
    kind: "reject",
    repeats: false,
    run: () => judge(level, "rejected", signal),
  };
  const skip = { label: "Skip", icon: "skip", key: "3", repeats: false, run: () => go(neighbourLink(level.id, 1)) };
  const reopen = {
    label: "Reopen",
    icon: "pending",
    key: "4",
    kind: "quiet",
    run: () => judge(level, "pending", signal),
  };
  const commands = level.status === "pending" ? [accept, reject, skip] : [accept, reject, skip, reopen];
  bindKeys("Judge", signal, bindingsOf(...commands));
  const buttons = commands.map(button);
  setPressed(buttons[0], level.status === "accepted" && !level.changed);
  setPressed(buttons[1], level.status === "rejected");
  return html("div", { class: "verdicts", role: "group", "aria-label": "Verdict" }, ...buttons);
}

/**
 * @param {Level} level
 * @param {AbortSignal} signal
 */
export function notesPanel(level, signal) {
  const title = html("input", {
    type: "text",
    name: "title",
    placeholder: "Untitled",
    autocomplete: "off",
    dir: "auto",
  });
  const note = html("textarea", { name: "note", rows: 2, placeholder: "What works, and what doesn't", dir: "auto" });
  bindKeys(
    "Notes",
    signal,
    bindingsOf(
      { label: "Write a title", key: "t", run: () => title.focus() },
      { label: "Write a note", key: "n", run: () => note.focus() },
    ),
  );
  return panel("", savedField(level, "title", title, signal), savedField(level, "note", note, signal));
}

/**
 * A field that saves itself when the typing stops, and when it is left.
 * @param {Level} level
 * @param {"title" | "note"} name
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {AbortSignal} signal
 */
function savedField(level, name, field, signal) {
  const state = html("small", { role: "status" });
  let timer = 0;
  const flush = () => {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    const text = field.value;
    save(level, { [name]: text }, () => {
      if (field.value !== text) return;
      state.textContent = "Saved";
      field.classList.remove("unsaved");
    });
  };
  field.value = level[name];
  field.oninput = () => {
    state.textContent = "Not saved yet";
    field.classList.add("unsaved");
    clearTimeout(timer);
    timer = setTimeout(flush, TYPING_MS);
  };
  field.onblur = flush;
  signal.addEventListener("abort", flush);
  return html(
    "label",
    { class: "field" },
    html("span", {}, capitalized(name), html("kbd", {}, name[0].toUpperCase()), state),
    field,
  );
}
