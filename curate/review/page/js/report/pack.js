// How the testers fared on the whole pack.

/** @import { Step } from "./data.js" */
import { panel, warning } from "../app/facts.js";
import { nameOf } from "../app/state.js";
import { levelLink } from "../queue/filter.js";
import { button, filePicker } from "../ui/controls.js";
import { fill, html, icon } from "../ui/dom.js";
import { counted, figure, names } from "../ui/words.js";
import { duration, watch } from "./data.js";
import { take, takeFiles } from "./intake.js";
import { rampChart } from "./ramp.js";

const HEADINGS = ["Level", "Solved", "Predicted", "Time", "Restarts", "Moves", "Par", "Rating", "Comments", "Earlier"];

/** @param {AbortSignal} signal */
export function packReport(signal) {
  const byline = html("p");
  const body = html("div", { class: "findings" });
  /** @param {{testers: string[], levels: Step[]}} report */
  const show = ({ testers, levels }) => {
    const who = testers.flatMap((name, i) => [i ? ", " : ": ", html("bdi", {}, name)]);
    fill(byline, counted(testers.length, "tester"), ...who);
    if (levels.length === 0) return fill(body, drawInvitation());
    fill(body, panel("", rampChart(levels)), drawFindings(levels), panel("", drawTable(levels)));
  };
  watch("playtests", signal, show, (text) => fill(body, panel("", warning(text))));
  const header = html("header", {}, html("div", {}, html("h1", {}, "Playtests"), byline), drawIntake());
  return { title: "Playtests", element: html("div", { class: "pack-report" }, header, body) };
}

/** A phone can neither drop a file, nor paste but into a field. */
function drawIntake() {
  const field = html("input", { type: "text", placeholder: "Paste results here", "aria-label": "Paste results" });
  field.oninput = (event) => {
    if (event instanceof InputEvent && event.inputType === "insertText" && event.data?.length === 1) return;
    if (field.value) take("The pasted text", field.value);
    field.value = "";
  };
  const chooser = filePicker(takeFiles);
  const open = button({ label: "Open results", icon: "open", run: () => chooser.click() });
  return html("div", { class: "intake" }, field, open, chooser);
}

function drawInvitation() {
  return html(
    "div",
    { class: "empty" },
    html("h2", {}, "Nobody has sent results yet"),
    html(
      "p",
      {},
      "The command cratemill export, with --format html, makes one page that a friend can play with no install. " +
        "Drop or paste what they send back anywhere here.",
    ),
  );
}

/** @param {Step} step */
function linkTo(step) {
  return html("a", { href: levelLink(step.id, "playtests") }, `${step.place}. `, html("bdi", {}, nameOf(step)));
}

/**
 * What stands out about a level, in sentences.
 * @param {Step} step
 */
function remarksOn({ figures: { testers, solved, seconds, underPar }, spike, gaveUp, quit }) {
  const time = solved ? `, in a median time of ${duration(seconds)}` : "";
  return [
    underPar && "Alarm: a win was shorter than the file says is possible.",
    spike && `A spike: solved by ${solved} of ${counted(testers, "tester")}${time}.`,
    gaveUp.length > 0 && `${gaveUp.length} of ${counted(testers, "tester")} gave up: ${names(gaveUp)}.`,
    quit.length > 0 && `${names(quit)} played no further.`,
  ].filter(Boolean);
}

/** @param {Step[]} steps */
function drawFindings(steps) {
  const items = steps.flatMap((step) => {
    const remarks = remarksOn(step).join(" ");
    return remarks ? html("li", {}, icon("warning"), html("span", {}, linkTo(step), " ", remarks)) : [];
  });
  return panel(
    "What stands out",
    items.length > 0 ? html("ul", { class: "remarks" }, ...items) : html("p", {}, "No spike, and nobody gave up."),
  );
}

/** @param {Step[]} steps */
function drawTable(steps) {
  const rows = steps.map((step) => {
    const { testers, solved, seconds, restarts, moves, rating, ratings, comments, earlier } = step.figures;
    const cells = [
      `${solved} of ${testers}`,
      step.difficulty?.toFixed(0),
      solved > 0 && duration(seconds),
      testers > 0 && figure(restarts),
      solved > 0 && figure(moves),
      step.par !== null && figure(step.par),
      ratings > 0 && `${rating} (${ratings})`,
      comments > 0 && figure(comments),
      earlier > 0 && counted(earlier, "tester"),
    ];
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, linkTo(step)),
      ...cells.map((text) => html("td", {}, text || "–")),
    );
  });
  const head = html("tr", {}, ...HEADINGS.map((heading) => html("th", { scope: "col" }, heading)));
  return html("div", { class: "scroller" }, html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows)));
}
