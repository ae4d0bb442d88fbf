// The title, and the list of levels by worlds.

import { swatch } from "../sokoban/view.js";
import { button } from "../ui/controls.js";
import { html, icon } from "../ui/dom.js";
import { counted, figure } from "../ui/words.js";
import { rulesNote } from "./help.js";
import { creditOf, linkTo, pack, worldName } from "./pack.js";
import { LevelRecord, tester } from "./record.js";
import { sendButton, WHAT_IS_RECORDED } from "./results.js";
import { openSheet } from "./sheet.js";
import { forgetAll } from "./storage.js";

const MARKS = { "solved at par": "star", solved: "accept", tried: "pending", new: "" };

/** @param {boolean} isDone whether the tester has just left the last level */
export function homeScreen(isDone) {
  const states = pack.levels.map(stateOf);
  const solved = states.filter((state) => state.startsWith("solved")).length;
  const isFresh = states.every((state) => state === "new");
  const play = html(
    "a",
    { class: isDone ? "button" : "button primary", href: linkTo(nextToPlay(states)), autofocus: !isDone },
    icon("play"),
    isFresh ? "Play" : "Continue",
  );
  const progress = isFresh ? counted(states.length, "level") : `${figure(solved)} of ${figure(states.length)} solved`;
  return html(
    "div",
    { class: "screen home" },
    html(
      "header",
      {},
      html("div", { class: "emblem" }, swatch("player"), swatch("crate"), swatch("goal")),
      html("h1", { dir: "auto" }, pack.title),
      html("p", {}, [progress, creditOf(pack)].filter(Boolean).join(" · ")),
      isDone && html("p", { class: "thanks" }, "That was the last level. Thank you! Please send your results."),
      html("div", { class: "toolbar" }, play, !isFresh && sendButton(isDone ? "primary" : "")),
      rulesNote(),
      html("p", { class: "aside" }, WHAT_IS_RECORDED),
    ),
    ...drawWorlds(states),
    !isFresh && button({ label: "Start afresh as another tester", kind: "quiet", run: offerFreshStart }),
  );
}

/**
 * @param {import("./pack.js").PackLevel} level
 * @returns {keyof typeof MARKS}
 */
function stateOf(level) {
  const { best, isPlayed } = new LevelRecord(level);
  if (best === null) return isPlayed ? "tried" : "new";
  return best <= (level.par ?? -1) ? "solved at par" : "solved";
}

/**
 * The level that was last touched, or else the first unsolved one after it.
 * @param {string[]} states
 */
function nextToPlay(states) {
  const kept = pack.levels.map((level) => new LevelRecord(level).kept);
  const last = kept.reduce((latest, { at }, i) => (at > kept[latest].at ? i : latest), 0);
  const inTurn = states.map((_, i) => (last + i) % states.length);
  return inTurn.find((i) => !states[i].startsWith("solved")) ?? 0;
}

/** @param {(keyof typeof MARKS)[]} states */
function drawWorlds(states) {
  const worlds = [...new Set(pack.levels.map(({ world }) => world))];
  return worlds.map((world) => {
    const links = pack.levels.flatMap((level, i) => {
      if (level.world !== world) return [];
      const [state, label] = [states[i], `Level ${i + 1}, ${states[i]}`];
      const attributes = { href: linkTo(i), "data-state": state, "aria-label": label, title: level.title ?? label };
      return html("a", attributes, String(i + 1), MARKS[state] && icon(MARKS[state]));
    });
    const heading = world ? worldName(world) : worlds.length > 1 ? "More levels" : "Levels";
    return html("section", { class: "world" }, html("h2", {}, heading), html("nav", {}, ...links));
  });
}

function offerFreshStart() {
  const erase = () => {
    forgetAll();
    history.replaceState(null, "", "#"); // away from the last tester's ending
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  const whose = tester().name ? `${tester().name}'s` : "the";
  openSheet(
    "Start afresh",
    html("p", {}, `This erases ${whose} progress in every playtest on this device. Send any results first.`),
    html("div", { class: "toolbar" }, sendButton(), button({ label: "Erase and start afresh", run: erase })),
  );
}
