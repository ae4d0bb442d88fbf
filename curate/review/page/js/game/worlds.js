// The worlds, as rows of thumbnails. Only what has changed is drawn again, so that a long game stays quick, and a name
// that is being typed stays put.

/** @import { WorldAt } from "./edits.js" */
/** @import { Place, World } from "./order.js" */
import { change, worldAt } from "./edits.js";
import { markSign, order, places, themeName } from "./order.js";
import { pickAdditions } from "./picker.js";
import { statusBadge, thumbnail, tierMark } from "../app/facts.js";
import { rulesStamp } from "../app/game.js";
import { announce } from "../app/state.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { isTextField } from "../ui/keys.js";
import { counted, figure } from "../ui/words.js";

addEventListener("beforeunload", (event) => {
  const field = document.activeElement;
  const isName = field instanceof HTMLInputElement && field.matches(".game-worlds .name");
  if (isName && field.value.trim() !== field.defaultValue) event.preventDefault();
});

export class Worlds {
  element = html("div", { class: "game-worlds" });
  /** @type {Map<string, HTMLElement>} the parts that are on show, each under all that it depends on */
  #parts = new Map();
  /** @type {Map<string, HTMLElement>} */
  #partsBefore = new Map();

  draw() {
    if (this.element.contains(document.activeElement) && isTextField(document.activeElement)) return;
    [this.#partsBefore, this.#parts] = [this.#parts, new Map()];
    const all = places();
    const rows = order().worlds.map((world, i) => {
      const own = all.filter((place) => place.world === i + 1);
      return this.#row(world, i + 1, own);
    });
    setChildren(this.element, rows);
  }

  /** @param {string} id */
  tileOf(id) {
    return [...this.tiles()].find(({ dataset }) => dataset.id === id);
  }

  tiles() {
    return /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll(".placed"));
  }

  /**
   * @param {unknown[]} causes
   * @param {() => HTMLElement} build
   */
  #part(causes, build) {
    const key = JSON.stringify(causes);
    const part = this.#partsBefore.get(key) ?? build();
    this.#partsBefore.delete(key); // an id that was entered twice needs two
    this.#parts.set(key, part);
    return part;
  }

  /**
   * @param {World} world
   * @param {number} number
   * @param {Place[]} own
   */
  #row(world, number, own) {
    const { name, theme, open } = world;
    const at = worldAt(number);
    const heading = this.#part(["heading", at, name, theme, order().themes], () => drawHeading(world, at));
    heading.getElementsByTagName("small")[0].textContent = counted(own.length, "level");
    const tiles = own.map((place) => {
      const tile = this.#part([place.id, place.level, place.marks, rulesStamp()], () => drawTile(place));
      tile.getElementsByTagName("b")[0].textContent = figure(place.number);
      return tile;
    });
    const list = this.#part(["list", number], () => html("ol", { class: "placings" }));
    setChildren(list, [...tiles, this.#part(["end", at, open], () => drawEnd(at, open))]);
    const attributes = { class: "game-world", "data-world": number, "aria-label": `World ${number}` };
    const row = this.#part(["row", number], () => html("section", attributes));
    setChildren(row, [heading, list]);
    return row;
  }
}

/**
 * Leaves alone the children that are in their places, and so the focus in them.
 * @param {Element} element
 * @param {Element[]} children
 */
function setChildren(element, children) {
  const wanted = new Set(children);
  for (const child of [...element.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, i) => element.children[i] !== child && element.insertBefore(child, element.children[i]));
}

/**
 * A name that is edited where it stands. Enter or leaving it saves, and Escape gives up.
 * @param {import("../ui/dom.js").Attributes} attributes
 * @param {string} name
 * @param {(name: string, was: string) => Promise<unknown>} save which gives null if it fails
 */
function nameField(attributes, name, save) {
  const field = html("input", { type: "text", class: "name", dir: "auto", ...attributes });
  field.defaultValue = name; // the name as it is saved, or is being saved
  field.onkeydown = ({ key }) => {
    if (key === "Escape") field.value = field.defaultValue;
  };
  field.onblur = async () => {
    if (!document.hasFocus()) return; // the person has only gone to another window
    const [typed, was] = [field.value.trim(), field.defaultValue];
    if (typed === was) return void setTimeout(announce); // to draw what came meanwhile
    field.defaultValue = typed; // at once, since the next edit may be typed before this one is answered
    if (!(await save(typed, was))) field.defaultValue = was;
    if (document.activeElement !== field) field.value = field.defaultValue;
  };
  return field;
}

/**
 * @param {World} world
 * @param {WorldAt} at
 */
function drawHeading({ name: saved, theme }, at) {
  const number = at.world;
  const field = nameField({ "aria-label": `Name of world ${number}`, placeholder: "Name it" }, saved, (name, was) =>
    change(`name world ${number} “${name}”`, { do: "name", ...at, was, name }),
  );
  const removeWorld = () => {
    const levels = order().worlds[number - 1]?.places.map(({ id }) => id);
    change(`remove world ${number}`, { do: "remove-world", ...at, was: field.defaultValue, levels });
  };
  return html(
    "header",
    {},
    html("h2", {}, `World ${number}`),
    field,
    html("small"),
    themeMenu(theme, at),
    button({ label: `Remove world ${number}`, icon: "reject", kind: "quiet bare", repeats: false, run: removeWorld }),
  );
}

/**
 * @param {string} was
 * @param {WorldAt} at
 */
function themeMenu(was, at) {
  const themes = [...new Set(["", ...order().themes, was])];
  const options = themes.map((value) =>
    html("option", { value, selected: value === was }, value ? themeName(value) : "No theme"),
  );
  const menu = html("select", { "aria-label": `Theme of world ${at.world}` }, ...options);
  menu.onchange = async () => {
    await change(`give world ${at.world} a theme`, { do: "theme", ...at, was, name: menu.value });
    menu.value = was; // a theme that was saved has a new menu by now
  };
  return menu;
}

/** @param {Place} place */
function drawTile({ id, level, marks }) {
  const signs = marks.map(markSign);
  const attributes = { class: "placed", "data-id": id, "data-status": level?.status, tabindex: -1 };
  if (!level) {
    const nothing = html("span", { class: "thumbnail" }, html("span", { class: "badges" }, ...signs));
    return html("li", attributes, nothing, html("p", {}, html("b"), html("span", { class: "id" }, id)));
  }
  const field = { "aria-label": `Title of ${id}`, placeholder: id, tabindex: -1 };
  const title = nameField(field, level.title ?? "", (name, was) =>
    change(`name ${id} “${name}”`, { do: "title", id, was, name }),
  );
  const par = level.par === null ? "No par" : `Par ${figure(level.par)}`;
  return html(
    "li",
    attributes,
    thumbnail(level, (level.status === "pending" || level.changed) && statusBadge(level), ...signs),
    html("p", {}, html("b"), title),
    html("p", { class: "summary" }, html("span", {}, par), tierMark(level.measures)),
  );
}

/**
 * @param {WorldAt} at
 * @param {number} open places that have found no level yet
 */
function drawEnd(at, open) {
  const add = { label: `Add to world ${at.world}`, icon: "new", kind: "quiet bare", run: () => pickAdditions(at) };
  return html("li", { class: "world-end" }, button(add), open > 0 && html("span", {}, `${figure(open)} to fill`));
}
