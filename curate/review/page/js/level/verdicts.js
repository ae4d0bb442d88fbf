// Verdicts. The keys are digits because players already use A, R, S and most other letters.

/** @import { Level, Status } from "../app/api.js" */
/** @import { Save } from "../app/saves.js" */
import { noteVerdict } from "./take-back.js";
import { neighbourLink, turn } from "./turn.js";
import { changeLevel } from "../app/api.js";
import { go, goWhenFound } from "../app/router.js";
import { save } from "../app/saves.js";
import { nameOf, onChange, state } from "../app/state.js";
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
 * The panel stands for one board, par and set of rules, and is built anew when the file changes them.
 * @param {AbortSignal} signal
 */
export function verdictPanel(signal) {
  const element = html("div", { class: "verdicts", role: "group", "aria-label": "Verdict" });
  const opened = state.level;
  /** @param {Status} status */
  const give = (status) => () => {
    if (element.classList.contains("unseen")) toast("That was too quick: this level has only just appeared");
    else judge(opened, status, signal);
  };
  // Where a level takes the place of another, a key that was meant for the one could fall on the other.
  if (document.querySelector(".verdicts")) {
    element.classList.add("unseen");
    setTimeout(() => element.classList.remove("unseen"), GLANCE_MS);
  }
  const commands = [
    { label: "Accept", icon: "accept", key: "1", kind: "accept", run: give("accepted") },
    { label: "Reject", icon: "reject", key: "2", kind: "reject", run: give("rejected") },
    { label: "Skip", icon: "skip", key: "3", run: () => turn("next", signal) },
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
 * @param {Level} opened the level as it first showed. A verdict that came from elsewhere since is not overwritten unasked.
 * @param {Status} status
 * @param {AbortSignal} signal
 */
function judge(opened, status, signal) {
  if (status === "pending" && state.level.status === "pending") return;
  const onward = () => (status === "pending" ? Promise.resolve(location.hash) : neighbourLink("next"));
  let hasFailed = false;
  const saving = save(
    verdictSave({ ...state.level, status: opened.status }, status, () => {
      if (hasFailed && !signal.aborted) onward().then((address) => signal.aborted || go(address));
    }),
  );
  const patience = new Promise((resolve) => setTimeout(resolve, SAVE_WAIT_MS, true));
  const address = Promise.race([saving, patience]).then((goesOn) => {
    hasFailed = !goesOn;
    return goesOn && !signal.aborted ? onward() : null;
  });
  goWhenFound(address, signal);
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
  /** Only a level that is left pending needs no one to have seen it. */
  const resting = (/** @type {Status} */ verdict) => (verdict === "pending" ? {} : { stamp });
  let replaced = seen;
  return {
    id,
    kind: "verdict",
    what: `the verdict on ${name}`,
    send: (theirs) => {
      replaced = theirs ?? replaced;
      return changeLevel(id, { status: replaced.status, ...resting(status) }, { status });
    },
    canOverwrite: (theirs) => status === "pending" || theirs.stamp === stamp,
    saved: () => {
      const before = { status: replaced.status, changed: replaced.changed };
      noteVerdict({ id, name, given: { status, ...resting(before.status) }, before });
      toast(`${status === "pending" ? "Reopened" : capitalized(status)} ${name}`);
      saved();
    },
  };
}
