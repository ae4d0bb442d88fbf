// The form that fills the order: its gaps, and any new places.

/** @import { Answer } from "./edits.js" */
import { change } from "./edits.js";
import { choosePending, needNote, order, places, usesPending } from "./order.js";
import { onChange } from "../app/state.js";
import { button } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { toast } from "../ui/notices.js";
import { counted, figure } from "../ui/words.js";

/** A first game, unless the person asks for another. */
const USUAL = { levels: 40, worlds: 4 };

/**
 * The size that the game is meant to have. It grows with the game but doesn't shrink with it, so filling makes up for
 * a level that is taken out.
 */
class Size {
  levels = html("input", { type: "text", inputmode: "numeric", name: "levels" });
  worlds = html("input", { type: "text", inputmode: "numeric", name: "worlds" });
  #seen = { levels: -1, worlds: -1 };

  follow() {
    const sizes = order().worlds.map((world) => world.places.length + world.open);
    const now = { levels: sizes.reduce((sum, size) => sum + size, 0), worlds: sizes.length };
    const filled = sizes.filter((size) => size > 0).length;
    const perWorld = filled > 0 ? Math.round(now.levels / filled) : USUAL.levels / USUAL.worlds;
    if (now.worlds !== this.#seen.worlds) {
      this.worlds.value = String(now.worlds || USUAL.worlds);
      this.levels.value = String(now.levels + perWorld * (Number(this.worlds.value) - filled));
    } else if (now.levels !== this.#seen.levels && now.levels > Number(this.levels.value)) {
      this.levels.value = String(now.levels);
    }
    this.#seen = now;
  }
}

/** @param {AbortSignal} signal */
export function fillForm(signal) {
  const size = new Size();
  const calendar = html("input", { type: "checkbox", name: "calendar" });
  const calendarOption = html("label", { class: "option" }, calendar, "Each world from easy to hard");
  const pending = html("input", { type: "checkbox", name: "pending" });
  pending.onchange = () => choosePending(pending.checked);
  const outcome = html("div", { class: "filled", role: "status" });

  const run = async () => {
    const [count, worlds] = [size.levels, size.worlds].map(({ value }) => Number(value));
    if (![count, worlds].every((n) => Number.isSafeInteger(n) && n >= 0))
      return fill(outcome, html("p", { class: "need" }, "Levels and worlds are whole numbers."));
    const isCalendar = calendar.checked && !calendarOption.hidden;
    const edit = { do: "fill", count, worlds, calendar: isCalendar, pending: usesPending() };
    const answer = await change("fill the gaps", edit);
    if (!answer) return;
    fill(outcome, ...describe(answer));
    const isLarger = places().length > count || order().worlds.length > worlds;
    const idle = isLarger ? "The game is larger than that, and filling removes nothing" : "There are no gaps";
    toast(answer.placed + answer.missing > 0 ? `Placed ${counted(answer.placed, "level")}` : idle);
  };
  const command = { label: "Fill the gaps", icon: "vary", key: "f", repeats: false, run };
  bindKeys("Filling", signal, [{ keys: ["f"], does: command.label, run }]);
  onChange(signal, () => {
    size.follow();
    pending.checked = usesPending();
    calendarOption.hidden = places().length > 0;
  });
  const toolbar = html(
    "div",
    { class: "toolbar" },
    html("label", { class: "option" }, size.levels, "levels"),
    html("label", { class: "option" }, "in", size.worlds, "worlds"),
    button(command),
    calendarOption,
    html("label", { class: "option" }, pending, "Use pending levels too"),
  );
  return html("section", { class: "panel fill-form", "aria-label": "Filling" }, toolbar, outcome);
}

/** @param {Answer} answer */
function describe({ missing, pending, copies, needs }) {
  const lack = [
    `No level was found for ${counted(missing, "place")}.`,
    pending > 0 && `${counted(pending, "pending level")} could be used.`,
    copies > 0 && `Left out as nearly the same as another: ${figure(copies)}.`,
  ];
  return [missing > 0 && html("p", { class: "need" }, lack.filter(Boolean).join(" ")), ...needs.map(needNote)];
}
