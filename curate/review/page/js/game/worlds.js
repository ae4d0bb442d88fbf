// The worlds, as rows of thumbnails. Only what has changed is drawn again, so that a long game stays quick, and a name
// that is being typed stays put.

/** @import { Place, World } from "./order.js" */
import { change } from "./edits.js";
import { markSign, order, places, themeName } from "./order.js";
import { pickAdditions } from "./picker.js";
import { statusBadge, thumbnail, tierMark } from "../app/facts.js";
import { rulesStamp } from "../app/game.js";
import { announce } from "../app/state.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { isTextField } from "../ui/keys.js";
import { counted, figure } from "../ui/words.js";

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
    const heading = this.#part(["heading", number, name, theme, order().themes], () => drawHeading(world, number));
    heading.getElementsByTagName("small")[0].textContent = counted(own.length, "level");
    const tiles = own.map((place) => {
      const tile = this.#part([place.id, place.level, place.marks, rulesStamp()], () => drawTile(place));
      tile.getElementsByTagName("b")[0].textContent = figure(place.number);
      return tile;
    });
    const list = this.#part(["list", number], () => html("ol", { class: "placings" }));
    setChildren(list, [...tiles, this.#part(["end", number, open], () => drawEnd(number, open))]);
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
 * @param {string} was
 * @param {(name: string) => Promise<unknown>} save
 */
function nameField(attributes, was, save) {
  const field = html("input", { type: "text", class: "name", dir: "auto", value: was, ...attributes });
  field.onkeydown = ({ key }) => {
    if (key === "Escape") field.value = was;
  };
  field.onblur = async () => {
    if (!document.hasFocus()) return; // the person has only gone to another window
    const name = field.value.trim();
    if (name === was) return void setTimeout(announce); // to draw what came meanwhile
    await save(name);
    if (document.activeElement !== field) field.value = was; // a name that was saved has a new field by now
  };
  return field;
}

/**
 * @param {World} world
 * @param {number} number
 */
function drawHeading({ name: was, theme }, number) {
  const save = (/** @type {string} */ name) =>
    change(`name world ${number} “${name}”`, { do: "name", world: number, was, name });
  const removeWorld = () => {
    const levels = order().worlds[number - 1].places.map(({ id }) => id);
    change(`remove world ${number}`, { do: "remove-world", world: number, was, levels });
  };
  return html(
    "header",
    {},
    html("h2", {}, `World ${number}`),
    nameField({ "aria-label": `Name of world ${number}`, placeholder: "Name it" }, was, save),
    html("small"),
    themeMenu(theme, number),
    button({ label: `Remove world ${number}`, icon: "reject", kind: "quiet bare", repeats: false, run: removeWorld }),
  );
}

/**
 * @param {string} was
 * @param {number} number
 */
function themeMenu(was, number) {
  const themes = [...new Set(["", ...order().themes, was])];
  const options = themes.map((value) =>
    html("option", { value, selected: value === was }, value ? themeName(value) : "No theme"),
  );
  const menu = html("select", { "aria-label": `Theme of world ${number}` }, ...options);
  menu.onchange = async () => {
    await change(`give world ${number} a theme`, { do: "theme", world: number, was, name: menu.value });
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
  const was = level.title ?? "";
  const save = (/** @type {string} */ name) => change(`name ${id} “${name}”`, { do: "title", id, was, name });
  const title = nameField({ "aria-label": `Title of ${id}`, placeholder: id, tabindex: -1 }, was, save);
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
 * @param {number} world
 * @param {number} open places that have found no level yet
 */
function drawEnd(world, open) {
  const add = { label: `Add to world ${world}`, icon: "new", kind: "quiet bare", run: () => pickAdditions(world) };
  return html("li", { class: "world-end" }, button(add), open > 0 && html("span", {}, `${figure(open)} to fill`));
}
