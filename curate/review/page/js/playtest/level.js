// One level in play.

import { howToMove } from "../play/advice.js";
import { Playthrough } from "../play/playthrough.js";
import { Stage } from "../play/stage.js";
import { SokobanPuzzle } from "../sokoban/puzzle.js";
import { bindingsOf, button } from "../ui/controls.js";
import { fill, html, icon } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { counted, figure, nounFor, unit } from "../ui/words.js";
import { startClock } from "./clock.js";
import { feedbackForm } from "./feedback.js";
import { newTiles, openHelp } from "./help.js";
import { creditOf, linkTo, pack, worldName } from "./pack.js";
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
    const play = new Playthrough(new SokobanPuzzle(this.#level, pack.rules));
    play.replay(this.#record.unfinished);
    this.#stage = new Stage(play, { played: this.#played.bind(this), draw: this.#draw.bind(this) }, signal);
    this.#countTime = startClock((seconds) => this.#record.spend(seconds), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#cheer));
    const help = { label: "Help", icon: "hint", key: "h", run: () => openHelp(this.#level, play.puzzle) };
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
      newTiles(index, signal),
      html("footer", { class: "toolbar" }, button(help), button(rate), this.#onward.skip, this.#onward.next),
    );
    this.#stage.draw();
  }

  #header() {
    const { title, world } = this.#level;
    const credit = creditOf(this.#level) !== creditOf(pack) && creditOf(this.#level);
    const place = `${figure(this.#index + 1)} of ${figure(pack.levels.length)}`;
    const byline = [world && worldName(world), place, credit].filter(Boolean).join(" · ");
    return html(
      "header",
      {},
      html("a", { class: "button bare", href: "#", "aria-label": "Levels", title: "Levels (Esc)" }, icon("queue")),
      html("div", {}, html("h1", { dir: "auto" }, title || `Level ${this.#index + 1}`), html("p", {}, byline)),
      sendButton(),
    );
  }

  /** @param {string} act */
  #played(act) {
    const { made, won } = this.#stage.play;
    this.#countTime();
    if (act === "restart") this.#record.restart();
    else this.#record.reach(made, won);
    clearTimeout(this.#cheer);
    if (won) this.#cheer = setTimeout(() => this.#congratulate(), CHEER_MS);
  }

  #draw() {
    const { play, score, message } = this.#stage;
    fill(score, html("b", {}, figure(play.score)), html("span", {}, nounFor(play.score, unit(play.rules))));
    if (play.won) message.say("good", this.#verdict());
    else message.say("plain", play.at > 0 ? "" : howToMove(play.puzzle));
    this.#onward.skip.hidden = play.won || this.#record.best !== null;
    this.#onward.next.hidden = !this.#onward.skip.hidden;
  }

  #verdict() {
    const { score, rules } = this.#stage.play;
    const { par } = this.#level;
    const solved = `Solved in ${counted(score, unit(rules))}.`;
    if (par === null) return solved;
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
      this.#stage.play.score === this.#level.par ? "Perfect!" : "Solved!",
      html("p", {}, this.#verdict()),
      feedbackForm(this.#record),
      html("div", { class: "toolbar" }, again, next),
    );
    next.focus();
  }

  #goOn() {
    this.#countTime();
    if (this.#record.best === null && !this.#stage.play.won) this.#record.remark({ skipped: true });
    location.hash = linkTo(this.#index + 1);
  }
}
