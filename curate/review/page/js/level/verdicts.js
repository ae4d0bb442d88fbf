// Verdicts. The keys are digits because players already use A, R, S and most other letters.

/** @import { Level, Status } from "../app/api.js" */
/** @import { Save } from "../app/saves.js" */
import { noteVerdict } from "./take-back.js";
import { neighbourLink, turn } from "./turn.js";
import { changeLevel } from "../app/api.js";
import { goWhenFound } from "../app/router.js";
import { isSaving, save } from "../app/saves.js";
import { nameOf, onChange, rebuilt, state } from "../app/state.js";
import { bindingsOf, button, setPressed } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { toast } from "../ui/notices.js";
import { capitalized } from "../ui/words.js";

/** No one can judge a level in less. */
const GLANCE_MS = 400;
/** A verdict that takes longer is saved while the next level shows. One that fails sooner keeps its level in view. */
const SAVE_WAIT_MS = 1000;

/**
 * The verdict that each level had when it was opened, or was given here since. Any other came from elsewhere, and the
 * reviewer is asked before it is overwritten.
 * @type {Map<string, Status>}
 */
const knownStatus = new Map();

export function wasJudgedElsewhere() {
  const { id, status } = state.level;
  return knownStatus.get(id) !== status && !isSaving({ id, kind: "verdict" });
}

/**
 * The panel stands for one board, par and set of rules, and is built anew when the file changes them.
 * @param {AbortSignal} view
 */
export function verdictPanel(view) {
  knownStatus.set(state.level.id, state.level.status);
  return rebuilt(
    view,
    () => state.level.stamp,
    (signal) => drawPanel(view, signal),
  );
}

/**
 * @param {AbortSignal} view
 * @param {AbortSignal} signal the panel's own
 */
function drawPanel(view, signal) {
  const element = html("div", { class: "verdicts", role: "group", "aria-label": "Verdict" });
  /** @param {Status} status */
  const give = (status) => () => {
    if (element.classList.contains("unseen")) toast("That was too quick: this level has only just appeared");
    else judge(status, view);
  };
  // Where a level takes the place of another, a key that was meant for the one could fall on the other.
  if (document.querySelector(".verdicts")) {
    element.classList.add("unseen");
    setTimeout(() => element.classList.remove("unseen"), GLANCE_MS);
  }
  const commands = [
    { label: "Accept", icon: "accept", key: "1", kind: "accept", run: give("accepted") },
    { label: "Reject", icon: "reject", key: "2", kind: "reject", run: give("rejected") },
    { label: "Skip", icon: "skip", key: "3", run: () => turn("next", view) },
    { label: "Reopen", icon: "pending", key: "4", kind: "quiet", run: give("pending") },
  ].map((command) => ({ ...command, repeats: false }));
  bindKeys("Judge", signal, bindingsOf(...commands));
  const [accept, reject, skip, reopen] = commands.map(button);
  element.append(accept, reject, skip, reopen);
  onChange(signal, () => {
    const { status, changed } = state.level;
    setPressed(accept, status === "accepted" && !changed);
    setPressed(reject, status === "rejected");
    reopen.hidden = status === "pending";
  });
  return element;
}

/**
 * @param {Status} status
 * @param {AbortSignal} view
 */
function judge(status, view) {
  if (status === "pending" && state.level.status === "pending") return;
  const onward = async () => (status === "pending" || view.aborted ? null : neighbourLink("next"));
  let hasStayed = false;
  const saving = save(verdictSave(state.level, status, () => hasStayed && goWhenFound(onward(), view)));
  const address = addressAfter(saving, onward);
  address.then((found) => (hasStayed = !found));
  goWhenFound(address, view);
}

/**
 * Where to go after a verdict: nowhere, if it fails before the next level is found.
 * @param {Promise<boolean>} saving
 * @param {() => Promise<string | null>} onward
 */
async function addressAfter(saving, onward) {
  const slowness = new Promise((resolve) => setTimeout(resolve, SAVE_WAIT_MS, true));
  if (!(await Promise.race([saving, slowness]))) return null;
  const next = onward();
  return Promise.race([next, saving.then((saved) => (saved ? next : null))]);
}

/**
 * @param {Level} seen
 * @param {Status} status
 * @param {() => void} saved
 * @returns {Save}
 */
function verdictSave(seen, status, saved) {
  const { id, stamp } = seen;
  const name = nameOf(seen);
  /** A verdict holds only for the board, par and rules that were seen. Reopening holds for any. */
  const restsOn = (/** @type {Status} */ verdict) => (verdict === "pending" ? {} : { stamp });
  let replaced = seen;
  return {
    id,
    kind: "verdict",
    what: `the verdict on ${name}`,
    send: (theirs) => {
      replaced = theirs ?? { ...seen, status: knownStatus.get(id) ?? seen.status };
      return changeLevel(id, { status: replaced.status, ...restsOn(status) }, { status });
    },
    canOverwrite: (theirs) => status === "pending" || theirs.stamp === stamp,
    saved: () => {
      const before = { status: replaced.status, changed: Boolean(replaced.changed) };
      knownStatus.set(id, status);
      noteVerdict({ id, name, given: { status, ...restsOn(before.status) }, before });
      toast(`${status === "pending" ? "Reopened" : capitalized(status)} ${name}`);
      saved();
    },
  };
}
