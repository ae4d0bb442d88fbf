import { variations } from "./api.js";
import { BoardView } from "./board.js";
import { queue } from "./collection.js";
import { MessageLine } from "./controls.js";
import { fill, html } from "./dom.js";
import { summary } from "./facts.js";
import { Latest } from "./latest.js";
import { readBoard } from "./rules.js";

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
    this.element = html("div", {}, this.#choices, this.#message.element);
    this.#message.say("plain", "The generator moves walls and goals, and offers the best boards that it finds.");
  }

  /** @param {string[]} rows */
  find(rows) {
    this.#message.say("plain", "Refining this board…");
    this.#search.run(async (signal) => {
      const found = await variations({ rows, rules: queue.rules, seed: ++this.#seed }, signal);
      fill(
        this.#choices,
        ...found.map((variation) => {
          const choice = html(
            "button",
            { type: "button", class: "card" },
            html("span", { class: "thumbnail" }, new BoardView(readBoard(variation.rows)).element),
            summary(variation),
          );
          choice.onclick = () => {
            choice.blur(); // so that Enter saves it
            this.#choose(variation.rows);
          };
          return choice;
        }),
      );
      this.#message.say(
        "plain",
        found.length > 0 ? "Choose one to edit it. Undo brings yours back." : "None came of this try.",
      );
    });
  }
}
