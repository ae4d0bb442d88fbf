// Playing the game straight through: each win leads to the next level.

/** @import { Level } from "../app/api.js" */
import { isPlayable, placeOf, places, worldName } from "./order.js";
import { fetchLevel } from "../app/api.js";
import { puzzleOf, tileNotes } from "../app/game.js";
import { hintsFor } from "../app/hints.js";
import { go } from "../app/router.js";
import { live, nameOf, state } from "../app/state.js";
import { keepWin } from "../level/win.js";
import { scoreOf } from "../play/cells.js";
import { PlayView } from "../play/play.js";
import { Playthrough } from "../play/playthrough.js";
import { levelLink } from "../queue/filter.js";
import { bindingsOf, button } from "../ui/controls.js";
import { html, icon } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { toast } from "../ui/notices.js";
import { counted, figure, unit } from "../ui/words.js";

/** Long enough to see the win. */
const PAUSE_MS = 900;

/** @param {string} id */
export const playLink = (id) => `#/game/play/${encodeURIComponent(id)}`;

/** @param {string} id of the level to come back to */
const gameLink = (id) => `#/game/at/${encodeURIComponent(id)}`;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function playThroughView(id, signal) {
  const opened = placeOf(id);
  if (!opened) throw new Error(`${id} is not in the running order`);
  const { level } = await fetchLevel(id);
  signal.throwIfAborted();
  const play = new Playthrough(puzzleOf(level));
  const onWin = (/** @type {string} */ moves) => {
    keepWin(level, moves);
    const par = level.par === null ? "" : `, par ${figure(level.par)}`;
    toast(`Won in ${counted(scoreOf(moves, state.rules), unit(state.rules))}${par}`);
    setTimeout(() => !signal.aborted && play.won && turn(opened, 1), PAUSE_MS);
  };
  const previous = { label: "Previous level", icon: "left", key: "[", kind: "bare", run: () => turn(opened, -1) };
  const next = { label: "Next level", icon: "right", key: "]", kind: "bare", run: () => turn(opened, 1) };
  const back = { label: "Back to the game", key: "Escape", run: () => go(gameLink(id)) };
  bindKeys("Playing through", signal, bindingsOf(previous, next, back));
  const header = html(
    "header",
    {},
    live(html("div", { class: "heading" }), signal, () => drawHeading(level)),
    html("a", { class: "button bare", href: levelLink(id), title: "Judge or edit it" }, icon("edit")),
    html("div", { class: "neighbours" }, button(previous), button(next)),
  );
  const stage = new PlayView({ level, play, hint: hintsFor(level, state.rules), onWin }, signal).element;
  const element = html("div", { class: "level play-through", "data-id": id }, header, stage, tileNotes(level));
  return { title: nameOf(level), element };
}

/**
 * Goes to the nearest level that a player would get, or back to the game if there is none.
 * @param {{id: string, number: number}} opened the place that the present level had when it was opened
 * @param {-1 | 1} by
 */
function turn({ id, number }, by) {
  const from = placeOf(id)?.number ?? number - 0.5; // it has left the game, and the next level has its number
  const ahead = places().filter((place) => isPlayable(place) && Math.sign(place.number - from) === by);
  const to = ahead.at(by > 0 ? 0 : -1);
  if (!to && by > 0) toast("That was the last level");
  go(to ? playLink(to.id) : gameLink(id));
}

/** @param {Level} level */
function drawHeading(level) {
  const place = placeOf(level.id);
  const back = html("a", { href: gameLink(level.id), title: "Back to the game" }, "Game");
  const where = place ? ` · ${figure(place.number)} of ${figure(places().length)} · ${worldName(place.world)}` : "";
  return [html("h1", { dir: "auto" }, level.title || `Level ${place?.number ?? level.id}`), html("p", {}, back, where)];
}
