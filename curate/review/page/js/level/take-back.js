// This tab's verdicts, each with what it replaced, so that they can be taken back one by one.

/** @import { Fields } from "../app/api.js" */
import { changeLevel } from "../app/api.js";
import { go } from "../app/router.js";
import { dismiss, drained, failures, isSaving, save } from "../app/saves.js";
import { tabStore } from "../app/storage.js";
import { levelLink } from "../queue/filter.js";
import { toast } from "../ui/notices.js";

const MOST_KEPT = 500;

/** @typedef {{id: string, name: string, given: Fields, before: Fields}} Verdict */

/** @returns {Verdict[]} */
const verdicts = () => tabStore.all().get("verdicts") ?? [];

/** @param {Verdict} verdict */
export function noteVerdict(verdict) {
  tabStore.set("verdicts", [...verdicts(), verdict].slice(-MOST_KEPT));
}

export function canTakeBack() {
  return verdicts().length > 0;
}

export async function takeBack() {
  if (isSaving()) await drained; // the last verdict may still be on its way
  const failed = failures.findLast((failure) => failure.save.kind === "verdict")?.save;
  if (failed) {
    dismiss(failed);
    return go(levelLink(failed.id));
  }
  const last = verdicts().at(-1);
  if (!last) return toast("There is no verdict to take back");
  const { id, name, given, before } = last;
  const forget = () =>
    tabStore.set(
      "verdicts",
      verdicts().filter((verdict) => verdict !== last),
    );
  save({
    id,
    kind: "take back",
    what: `the earlier verdict on ${name}`,
    send: (theirs) => changeLevel(id, { ...given, status: theirs?.status ?? given.status }, before),
    canOverwrite: (theirs) => !given.stamp || theirs.stamp === given.stamp,
    discard: forget,
    saved: () => {
      forget();
      toast(`${name} is ${before.status} again`);
      go(levelLink(id));
    },
  });
}
