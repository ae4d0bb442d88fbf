// The editor: a board that is proven again at each change, and the ways to bring one in and to keep it.

import { draftOf, NO_CREDIT } from "./draft.js";
import { keep } from "./keep.js";
import { LiveProof } from "./live-proof.js";
import { boardCard, Variations } from "./offers.js";
import { Painter } from "./painter.js";
import { drawingOf, isSameBoard, openPlaces } from "./sketch.js";
import { textPanel } from "./text.js";
import { Trial } from "./trial.js";
import { motifTags, neededRules, panel, proofFacts, warning } from "../app/facts.js";
import { paints } from "../app/game.js";
import { isSaving } from "../app/saves.js";
import { announce, onChange, rebuilt, state } from "../app/state.js";
import { levelLink } from "../queue/filter.js";
import { bindingsOf, button, setPressed } from "../ui/controls.js";
import { html, update } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { counted, figure } from "../ui/words.js";

/**
 * @param {string} id of the open level, or empty for a new one
 * @param {AbortSignal} signal
 */
export function editorView(id, signal) {
  return rebuilt(
    signal,
    () => state.game?.stamp,
    (life) => new Editor(id, life).element,
  );
}

class Editor {
  #id;
  #draft;
  #painter;
  #live;
  #variations;
  /** @type {Record<string, HTMLButtonElement>} */
  #buttons;
  #facts = html("div", { class: "proof", role: "status" });
  #rules = html("div", { class: "facts" });
  /** @type {Trial | null} */
  #trial = null;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    const draft = draftOf(id, id ? state.level : paints().emptyRoom);
    this.#draft = draft;
    this.#id = id;
    this.#painter = new Painter(draft, signal);
    this.#live = new LiveProof(draft, () => this.#draw(), signal);
    this.#variations = new Variations((board) => draft.replace(board), signal);
    this.#buttons = this.#bindCommands(signal);
    const { save, copy, trial, revert, vary, fill, uncredit } = this.#buttons;
    const earlier =
      id &&
      rebuilt(
        signal,
        () => state.level.earlier,
        () => this.#earlierPanel(),
      );
    this.element = html(
      "div",
      { class: "workbench editor" },
      this.#painter.element,
      html(
        "aside",
        {},
        panel(
          "",
          this.#facts,
          uncredit,
          html("div", { class: "actions" }, save, trial, id && copy, revert),
          this.#rules,
        ),
        panel("", vary, fill, this.#variations.element),
        earlier,
        textPanel(draft, signal),
      ),
    );
    signal.addEventListener("abort", () => this.#trial?.end());
    draft.addEventListener("change", announce, { signal });
    if (id) onChange(signal, () => draft.id === state.level.id && draft.follow(state.level));
    this.#live.start(signal);
  }

  /** @param {AbortSignal} signal */
  #bindCommands(signal) {
    const draft = this.#draft;
    const save = {
      label: this.#id ? "Save" : "Add",
      icon: "accept",
      key: "Enter",
      kind: "primary",
      run: () => this.#buttons.save.disabled || keep(draft, !this.#id),
    };
    const copy = { label: "Save a copy", icon: "new", run: () => keep(draft, true) };
    const trial = { label: "Try it", icon: "play", key: "t", run: () => this.#toggleTrial() };
    const revert = {
      label: "Revert",
      icon: "restart",
      run: () => draft.replace(this.#id ? state.level : paints().emptyRoom),
    };
    const ask = () => this.#buttons.vary.disabled || this.#variations.find(drawingOf(draft.sketch));
    const vary = { label: "Find variations", icon: "vary", key: "v", run: ask };
    const uncredit = {
      label: "Leave that out",
      kind: "quiet",
      run: () => draft.commit({ ...draft.sketch, ...NO_CREDIT }),
    };
    bindKeys("Edit", signal, bindingsOf(save, trial, vary));
    const commands = { save, copy, trial, revert, vary, fill: { ...vary, label: "Fill the open cells" }, uncredit };
    return Object.fromEntries(Object.entries(commands).map(([name, command]) => [name, button(command)]));
  }

  #earlierPanel() {
    const { earlier = [], earlierLegends = [] } = state.level;
    const boards = earlier.map((rows, i) => drawingOf({ rows, legend: earlierLegends[i] }));
    const cards = boards.map((board, i) =>
      boardCard(board, html("span", { class: "summary" }, `Board ${i + 1}`), () => this.#draft.replace(board)),
    );
    const advice = html("p", { class: "aside" }, "Choose one and save it, to take an edit back.");
    const element = panel("Earlier boards", advice, html("div", { class: "offers earlier" }, ...cards.reverse()));
    element.hidden = cards.length === 0;
    return element;
  }

  #draw() {
    const { save, copy, trial, revert, vary, fill, uncredit } = this.#buttons;
    const { proof } = this.#live;
    const { edited, sketch } = this.#draft;
    if (this.#trial?.isStale) this.#toggleTrial();
    this.#trial?.learn(proof);
    const isOpen = openPlaces(sketch).length > 0;
    // Saving need not wait for this proof, since the server makes its own.
    const isBarred = isOpen || isSaving({ id: this.#id, kind: "board" }) || (proof !== null && !proof.solution);
    const isOthers = Boolean(proof?.holder) && proof?.holder !== this.#id;
    save.disabled = isBarred || isOthers || !(edited || this.#correctsPar);
    copy.disabled = isBarred || !edited || Boolean(proof?.holder);
    trial.disabled = !this.#trial && (isOpen || sketch.text !== undefined || Boolean(proof?.error));
    vary.disabled = !isOpen && !proof?.par;
    vary.hidden = isOpen;
    fill.hidden = !isOpen;
    uncredit.hidden = !sketch.title && !sketch.author;
    revert.disabled = !edited;
    update(this.#rules, neededRules(proof?.measures));
    this.#painter.markFault(proof?.fault);
    update(this.#facts, ...this.#drawProof(), ...this.#drawStanding(isOthers ? proof?.holder : ""));
  }

  get #correctsPar() {
    const { proof } = this.#live;
    if (!this.#id || !proof?.solution) return false;
    const { par, best } = state.level;
    return proof.par === null ? par === null && (proof.best ?? 0) < (best ?? Infinity) : proof.par !== par;
  }

  #drawProof() {
    const { proof, failure } = this.#live;
    if (this.#draft.sketch.text !== undefined) return [warning("What you typed under “As text” isn't a board yet.")];
    const open = openPlaces(this.#draft.sketch).length;
    if (open > 0)
      return [html("p", {}, `This is a sketch, with ${counted(open, "open cell")}. Fill them to get a level.`)];
    if (failure) return [warning(`This board isn't proven. ${failure}`)];
    return proof
      ? [...proofFacts(proof), !state.game && motifTags(proof.measures)]
      : [html("p", { class: "proving" }, "Proving…")];
  }

  /**
   * How the draft stands to the file.
   * @param {string} [holder] another level that has this board
   */
  #drawStanding(holder) {
    const { edited, saved, sketch } = this.#draft;
    const level = this.#id ? state.level : null;
    const credit = [sketch.title && `“${sketch.title}”`, sketch.author && `by ${sketch.author}`].filter(Boolean);
    const words = [
      edited && "Not saved yet.",
      credit.length > 0 && `It will be saved as ${credit.join(" ")}.`,
      edited && level?.par && `The saved board has par ${figure(level.par)}.`,
      !edited && this.#correctsPar && "The file says otherwise. Save to correct it.",
      !edited && !this.#correctsPar && level && this.#live.proof && "As saved.",
    ];
    return [
      holder && warning("This is a duplicate of ", html("a", { href: levelLink(holder) }, holder), "."),
      level && !isSameBoard(saved, level) && warning("The board in the file has been edited elsewhere."),
      html("p", { class: "aside" }, words.filter(Boolean).join(" ")),
    ];
  }

  /** Plays the draft in place of the painter, or goes back to it. */
  #toggleTrial() {
    if (this.#trial) {
      this.#trial.end();
      this.#trial = null;
    } else if (!this.#buttons.trial.disabled) {
      this.#trial = new Trial(this.#draft, () => this.#toggleTrial());
      this.#trial.learn(this.#live.proof);
    }
    setPressed(this.#buttons.trial, this.#trial !== null);
    this.element.firstElementChild?.replaceWith((this.#trial ?? this.#painter).element);
  }
}
