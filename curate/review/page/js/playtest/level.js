// One level in play.

import { howToMove } from "../play/advice.js";
import { Game } from "../play/game.js";
import { readBoard } from "../play/rules.js";
import { Stage } from "../play/stage.js";
import { bindingsOf, button } from "../ui/controls.js";
import { fill, html, icon } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { counted, figure, nounFor, unit } from "../ui/words.js";
import { startClock } from "./clock.js";
import { feedbackForm } from "./feedback.js";
import { openHelp, tilesOf, tileList } from "./help.js";
import { linkTo, pack } from "./pack.js";
import { LevelRecord } from "./record.js";
import { sendButton } from "./results.js";
import { openSheet } from "./sheet.js";

/** The last move and the cheer are seen before a dialog covers them. */
const CHEER_MS = 800;

export class LevelScreen {
  #index;
  #level;
  #record;
  #stage;
  #countTime;
  #onward;
  #cheer = 0;

  /**
   * @param {number} index
   * @param {AbortSignal} signal
   */
  constructor(index, signal) {
    this.#index = index;
    this.#level = pack.levels[index];
    this.#record = new LevelRecord(this.#level);
    const game = new Game(readBoard(this.#level.rows, this.#level.legend), pack.rules);
    game.replay(this.#record.unfinished);
    this.#stage = new Stage(game, { played: this.#played.bind(this), draw: this.#draw.bind(this) }, signal);
    this.#countTime = startClock((seconds) => this.#record.spend(seconds), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#cheer));
    const help = { label: "Help", icon: "hint", key: "h", run: () => openHelp(game.board) };
    const rate = { label: "Rate", icon: "star", run: () => openSheet("Your opinion", feedbackForm(this.#record)) };
    const skip = { label: "Skip", icon: "skip", key: "n", repeats: false, run: () => this.#goOn() };
    const list = { label: "Levels", key: "Escape", run: () => (location.hash = "") };
    bindKeys("Level", signal, bindingsOf(help, skip, list));
    this.#onward = { skip: button(skip), next: button({ ...skip, label: "Next", kind: "primary" }) };
    this.element = html(
      "div",
      { class: "screen playing" },
      this.#header(),
      this.#stage.element,
      this.#newTiles(),
      html("footer", { class: "toolbar" }, button(help), button(rate), this.#onward.skip, this.#onward.next),
    );
    this.#stage.draw();
  }

  #header() {
    const { title, world, credit } = this.#level;
    const place = `${figure(this.#index + 1)} of ${figure(pack.levels.length)}`;
    const byline = [world && `World ${world}`, place, credit].filter(Boolean).join(" · ");
    return html(
      "header",
      {},
      html("a", { class: "button bare", href: "#", "aria-label": "Levels", title: "Levels (Esc)" }, icon("queue")),
      html("div", {}, html("h1", { dir: "auto" }, title || `Level ${this.#index + 1}`), html("p", {}, byline)),
      sendButton(),
    );
  }

  /** Explains each kind of tile in the first level that has it. */
  #newTiles() {
    const tiles = tilesOf(this.#stage.game.board);
    for (const { rows, legend } of pack.levels.slice(0, this.#index)) {
      if (tiles.size > 0) tilesOf(readBoard(rows, legend)).forEach((_, text) => tiles.delete(text));
    }
    return tiles.size > 0 && tileList(tiles);
  }

  /** @param {string} act */
  #played(act) {
    const { made, won } = this.#stage.game;
    this.#countTime();
    if (act === "restart") this.#record.restart();
    else this.#record.reach(made, won);
    clearTimeout(this.#cheer);
    if (won) this.#cheer = setTimeout(() => this.#congratulate(), CHEER_MS);
  }

  #draw() {
    const { game, score, message } = this.#stage;
    fill(score, html("b", {}, figure(game.score)), html("span", {}, nounFor(game.score, unit(game.rules))));
    if (game.won) message.say("good", this.#verdict());
    else message.say("plain", game.at > 0 ? "" : howToMove(game.rules));
    this.#onward.skip.hidden = game.won || this.#record.best !== null;
    this.#onward.next.hidden = !this.#onward.skip.hidden;
  }

  #verdict() {
    const { score, rules } = this.#stage.game;
    const { par } = this.#level;
    const solved = `Solved in ${counted(score, unit(rules))}.`;
    if (par === undefined) return solved;
    if (score === par) return `${solved} That is par: it can't be done in fewer.`;
    return `${solved} Par is ${figure(par)}${score < par ? ", so the designer will want to hear of this" : ""}.`;
  }

  #congratulate() {
    if (document.querySelector("dialog[open]")) return;
    const isLast = this.#index === pack.levels.length - 1;
    const next = button({ label: isLast ? "Finish" : "Next level", kind: "primary", run: () => this.#goOn() });
    const again = button({
      label: "Play again",
      icon: "restart",
      run: () => {
        sheet.close();
        this.#stage.rewind(0, "restart");
      },
    });
    const sheet = openSheet(
      this.#stage.game.score === this.#level.par ? "Perfect!" : "Solved!",
      html("p", {}, this.#verdict()),
      feedbackForm(this.#record),
      html("div", { class: "toolbar" }, again, next),
    );
    next.focus();
  }

  #goOn() {
    this.#countTime();
    if (this.#record.best === null && !this.#stage.game.won) this.#record.remark({ skipped: true });
    location.hash = linkTo(this.#index + 1);
  }
}
