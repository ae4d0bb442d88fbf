// Results are taken in wherever on the page they are dropped or pasted.

import { call, Refusal } from "../app/api.js";
import { go } from "../app/router.js";
import { refresh } from "../app/state.js";
import { linkTo } from "../queue/filter.js";
import { isTextField } from "../ui/keys.js";
import { messageOf } from "../ui/latest.js";
import { clearFailure, showFailure, toast } from "../ui/notices.js";
import { counted, sentence } from "../ui/words.js";

/** @typedef {{name: string, played: number, changed: number, unknown?: string[], alarms?: string[]}} Intake */

/** As in internal/playtest, which judges all the rest. */
const MAX_BYTES = 1 << 20;
const LIMIT_MS = 30_000;

/** @param {string} text */
function holdsResults(text) {
  return text.replace(/\\[nr]|[^a-z[]/g, "").includes("[cratemillresults");
}

/** @type {((files: File[]) => void) | null} */
let openOthers = null;

/**
 * Gives a view the dropped files that hold no results.
 * @param {AbortSignal} signal
 * @param {(files: File[]) => void} open
 */
export function takeOtherFiles(signal, open) {
  openOthers = open;
  signal.addEventListener("abort", () => (openOthers = null));
}

/** @param {File[]} files */
async function sortFiles(files) {
  const texts = await Promise.all(files.map((file) => file.slice(0, MAX_BYTES).text()));
  const others = openOthers ? files.filter((_, i) => !holdsResults(texts[i])) : [];
  if (others.length > 0) openOthers?.(others);
  await takeFiles(files.filter((file) => !others.includes(file)));
}

export function acceptResults() {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const claim = (event, data) => {
    const text = data?.getData("text/plain") ?? "";
    if (data?.files.length) {
      event.preventDefault();
      sortFiles([...data.files]);
    } else if (holdsResults(text) && !isTextField(event.target)) {
      event.preventDefault();
      take("The pasted text", text);
    }
  };
  addEventListener("paste", (event) => claim(event, event.clipboardData), { capture: true });
  addEventListener("drop", (event) => claim(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

/** @param {File[]} files */
export async function takeFiles(files) {
  for (const file of files) {
    if (file.size > MAX_BYTES) showFailure(`results ${file.name}`, `${file.name}: results are at most 1 MiB.`);
    else await take(file.name, await file.text());
  }
}

/**
 * @param {string} source
 * @param {string} text
 */
export async function take(source, text) {
  const subject = `results ${source}`;
  clearFailure(subject);
  try {
    /** @type {Intake[]} */
    const intakes = await call("POST", "playtests", { text }, AbortSignal.timeout(LIMIT_MS));
    toast(intakes.map(news).join(" "));
    for (const intake of intakes) warnOf(intake);
    if (location.hash.includes("playtests") || location.hash.includes("/edit")) await refresh();
    else go(linkTo("playtests"));
  } catch (error) {
    const isFinal = error instanceof Refusal && error.ours;
    const remedies = isFinal ? [] : [{ label: "Try again", run: () => take(source, text) }];
    showFailure(subject, `${source} was not taken in. ${sentence(messageOf(error))}`, ...remedies);
  }
}

/** @param {Intake} intake */
function news({ name, changed }) {
  return changed ? `Recorded ${name}'s results for ${counted(changed, "level")}.` : `Nothing is new from ${name}.`;
}

/** @param {Intake} intake */
function warnOf({ name, alarms = [], unknown = [] }) {
  if (alarms.length > 0)
    showFailure(`alarm ${name}`, `Alarm from ${name}: ${alarms.join("; ")}. Run cratemill recompute.`);
  if (unknown.length === 0) return;
  showFailure(
    `unknown ${name}`,
    `${name} also played ${counted(unknown.length, "level")} that this file doesn't have.`,
  );
}
