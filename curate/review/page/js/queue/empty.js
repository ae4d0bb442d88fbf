// What the queue says when it has no level to show. The server spells the commands, since it knows the shell.

import { currentFilter, filterWords, queueLink } from "./filter.js";
import { state } from "../app/state.js";
import { html } from "../ui/dom.js";

export function drawEmpty() {
  const { file, missing, counts, facets, commands } = state;
  const start = "Draw a level, or generate some. They show up here as they are proven.";
  if (missing) return empty(`${file} is missing`, start, command(commands.generate));
  if (counts.pending + counts.accepted + counts.rejected === 0)
    return empty("No levels yet", start, command(commands.generate));

  const { status, changed } = currentFilter();
  const isDone = changed || (status === "pending" && facets.all > 0);
  if (!isDone) return empty("No level matches", "Try another filter.");
  if (counts.pending > 0 || changed) {
    const everything = queueLink({ status: "pending", tier: "", changed: "", motif: "", world: "" });
    const rest = html("a", { class: "button", href: everything }, "Show the pending levels");
    return empty("You are done with these", `${filterWords()}: none is left.`, rest);
  }
  const done = "You are done: every level has a verdict";
  return commands.export
    ? empty(done, "Ship the accepted ones:", command(commands.export))
    : empty(
        done,
        "Nothing is ready to ship, since no level is accepted or one has no par. To make more:",
        command(commands.generate),
      );
}

/** @param {string} text */
function command(text) {
  return html("code", {}, text);
}

/**
 * @param {string} heading
 * @param {string} advice
 * @param {HTMLElement} [next] what to do now
 */
function empty(heading, advice, next) {
  const logo = html("img", { src: "icon.svg", alt: "" });
  return html("div", { class: "empty" }, logo, html("h2", {}, heading), html("p", {}, advice), next);
}
