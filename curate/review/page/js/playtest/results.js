// "Send results". The page only makes a file or a text: the tester sends it.

import { button, MessageLine } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { counted } from "../ui/words.js";
import { pack } from "./pack.js";
import { LevelRecord, nameTester, tester } from "./record.js";
import { openSheet } from "./sheet.js";

const MAX_NAME = 60;

export const WHAT_IS_RECORDED =
  "This page records your moves, undos and playing time, and any rating or comment that you give. " +
  "It all stays on this device until you send it yourself.";

function result() {
  const { id: testerId, name, namedAt } = tester();
  const levels = pack.levels.flatMap((level, i) => {
    const record = new LevelRecord(level);
    if (!record.isPlayed) return [];
    const { id, rows, legend } = level;
    const { rating, comment, skipped, at, attempts } = record.kept;
    return {
      ...{ id, rows, legend, rules: pack.rules, place: i + 1, rating, comment, skipped },
      at: new Date(Math.max(at, namedAt)),
      attempts: attempts.map(({ moves, seconds }) => ({ moves, seconds: Math.round(seconds * 10) / 10 })),
    };
  });
  return { tester: testerId, name, levels };
}

/**
 * Writes a result as internal/playtest reads it.
 * @param {object} value
 */
async function envelope(value) {
  const deflated = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("=", "");
  return `[cratemill results 1]\n${base64.replace(/.{1,64}/g, "$&\n")}[end]\n`;
}

export function sendButton(kind = "") {
  return button({ label: "Send results", icon: "open", kind: `send ${kind}`, run: () => new ResultsSheet() });
}

class ResultsSheet {
  #name = html("input", { type: "text", name: "name", maxlength: MAX_NAME, autofocus: true, dir: "auto" });
  #text = html("textarea", { class: "results", rows: 4, readonly: true, "aria-label": "Your results" });
  #message = new MessageLine();
  #formerName = tester().name;
  #encoding = new Latest(new AbortController().signal, (text) => this.#message.say("bad", text));
  #actions = [
    button({ label: "Save a file", icon: "save", kind: "primary", run: () => this.#save() }),
    button({ label: "Copy the text", run: () => this.#copy() }),
  ];

  constructor() {
    const played = result().levels.length;
    if (played === 0) {
      openSheet("Send results", html("p", {}, "There is nothing to send yet. Play a level first."));
      return;
    }
    this.#name.value = this.#formerName;
    this.#name.oninput = () => this.#encode();
    openSheet(
      "Send results",
      html("p", {}, `Your results hold your moves, times, ratings and comments for ${counted(played, "level")}.`),
      html("label", { class: "field" }, html("span", {}, "Your name, or any nickname"), this.#name),
      html("div", { class: "toolbar" }, ...this.#actions),
      this.#text,
      this.#message.element,
    );
    this.#encode();
  }

  /** The text is made ahead, since some browsers let a page copy only at the very moment of a click. */
  #encode() {
    const name = this.#name.value.trim();
    this.#encoding.drop();
    this.#offer("");
    if (!name) return this.#message.say("plain", "Give a name, so that your results can be told from others'.");
    nameTester(name);
    if (this.#formerName && name !== this.#formerName) {
      this.#message.say("hint", `This renames ${this.#formerName}. Someone else should start afresh, from the levels.`);
    } else {
      this.#message.say("plain", "Give the file or the text to whoever sent you this page. You can send again later.");
    }
    this.#encoding.run(async (signal) => {
      const text = await envelope(result());
      if (!signal.aborted) this.#offer(text);
    });
  }

  /** @param {string} text */
  #offer(text) {
    this.#text.value = text;
    for (const action of this.#actions) action.disabled = !text;
  }

  #save() {
    const download = `results-${tester().name.replace(/[^\p{L}\p{N}]+/gu, "-")}.txt`;
    const href = URL.createObjectURL(new Blob([this.#text.value], { type: "text/plain" }));
    html("a", { href, download }).click();
    this.#message.say("good", `Look for ${download} among your downloads, and send it on.`);
  }

  async #copy() {
    this.#text.select();
    try {
      await navigator.clipboard.writeText(this.#text.value);
      this.#message.say("good", "Copied. Paste it into a chat or a mail.");
    } catch {
      this.#message.say("hint", "This browser won't copy for you. The text is selected, so copy it yourself.");
    }
  }
}
