// Boards that come as text, typed or pasted. Typed text is part of the draft from the first key, read or not.

/** @import { Parsed } from "../app/api.js" */
/** @import { Draft } from "./draft.js" */
import { drawingOf, sketchOf } from "./sketch.js";
import { parse } from "../app/api.js";
import { panel } from "../app/facts.js";
import { onChange, state } from "../app/state.js";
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
    const board = { title, author, ...parsed, legend: { ...legend, ...parsed.legend } }; // a deleted symbol may come back
    if (draft.sketch.text === text) draft.commit(sketchFrom(board), true);
  }
}

/** @param {Parsed} parsed */
function sketchFrom({ count, ...board }) {
  if (count > 1) toast(`That holds ${counted(count, "level")}, and this is the first`);
  return sketchOf(board);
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
    const { rows, text } = draft.sketch;
    const value = text ?? rows.join("\n");
    // Text that is being typed stays as it is, and not as it was read.
    if (document.activeElement !== field && field.value !== value) field.value = value;
    field.rows = Math.min(Math.max(rows.length, 4), 16);
    const symbols = Object.entries(drawingOf(draft.sketch).legend);
    fill(legend, ...symbols.map(([symbol, name]) => html("span", {}, html("code", {}, symbol), ` ${name}`)));
    message.say("plain", "Type here, or paste a board anywhere.");
    if (text === undefined) reading.drop();
    else reading.run((dropped) => pause(TYPING_MS, dropped).then(() => readTyped(draft, dropped)));
  };
  field.oninput = () => draft.commit({ ...draft.sketch, text: field.value }, true);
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
  const paste = (/** @type {ClipboardEvent} */ { target, clipboardData, defaultPrevented }) => {
    const text = clipboardData?.getData("text").trimEnd();
    if (!text || defaultPrevented || isTextField(target)) return;
    clearFailure("paste");
    reading.run(async (dropped) => draft.commit(sketchFrom(await parse(text, draft.sketch.legend, dropped))));
  };
  addEventListener("paste", paste, { signal });
  signal.addEventListener("abort", () => clearFailure("paste"));
}
