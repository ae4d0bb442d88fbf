// The Game view: the running order, under a plot of its climb.

/** @import { View } from "../app/router.js" */
import { Chosen } from "./chosen.js";
import { offerDownloads } from "./download.js";
import { allowDragging } from "./drag.js";
import { canUndo, change, undo } from "./edits.js";
import { fillForm } from "./fill.js";
import { isPlayable, order, places } from "./order.js";
import { playLink, playThroughView } from "./play-through.js";
import { drawPlot } from "./plot.js";
import { Worlds } from "./worlds.js";
import { go } from "../app/router.js";
import { follow, onChange, state } from "../app/state.js";
import { bindingsOf, button } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { counted } from "../ui/words.js";

/**
 * After "game", the address may go on with "play/ID", or with "at/ID" for the level to choose.
 * @param {AbortSignal} signal
 * @param {string[]} rest
 * @returns {Promise<View>}
 */
export async function openGame(signal, [part = "", encoded = ""]) {
  await follow("order", new URLSearchParams(), signal);
  const id = decodeURIComponent(encoded);
  return part === "play" ? playThroughView(id, signal) : gameView(id, signal);
}

/**
 * @param {string} chosenID
 * @param {AbortSignal} signal
 */
function gameView(chosenID, signal) {
  const worlds = new Worlds();
  const plot = html("figure", { class: "panel climb" });
  const chosen = new Chosen(chosenID, worlds, plot, signal);
  const size = html("p");
  const [undoButton, exportButton, playButton] = bindCommands(chosen, signal).map(button);
  const addWorld = { label: "Add a world", icon: "new", run: () => change("add a world", { do: "add-world" }) };
  const welcome = drawWelcome();
  allowDragging(worlds.element, signal);
  onChange(signal, () => {
    const count = places().length;
    size.textContent = sizeInWords();
    fill(plot, ...drawPlot());
    worlds.draw();
    chosen.draw();
    plot.hidden = count === 0;
    welcome.hidden = count > 0;
    undoButton.disabled = !canUndo();
    exportButton.disabled = playButton.disabled = !places().some(isPlayable);
  });
  const header = html(
    "header",
    {},
    html("div", {}, html("h1", {}, "Game"), size),
    html("div", { class: "toolbar" }, undoButton, exportButton, playButton),
  );
  const footer = html("footer", {}, button(addWorld));
  const parts = [header, welcome, plot, fillForm(signal), worlds.element, footer, chosen.element];
  return { title: "Game", element: html("div", { class: "game" }, ...parts), focus: chosen.tile };
}

/**
 * @param {Chosen} chosen
 * @param {AbortSignal} signal
 */
function bindCommands(chosen, signal) {
  const first = () => places().find(isPlayable);
  const download = () => first() && offerDownloads(chosen.place);
  const play = () => first() && go(playLink(first()?.id ?? ""));
  const commands = [
    { label: "Undo", icon: "undo", key: "z", run: undo },
    { label: "Export", icon: "save", key: "x", run: download },
    { label: "Play through", icon: "play", key: "p", kind: "primary", run: play },
  ];
  bindKeys("Game", signal, bindingsOf(...commands));
  return commands;
}

function sizeInWords() {
  const count = places().length;
  if (count === 0) return `${counted(state.counts.accepted, "accepted level")} to choose from`;
  return `${counted(count, "level")} in ${counted(order().worlds.length, "world")}`;
}

function drawWelcome() {
  return html(
    "div",
    { class: "empty" },
    html("h2", {}, "Arrange your levels into a game"),
    html(
      "p",
      {},
      "Say how large it should be, and fill the gaps. It will climb gently, and teach one idea at a time. " +
        "To give a world a theme such as ice, add the worlds first.",
    ),
  );
}
