// The editor: a board that is proven again at each change, and the ways to bring one in and to keep it.

/** @import { Level, Proof } from "../app/api.js" */
import * as api from "../app/api.js";
import { add, nameOf, queue, save } from "../app/collection.js";
import { bindingsOf, button, MessageLine, setPressed } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { draftOf, dropDraft } from "./draft.js";
import { Easel } from "./easel.js";
import { panel, proofFacts } from "../app/facts.js";
import { levelLink } from "../queue/filter.js";
import { Game } from "../play/game.js";
import { bindKeys, isTextField } from "../ui/keys.js";
import { Latest, messageOf, pause } from "../ui/latest.js";
import { clearFailure, showFailure, toast } from "../ui/notices.js";
import { Play } from "../play/play.js";
import { go } from "../app/router.js";
import { readBoard } from "../play/rules.js";
import { Variations } from "./variations.js";
import { counted, figure, sentence } from "../ui/words.js";

const EMPTY_ROOM = ["########", ...Array(6).fill("#      #"), "########"];
const TYPING_MS = 300;

/**
 * @param {Level | null} level
 * @param {AbortSignal} signal
 */
export function editorView(level, signal) {
  return new Editor(level, signal).element;
}

class Editor {
  #level;
  #signal;
  #draft;
  #easel;
  #variations;
  #proving;
  #reading;
  #buttons;
  #facts = html("div", { class: "proof", role: "status" });
  #text = html("textarea", {
    class: "rows",
    name: "rows",
    spellcheck: "false",
    wrap: "off",
    "aria-label": "The board as text",
  });
  #textMessage = new MessageLine();
  /** @type {Proof | null} null while the search runs */
  #proof = null;
  /** @type {AbortController | null} ends the trial play */
  #trial = null;
  #saving = false;

  /**
   * @param {Level | null} level
   * @param {AbortSignal} signal
   */
  constructor(level, signal) {
    this.#level = level;
    this.#signal = signal;
    this.#draft = draftOf(level?.id ?? "", level?.rows ?? EMPTY_ROOM);
    this.#easel = new Easel(this.#draft, () => this.#changed(), signal);
    this.#variations = new Variations((rows) => this.#easel.replace(rows), signal);
    this.#proving = new Latest(signal, (error) => this.#showProof({ rows: [], par: null, error, measures: {} }));
    this.#reading = new Latest(signal, (text) => this.#textMessage.say("bad", text));
    this.#buttons = this.#bindCommands();
    const { keep, copy, trial, revert, vary } = this.#buttons;
    this.element = html(
      "div",
      { class: "workbench editor" },
      this.#easel.element,
      html(
        "aside",
        {},
        panel("", this.#facts, html("div", { class: "actions" }, keep, trial, level && copy, level && revert)),
        panel("", vary, this.#variations.element),
        panel("As text", this.#text, this.#textMessage.element),
      ),
    );
    this.#listenForText();
    signal.addEventListener("abort", () => this.#trial?.abort());
    this.#changed();
  }

  #bindCommands() {
    const keep = {
      label: this.#level ? "Save" : "Add",
      icon: "accept",
      key: "Enter",
      kind: "primary",
      run: () => this.#keep(this.#level),
    };
    const copy = { label: "Save a copy", icon: "new", run: () => this.#keep(null) };
    const trial = { label: "Try it", icon: "play", key: "t", run: () => this.#toggleTrial() };
    const revert = { label: "Revert", icon: "restart", run: () => this.#easel.replace(this.#draft.original) };
    const vary = {
      label: "Find variations",
      icon: "vary",
      key: "v",
      run: () => this.#proof?.solution && this.#variations.find(this.#proof.rows),
    };
    bindKeys("Edit", this.#signal, bindingsOf(keep, trial, vary));
    return { keep: button(keep), copy: button(copy), trial: button(trial), revert: button(revert), vary: button(vary) };
  }

  #listenForText() {
    this.#text.oninput = () => this.#read(this.#text.value, TYPING_MS);
    addEventListener(
      "paste",
      ({ target, clipboardData }) => {
        if (clipboardData && !isTextField(target)) this.#read(clipboardData.getData("text"), 0);
      },
      { signal: this.#signal },
    );
  }

  /**
   * @param {string} text in any format that cratemill reads
   * @param {number} delay
   */
  #read(text, delay) {
    this.#reading.run(async (signal) => {
      await pause(delay, signal);
      const { rows, count } = await api.parse(text, signal);
      this.#easel.replace(rows);
      if (count > 1) this.#textMessage.say("plain", `That holds ${counted(count, "level")}, and this is the first.`);
    });
  }

  #changed() {
    const { rows } = this.#draft.cropped;
    if (this.#trial) this.#toggleTrial();
    if (document.activeElement !== this.#text) this.#text.value = rows.join("\n");
    this.#text.rows = Math.min(Math.max(rows.length, 4), 16);
    this.#textMessage.say("plain", "Type here, or paste a board anywhere.");
    this.#showProof(null);
    this.#proving.run(async (signal) => this.#showProof(await api.analyze({ rows, rules: queue.rules }, signal)));
  }

  /** @param {Proof | null} proof */
  #showProof(proof) {
    const { keep, copy, trial, revert, vary } = this.#buttons;
    const { edited } = this.#draft;
    this.#proof = proof;
    this.#facts.setAttribute("aria-busy", String(!proof));
    trial.disabled = vary.disabled = !proof?.solution;
    // Saving need not wait for this proof, since the server makes its own.
    copy.disabled = !edited || proof?.par === null;
    keep.disabled = copy.disabled && !(proof?.solution && proof.par !== this.#level?.par);
    revert.disabled = !edited;
    if (!proof) return;
    const was = this.#level?.par;
    const state = edited
      ? `Not saved yet.${was ? ` The saved board has par ${figure(was)}.` : ""}`
      : this.#level && "As saved.";
    fill(this.#facts, ...proofFacts(proof), state && html("p", { class: "aside" }, state));
    this.#easel.markFault(proof.fault);
  }

  /** Plays the draft in place of the easel, or goes back to it. */
  #toggleTrial() {
    let stage = this.#easel.element;
    if (this.#trial) {
      this.#trial.abort();
      this.#trial = null;
    } else if (this.#proof?.solution) {
      const { signal } = (this.#trial = new AbortController());
      stage = new Play(this.#proof, new Game(readBoard(this.#proof.rows), queue.rules), signal).element;
      bindKeys(
        "Trial",
        signal,
        bindingsOf({ label: "Back to the editor", key: "Escape", run: () => this.#toggleTrial() }),
      );
    }
    setPressed(this.#buttons.trial, this.#trial !== null);
    this.element.firstElementChild?.replaceWith(stage);
  }

  /** @param {Level | null} level to replace; without one the draft becomes a new level */
  async #keep(level) {
    if (this.#buttons.keep.disabled || this.#saving) return;
    const { rows } = this.#draft.cropped;
    this.#saving = true;
    if (level) await save({ ...level, rows: this.#draft.original }, { rows }, () => this.#kept(level, "Saved"));
    else await this.#add(rows);
    this.#saving = false;
  }

  /** @param {string[]} rows */
  async #add(rows) {
    try {
      this.#kept(await add(rows), "Added");
    } catch (error) {
      showFailure("add", `The level was not added. ${sentence(messageOf(error))}`);
    }
  }

  /**
   * @param {Level} level
   * @param {string} done
   */
  #kept(level, done) {
    dropDraft(this.#level?.id ?? "");
    clearFailure("add");
    toast(`${done} ${nameOf(level)}`);
    if (!this.#signal.aborted) go(levelLink(level.id));
  }
}
