// Boards that come as text, typed or pasted. Typed text is part of the draft from the first key, read or not.

/** @import { Parsed } from "../app/api.js" */
/** @import { Draft } from "./draft.js" */
import { NO_CREDIT } from "./draft.js";
import { drawingOf, sketchOf } from "./sketch.js";
import { parse } from "../app/api.js";
import { panel } from "../app/facts.js";
import { paints } from "../app/game.js";
import { onChange, state } from "../app/state.js";
import { takeOtherFiles } from "../report/intake.js";
import { MessageLine } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { isTextField } from "../ui/keys.js";
import { Latest, pause } from "../ui/latest.js";
import { clearFailure, showFailure, toast } from "../ui/notices.js";
import { counted } from "../ui/words.js";

const TYPING_MS = 300;

/**
 * Turns what was typed into the draft's board. It fails if that is no board.
 * @param {Draft} draft
 * @param {AbortSignal} [signal]
 */
export async function readTyped(draft, signal) {
  while (draft.sketch.text !== undefined) {
    const { text, legend, title, author } = draft.sketch;
    const parsed = await parse(text, legend, signal);
    // The old legend stays, since a deleted symbol may be typed again.
    const board = { title, author, ...parsed, legend: { ...legend, ...parsed.legend } };
    if (draft.sketch.text === text) takeIn(draft, board, true);
  }
}

/**
 * @param {Draft} draft
 * @param {Parsed} parsed
 */
function takeIn(draft, { count, solution, ...board }, isTyped = false) {
  if (count > 1) toast(`That holds ${counted(count, "level")}, and this is the first`);
  draft.commit(sketchOf(board), isTyped);
  if (solution) draft.noteWin(board, { moves: solution });
}

/**
 * A keystroke edits a board, which keeps its title and author. A larger change puts another board in its place.
 * @param {Event} event
 * @param {string} before
 * @param {string} after
 */
function isKeystroke(event, before, after) {
  if (!(event instanceof InputEvent) || event.inputType.startsWith("insertFrom")) return false;
  return (event.data ?? "").length <= 1 && Math.abs(after.length - before.length) <= 1 && after.trim() !== "";
}

/**
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
export function textPanel(draft, signal) {
  const attributes = { class: "rows", name: "rows", spellcheck: "false", wrap: "off", autocapitalize: "off" };
  const field = html("textarea", { ...attributes, "aria-label": "The board as text" });
  const legend = html("p", { class: "aside legend" });
  const message = new MessageLine();
  const reading = new Latest(signal, (text) => message.say("bad", text));
  const show = () => {
    const { text } = draft.sketch;
    const { rows } = drawingOf(draft.sketch);
    const value = text ?? rows.join("\n");
    // Text that is being typed stays as it is, and not as it was read.
    if (document.activeElement !== field && field.value !== value) field.value = value;
    field.rows = Math.min(Math.max(rows.length, 4), 16);
    const symbols = paints().meanings(drawingOf(draft.sketch));
    fill(legend, ...symbols.map(([symbol, name]) => html("span", {}, html("code", {}, symbol), ` ${name}`)));
    message.say("plain", "Type here, or paste a board anywhere.");
    if (text === undefined) reading.drop();
    else reading.run((dropped) => pause(TYPING_MS, dropped).then(() => readTyped(draft, dropped)));
  };
  let before = "";
  field.onbeforeinput = () => (before = field.value);
  field.oninput = (event) => {
    const credit = isKeystroke(event, before, field.value) ? {} : NO_CREDIT;
    draft.commit({ ...draft.sketch, ...credit, text: field.value }, true);
  };
  field.onblur = () => draft.sketch.text === undefined && show();
  draft.addEventListener("change", show, { signal });
  let server = "";
  onChange(signal, () => {
    // A text that the server couldn't be asked about is read when it answers again.
    if (server !== state.version + state.outage) show();
    server = state.version + state.outage;
  });
  listenForPaste(draft, signal);
  return panel("As text", message.element, field, legend);
}

/**
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
function listenForPaste(draft, signal) {
  const reading = new Latest(signal, (text) => showFailure("paste", `That can't be pasted. ${text}`));
  /** @param {string | Promise<string>} text */
  const read = (text) => {
    clearFailure("paste");
    reading.run(async (dropped) => takeIn(draft, await parse((await text).trimEnd(), draft.sketch.legend, dropped)));
  };
  const paste = (/** @type {ClipboardEvent} */ { target, clipboardData, defaultPrevented }) => {
    const text = clipboardData?.getData("text");
    if (text?.trim() && !defaultPrevented && !isTextField(target)) read(text);
  };
  addEventListener("paste", paste, { signal });
  takeOtherFiles(signal, ([file]) => read(file.text()));
  signal.addEventListener("abort", () => clearFailure("paste"));
}
