// Says what is being saved, what was not, and that the page may be out of date. Saves that failed alike share a banner.

/** @import { Failure } from "./saves.js" */
/** @import { Command } from "../ui/controls.js" */
import { go } from "./router.js";
import { dismiss, failures, isSaving, save } from "./saves.js";
import { live, onChange, state } from "./state.js";
import { levelLink } from "../queue/filter.js";
import { fill, html, part } from "../ui/dom.js";
import { banner } from "../ui/notices.js";
import { capitalized, listed, sentence } from "../ui/words.js";

const MOST_NAMED = 3;

export function showBanners() {
  live(part("saving"), undefined, () => [isSaving() && html("span", {}, "Saving…")]);
  const element = html("div");
  part("failures").append(element);
  /** @type {unknown[]} */
  let shown = [];
  onChange(undefined, () => {
    const now = [failures.length === 0 && state.outage, ...failures];
    if (now.length === shown.length && now.every((each, i) => each === shown[i])) return;
    shown = now;
    fill(element, ...drawBanners());
  });
}

function drawBanners() {
  if (failures.length === 0) return [state.outage && banner(`This page may be out of date. ${sentence(state.outage)}`)];
  const plain = failures.filter(({ theirs }) => !theirs);
  const causes = new Set(plain.map(({ cause }) => cause));
  return [
    ...failures.filter(({ theirs }) => theirs).map(conflictBanner),
    ...[...causes].map((cause) => retryBanner(plain.filter((failure) => failure.cause === cause))),
  ];
}

/** @param {Failure[]} group */
function describe(group) {
  const names = group.length > MOST_NAMED ? `${group.length} changes` : listed(group.map((each) => each.save.what));
  return `${capitalized(names)} ${group.length > 1 ? "were" : "was"} not saved. ${sentence(group[0].cause)}`;
}

/** @param {Failure[]} group */
function retryBanner(group) {
  return banner(
    describe(group),
    { label: "Try again", run: () => group.forEach((failure) => save(failure.save)) },
    { label: "Dismiss", kind: "quiet", run: () => group.forEach((failure) => dismiss(failure.save)) },
  );
}

/** @param {Failure} failure */
function conflictBanner(failure) {
  const { save: mine, theirs } = failure;
  const giveUp = () => {
    mine.discard?.();
    dismiss(mine);
  };
  const look = () => {
    giveUp();
    go(levelLink(mine.id));
  };
  /** @type {Command[]} */
  const choices =
    theirs && mine.canOverwrite?.(theirs) === false
      ? [{ label: "Look again", run: look }]
      : [
          { label: "Save mine anyway", run: () => save(mine, theirs) },
          { label: "Keep theirs", kind: "quiet", run: giveUp },
        ];
  return banner(describe([failure]), ...choices);
}
