// Boards that the editor offers in place of the one on screen.

import * as api from "../app/api.js";
import { openPlaces } from "./sketch.js";
import { summary, thumbnail } from "../app/facts.js";
import { rulesStamp } from "../app/game.js";
import { onChange, state } from "../app/state.js";
import { MessageLine } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";

/**
 * @param {api.Drawing} board
 * @param {HTMLElement} caption
 * @param {() => void} choose
 */
export function boardCard(board, caption, choose) {
  const card = html("button", { type: "button", class: "card" }, thumbnail(board), caption);
  card.onclick = () => {
    card.blur(); // so that Enter saves it
    choose();
  };
  return card;
}

/** The generator's variations of a board, or its fillings of a board's open cells, to choose from. */
export class Variations {
  #choices = html("div", { class: "offers variations" });
  #message = new MessageLine();
  #choose;
  #search;
  /** Each search takes the next seed, so asking again gives other boards. */
  #seed = 0;

  /**
   * @param {(board: api.Drawing) => void} choose
   * @param {AbortSignal} signal
   */
  constructor(choose, signal) {
    this.#choose = choose;
    this.#search = new Latest(signal, (text) => this.#message.say("bad", text));
    this.element = html("div", {}, this.#message.element, this.#choices);
    let rules = "";
    onChange(signal, () => {
      if (rules === rulesStamp()) return;
      rules = rulesStamp(); // the pars on offer hold only under the rules that they were found by
      this.#search.drop();
      fill(this.#choices);
      this.#message.say(
        "plain",
        "The generator changes the board a little, or decides its open cells, and offers the best.",
      );
    });
  }

  /** @param {api.Drawing} board */
  find(board) {
    fill(this.#choices);
    const isOpen = openPlaces(board).length > 0;
    const question = { ...board, rules: state.rules, seed: ++this.#seed };
    this.#message.say("plain", isOpen ? "Filling the open cells…" : "Refining this board…");
    this.#search.run(async (signal) => {
      const { variations } = await (isOpen ? api.fillings : api.variations)(question, signal);
      fill(this.#choices, ...variations.map((each) => boardCard(each, summary(each), () => this.#choose(each))));
      this.element.scrollIntoView({ block: "nearest" });
      if (variations.length > 0) this.#message.say("plain", "Choose one to edit it. Undo brings yours back.");
      else this.#message.say("bad", "No variation was found. Try again, or give the board more room.");
    });
  }
}
