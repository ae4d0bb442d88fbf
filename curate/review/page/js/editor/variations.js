import * as api from "../app/api.js";
import { BoardView } from "../play/board.js";
import { queue } from "../app/collection.js";
import { MessageLine } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { summary } from "../app/facts.js";
import { Latest } from "../ui/latest.js";
import { readBoard } from "../play/rules.js";

/** The generator's refinements of a board, to choose from. */
export class Variations {
  #choices = html("div", { class: "variations" });
  #message = new MessageLine();
  #choose;
  #search;
  /** Each search takes the next seed, so asking again gives other boards. */
  #seed = 0;

  /**
   * @param {(rows: string[]) => void} choose
   * @param {AbortSignal} signal
   */
  constructor(choose, signal) {
    this.#choose = choose;
    this.#search = new Latest(signal, (text) => this.#message.say("bad", text));
    this.element = html("div", {}, this.#message.element, this.#choices);
    this.#message.say("plain", "The generator moves walls and goals, and offers the best boards that it finds.");
  }

  /** @param {string[]} rows */
  find(rows) {
    fill(this.#choices);
    this.#message.say("plain", "Refining this board…");
    this.#search.run(async (signal) => {
      const { variations } = await api.variations({ rows, rules: queue.rules, seed: ++this.#seed }, signal);
      fill(this.#choices, ...variations.map((variation) => this.#card(variation)));
      this.element.scrollIntoView({ block: "nearest" });
      if (variations.length > 0) this.#message.say("plain", "Choose one to edit it. Undo brings yours back.");
      else this.#message.say("bad", "No variation was found. Try again, or give the board more floor.");
    });
  }

  /** @param {api.Proof} variation */
  #card(variation) {
    const card = html(
      "button",
      { type: "button", class: "card" },
      html("span", { class: "thumbnail" }, new BoardView(readBoard(variation.rows)).element),
      summary(variation),
    );
    card.onclick = () => {
      card.blur(); // so that Enter saves it
      this.#choose(variation.rows);
    };
    return card;
  }
}
