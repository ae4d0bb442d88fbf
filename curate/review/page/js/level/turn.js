// Turning to the next or the previous level of the filter.

import { goWhenFound } from "../app/router.js";
import { drained, isSaving } from "../app/saves.js";
import { refresh, state } from "../app/state.js";
import { emptiesAsJudged, levelLink, queueLink } from "../queue/filter.js";
import { toast } from "../ui/notices.js";

/**
 * @param {"next" | "previous"} way
 * @param {AbortSignal} signal
 */
export function turn(way, signal) {
  goWhenFound(neighbourLink(way), signal);
}

/**
 * Asks the file, since another tab may have judged the level that was next a moment ago. A filter of levels that are
 * still to do goes round, so that the skipped ones come up again. Any other ends in the queue.
 * @param {"next" | "previous"} way
 */
export async function neighbourLink(way) {
  await refresh();
  if (isSaving({ id: state.standing[way] ?? "", kind: "verdict" })) await drained.then(refresh);
  if (state.outage) return null; // the level is better than an error, and a banner gives the cause
  const { [way]: id, last, total } = state.standing;
  const isPastEnd = way === "next" && last && !emptiesAsJudged();
  if (id && !isPastEnd) return levelLink(id);
  if (total > 0) toast(isPastEnd ? "You are done: that was the last of these levels" : "No other level is left");
  return backToQueueLink();
}

/** The page of the queue that has the open level. */
export function backToQueueLink() {
  return queueLink({ page: String(state.standing.page) });
}
