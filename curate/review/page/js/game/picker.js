// Picking among the levels that have no place: one to replace a level, or some to add to a world.

/** @import { Level } from "../app/api.js" */
/** @import { Need, Place } from "./order.js" */
import { change } from "./edits.js";
import { needNote, usesPending, worldName } from "./order.js";
import { openSheet } from "./sheet.js";
import { call } from "../app/api.js";
import { motifTags, statusBadge, summary, thumbnail } from "../app/facts.js";
import { nameOf } from "../app/state.js";
import { button, MessageLine } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";

/** @typedef {{levels: Level[], page: number, pages: number, needs: Need[]}} Offers */

/**
 * @param {Place} place
 * @param {(id: string) => void} replaced
 */
export function pickReplacement({ id, number }, replaced) {
  const picker = new Picker(`Replace level ${number}`, "These fit its place, the best first.", { for: id });
  picker.onPick = async (level) => {
    picker.close();
    if (await change(`replace level ${number}`, { do: "replace", id, with: level.id })) replaced(level.id);
  };
}

/** @param {import("./edits.js").WorldAt} at */
export function pickAdditions(at) {
  const picker = new Picker(`Add to ${worldName(at.world)}`, "Pick as many as you like. The easiest come first.", {});
  picker.onPick = async ({ id }, card) => {
    card.disabled = true;
    if (!(await change(`add ${id}`, { do: "add", id, ...at }))) return picker.close();
    card.querySelector(".badges")?.replaceChildren(html("span", { class: "badge accepted" }, "Added"));
  };
}

class Picker {
  /** @type {(level: Level, card: HTMLButtonElement) => void} */
  onPick = () => {};
  #cards = html("ol", { class: "cards" });
  #message = new MessageLine();
  #more = button({ label: "Show more", run: () => this.#load(this.#page + 1) });
  #page = 1;
  #intro;
  #query;
  #loading;

  /**
   * @param {string} title
   * @param {string} intro
   * @param {Record<string, string>} query
   */
  constructor(title, intro, query) {
    const sheet = openSheet(title, this.#message.element, this.#cards, this.#more);
    this.close = sheet.close;
    this.#intro = intro;
    this.#query = { ...query, pending: String(usesPending()) };
    this.#loading = new Latest(sheet.signal, (text) => this.#message.say("bad", text));
    this.#load(1);
  }

  /** @param {number} page */
  #load(page) {
    this.#more.hidden = true;
    this.#message.say("plain", "Looking…");
    this.#loading.run(async (signal) => {
      const query = new URLSearchParams({ ...this.#query, page: String(page) });
      this.#show(await call("GET", `order/offers?${query}`, undefined, signal));
    });
  }

  /** @param {Offers} offers */
  #show({ levels, page, pages, needs }) {
    const none = `No ${usesPending() ? "" : "accepted "}level is left that could stand here.`;
    const cards = levels.map((level) => this.#card(level));
    this.#message.say("plain", levels.length > 0 ? this.#intro : none);
    this.#cards.before(...needs.map(needNote));
    this.#cards.append(...cards.map((card) => html("li", {}, card)));
    this.#page = page;
    this.#more.hidden = page >= pages;
    cards[0]?.focus();
  }

  /** @param {Level} level */
  #card(level) {
    const card = html(
      "button",
      { type: "button", class: "card", "data-id": level.id },
      thumbnail(level, level.status === "pending" && statusBadge(level)),
      html("h2", {}, html("bdi", { class: !level.title && "id" }, nameOf(level))),
      summary(level),
      motifTags(level.measures),
    );
    card.onclick = () => this.onPick(level, card);
    return card;
  }
}
