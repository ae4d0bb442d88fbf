// The queue: thumbnails in order of promise, a page at a time.

/** @import { Level } from "../app/api.js" */
import { BoardView } from "../play/board.js";
import { nameOf, queue, refresh } from "../app/collection.js";
import { segments } from "../ui/controls.js";
import { fill, html, icon } from "../ui/dom.js";
import { statusBadge, summary, TIERS } from "../app/facts.js";
import { filter, levelLink, matches, place, queueLink } from "./filter.js";
import { ARROWS, bindKeys } from "../ui/keys.js";
import { messageOf } from "../ui/latest.js";
import { clearFailure, showFailure } from "../ui/notices.js";
import { go } from "../app/router.js";
import { readBoard } from "../play/rules.js";
import { capitalized, counted, figure, sentence, whyUnproven } from "../ui/words.js";

const PAGE_SIZE = 120;
const WATCH_MS = 2000;

/** @param {AbortSignal} signal */
export function queueView(signal) {
  const element = html("div", { class: "queue" });
  const cardOf = (/** @type {string | undefined} */ id) => cardsOf(element).find(({ dataset }) => dataset.id === id);
  const draw = () => {
    const focused = cardsOf(element).find((each) => each === document.activeElement)?.dataset.id;
    fill(element, ...drawQueue());
    cardOf(focused)?.focus({ preventScroll: true });
  };
  draw();
  watchFile(draw, signal);
  bindKeys("Queue", signal, [
    { keys: ["Enter"], does: "Open the first level, or the chosen one", run: () => cardsOf(element)[0]?.click() },
    {
      keys: ARROWS,
      does: "Choose a level",
      repeats: true,
      run: ({ key }) => moveFocus(cardsOf(element), ARROWS.indexOf(key)),
    },
    { keys: ["n"], does: "Draw a new level", run: () => go("#/new") },
  ]);
  const focus = cardOf(place.id);
  place.id = "";
  return { title: "Queue", element, focus };
}

/**
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
async function watchFile(changed, signal) {
  while (!signal.aborted) {
    try {
      if (!document.hidden && (await refresh())) changed();
      clearFailure("queue");
    } catch (error) {
      showFailure("queue", `The queue may be out of date. ${sentence(messageOf(error))}`);
    }
    await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
  }
  clearFailure("queue");
}

function drawQueue() {
  const ranked = queue.levels.map((level, i) => ({ level, rank: i + 1 })).filter(({ level }) => matches(level));
  const pages = Math.ceil(ranked.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(parseInt(filter.page, 10) || 1, pages));
  const shown = ranked.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return [
    html(
      "header",
      {},
      html("div", {}, html("h1", {}, "Queue"), html("p", {}, `${counted(ranked.length, "level")} in order of promise`)),
      shown.length > 0 &&
        html(
          "a",
          { class: "button primary", href: levelLink(shown[0].level.id) },
          icon("play"),
          "Start reviewing",
          html("kbd", {}, "Enter"),
        ),
    ),
    drawFilters(),
    shown.length > 0
      ? html("ol", { class: "cards" }, ...shown.map(({ level, rank }) => card(level, rank)))
      : drawEmpty(),
    pages > 1 && drawPages(page, pages),
  ];
}

function drawFilters() {
  /**
   * @param {string} label
   * @param {boolean} current
   * @param {Partial<typeof filter>} change
   */
  const choice = (label, current, change) => {
    const wanted = { ...filter, ...change };
    const count = queue.levels.filter((level) => matches(level, wanted)).length;
    return { href: queueLink({ ...change, page: "1" }), current, content: [label, html("small", {}, figure(count))] };
  };
  const statuses = ["pending", "accepted", "rejected", "all"].map((status) =>
    choice(capitalized(status), filter.status === status, { status, changed: "" }),
  );
  const tiers = ["", ...TIERS].map((tier) => choice(capitalized(tier || "any"), filter.tier === tier, { tier }));
  const changed = choice("Changed since accepted", filter.changed !== "", { status: "accepted", changed: "yes" });
  if (changed.current) changed.href = queueLink({ changed: "", page: "1" });
  return html(
    "div",
    { class: "filters" },
    segments("Status", statuses),
    segments("Tier", tiers),
    segments("Changes", [changed]),
  );
}

/**
 * @param {Level} level
 * @param {number} rank
 */
function card(level, rank) {
  return html(
    "li",
    {},
    html(
      "a",
      { class: "card", "data-id": level.id, href: levelLink(level.id) },
      html(
        "div",
        { class: "thumbnail" },
        new BoardView(readBoard(level.rows)).element,
        level.status !== "pending" && statusBadge(level),
      ),
      html("h2", {}, html("small", {}, figure(rank)), html("bdi", { class: !level.title && "id" }, nameOf(level))),
      summary(level),
      html("p", {}, level.par === null ? whyUnproven(level) : capitalized(level.reasons?.join("; ") ?? "")),
    ),
  );
}

function drawEmpty() {
  /** @type {(heading: string, advice: string, command: string) => HTMLElement} */
  const empty = (heading, advice, command) =>
    html(
      "div",
      { class: "empty" },
      html("img", { src: "icon.svg", alt: "" }),
      html("h2", {}, heading),
      html("p", {}, advice),
      command && html("code", {}, command),
    );
  const file = queue.file === "levels.json" ? "" : ` --levels ${queue.file}`;
  if (queue.levels.length === 0) {
    return empty(
      "No levels yet",
      "Draw one, or generate some. They show up here as they are proven.",
      `cratemill generate --count 100${file}`,
    );
  }
  if (filter.status === "pending" && !filter.tier && !filter.changed) {
    return empty("Every level has a verdict", "Ship the accepted ones:", `cratemill export --out pack.xsb${file}`);
  }
  return empty("No level matches", "Try another status or tier.", "");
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
