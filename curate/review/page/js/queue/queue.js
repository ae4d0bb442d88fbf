// The queue: a page of thumbnails.

/** @import { Level } from "../app/api.js" */
import { drawChoices } from "./choices.js";
import { drawEmpty } from "./empty.js";
import { currentFilter, levelLink, linkTo, orderWords, queueLink } from "./filter.js";
import { motifTags, statusBadge, summary, thumbnail, warning } from "../app/facts.js";
import { go } from "../app/router.js";
import { live, nameOf, state } from "../app/state.js";
import { unsavedWork } from "../level/unsaved.js";
import { segments } from "../ui/controls.js";
import { html, icon } from "../ui/dom.js";
import { ARROWS, bindKeys } from "../ui/keys.js";
import { capitalized, counted, figure, sentence, whyUnproven } from "../ui/words.js";

/** @param {AbortSignal} signal */
export function queueView(signal) {
  const element = live(html("div", { class: "queue" }), signal, drawQueue);
  bindKeys("Queue", signal, [
    { keys: ["Enter"], does: "Open the first level, or the chosen one", run: () => openFirst() },
    {
      keys: ARROWS,
      does: "Choose a level",
      repeats: true,
      run: ({ key }) => moveFocus(cardsOf(element), ARROWS.indexOf(key)),
    },
    { keys: ["n"], does: "Draw a new level", run: () => go(linkTo("new")) },
  ]);
  const cameFrom = /** @type {HTMLElement | null} */ (document.querySelector(".level"))?.dataset.id;
  return { title: "Queue", element, focus: cardsOf(element).find(({ dataset }) => dataset.id === cameFrom) };
}

function openFirst() {
  if (state.levels.length > 0) go(levelLink(state.levels[0].id));
}

function drawQueue() {
  const { levels, total, first, page, pages, orderNote } = state;
  const unsaved = unsavedWork();
  const cards = levels.map((level, i) => card(level, first + i, unsaved.find(({ id }) => id === level.id)?.what));
  const order = `${counted(total, "level")} ${orderWords(currentFilter().sort)}`;
  return [
    html(
      "header",
      {},
      html("div", {}, html("h1", {}, "Queue"), html("p", {}, order)),
      levels.length > 0 &&
        html(
          "a",
          { class: "button primary", href: levelLink(levels[0].id) },
          icon("play"),
          "Start reviewing",
          html("kbd", {}, "Enter"),
        ),
    ),
    drawChoices(),
    html("div", { class: "remarks" }, orderNote && html("p", {}, sentence(orderNote)), drawUnsaved(unsaved)),
    levels.length > 0 ? html("ol", { class: "cards" }, ...cards) : drawEmpty(),
    pages > 1 && drawPages(page, pages),
  ];
}

/**
 * These may be on any page, or outside the filter.
 * @param {ReturnType<typeof unsavedWork>} unsaved
 */
function drawUnsaved(unsaved) {
  const links = unsaved.flatMap(({ id, what, href }, i) => [
    i > 0 && ", ",
    html("a", { href }, id ? `the ${what} of ${id}` : "a new level"),
  ]);
  return links.length > 0 && warning("Not saved yet: ", ...links);
}

/**
 * @param {Level} level
 * @param {number} rank
 * @param {string} [unsaved] what of it isn't saved
 */
function card(level, rank, unsaved) {
  const why = level.par === null ? whyUnproven(level, state) : capitalized(level.reasons?.join("; ") ?? "");
  return html(
    "li",
    {},
    html(
      "a",
      { class: "card", "data-id": level.id, href: levelLink(level.id) },
      thumbnail(
        level,
        level.world ? html("span", { class: "badge world" }, `World ${level.world}`) : null,
        unsaved && html("span", { class: "badge changed" }, icon("edit"), `Unsaved ${unsaved}`),
        level.status !== "pending" && statusBadge(level),
      ),
      html("h2", {}, html("small", {}, figure(rank)), html("bdi", { class: !level.title && "id" }, nameOf(level))),
      summary(level),
      motifTags(level.measures),
      level.played && html("span", { class: "played" }, capitalized(level.played)),
      html("p", {}, why),
    ),
  );
}

/**
 * @param {number} page
 * @param {number} pages
 */
function drawPages(page, pages) {
  const near = new Set([1, page - 1, page, page + 1, pages].filter((n) => n >= 1 && n <= pages));
  return html(
    "footer",
    {},
    `Page ${figure(page)} of ${figure(pages)}`,
    segments(
      "Pages",
      [...near].map((n) => ({ href: queueLink({ page: String(n) }), current: n === page, content: [figure(n)] })),
    ),
  );
}

/** @param {HTMLElement} element */
function cardsOf(element) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll(".card"))];
}

/**
 * @param {HTMLElement[]} cards
 * @param {number} direction
 */
function moveFocus(cards, direction) {
  const at = cards.findIndex((each) => each === document.activeElement);
  const columns = cards.filter((each) => each.parentElement?.offsetTop === cards[0].parentElement?.offsetTop).length;
  cards[at < 0 ? 0 : at + [-1, -columns, 1, columns][direction]]?.focus();
}
