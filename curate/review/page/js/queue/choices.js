// The controls above the queue, which choose the filter and the order.

/** @import { Choices } from "./filter.js" */
import { currentFilter, orderWords, queueLink } from "./filter.js";
import { TIERS } from "../app/facts.js";
import { go } from "../app/router.js";
import { state } from "../app/state.js";
import { segments } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { capitalized, figure } from "../ui/words.js";

export function drawChoices() {
  const filter = currentFilter();
  const statuses = ["pending", "accepted", "rejected", "all"].map((status) =>
    choice(status, filter.status === status, { status, changed: "" }),
  );
  const tiers = ["", ...TIERS].map((tier) => choice(tier || "any", filter.tier === tier, { tier }));
  const toggled = filter.changed ? { changed: "" } : { status: "accepted", changed: "yes" };
  const motifs = state.motifs.map(({ name, label, description }) => [
    name,
    capitalized(state.game ? `${label}: ${description}` : label),
  ]);
  const worlds = state.worlds.map((world) => [String(world), `World ${world}`]);
  const orders = state.orders.map((order) => [order, capitalized(orderWords(order))]);
  return html(
    "div",
    { class: "filters" },
    segments("Status", statuses),
    segments("Tier", tiers),
    segments("Changes", [choice("changed", filter.changed !== "", toggled, "Changed since accepted")]),
    menu("motif", "Idea", [["", state.game ? "Any rule" : "Any idea"], ...motifs]),
    worlds.length > 0 && menu("world", "World", [["", "Any world"], ...worlds]),
    menu("sort", "Order", orders),
  );
}

/**
 * @param {string} facet
 * @param {boolean} current
 * @param {Choices} change
 */
function choice(facet, current, change, label = capitalized(facet)) {
  return { href: queueLink(change), current, content: [label, html("small", {}, figure(state.facets[facet] ?? 0))] };
}

/**
 * @param {"motif" | "world" | "sort"} name
 * @param {string} label
 * @param {string[][]} options each a value and its words
 */
function menu(name, label, options) {
  const chosen = currentFilter()[name];
  const element = html(
    "select",
    { name, "aria-label": label },
    ...options.map(([value, words]) => html("option", { value, selected: value === chosen }, words)),
  );
  element.onchange = () => go(queueLink({ [name]: element.value }));
  return element;
}
