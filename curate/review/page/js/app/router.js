// The address's fragment names the view, so that every level has a link and the back button works.

import { changes, state } from "./state.js";
import { fill, html, part } from "../ui/dom.js";
import { holdKeys, releaseKeys } from "../ui/keys.js";
import { messageOf } from "../ui/latest.js";
import { sentence } from "../ui/words.js";

/** @typedef {{title: string, element: HTMLElement, focus?: HTMLElement}} View */
/** @typedef {(path: string[], query: URLSearchParams, signal: AbortSignal) => Promise<View>} Routes */

/**
 * Shows the view at an address, afresh if it is the current one.
 * @param {string} address
 */
export function go(address) {
  if (address !== location.hash) history.pushState(null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Leaves a view for an address that takes time to find. If there is none after all, the view stays.
 * @param {Promise<string | null>} address
 * @param {AbortSignal} signal the view's
 */
export async function goWhenFound(address, signal) {
  if (signal.aborted) return;
  beginWait();
  const found = await address;
  if (signal.aborted) return;
  if (found) return go(found);
  setBusy(false);
  releaseKeys("drop");
}

/** @param {Routes} routes */
export function route(routes) {
  let life = new AbortController();
  const show = async () => {
    life.abort();
    beginWait();
    life = new AbortController();
    const { signal } = life;
    const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
    const view = await routes(path.split("/"), new URLSearchParams(query), signal).catch((error) =>
      failureView(error, signal),
    );
    if (signal.aborted) return;
    document.title = `${view.title} · cratemill`;
    fill(part("view"), view.element);
    setBusy(false);
    scrollTo(0, 0);
    (view.focus ?? part("view")).focus({ preventScroll: !view.focus });
    releaseKeys("deliver");
  };
  addEventListener("hashchange", show);
  show();
}

/** The last view stays in sight until the next is ready, but takes no more clicks, and keys are kept for the next. */
function beginWait() {
  setBusy(true);
  holdKeys();
}

/** @param {boolean} busy */
function setBusy(busy) {
  part("view").inert = busy;
  part("view").setAttribute("aria-busy", String(busy));
}

/**
 * @param {unknown} error
 * @param {AbortSignal} signal
 * @returns {View}
 */
function failureView(error, signal) {
  const { counts } = state; // every answer brings new ones
  changes.addEventListener("change", () => state.counts !== counts && go(location.hash), { signal });
  const again = html("button", { class: "button" }, "Try again");
  again.onclick = () => go(location.hash);
  const element = html(
    "div",
    { class: "empty" },
    html("h1", {}, "This can't be shown"),
    html("p", {}, sentence(messageOf(error))),
    html("div", { class: "toolbar" }, again, html("a", { class: "button", href: "#/" }, "Go to the queue")),
  );
  return { title: "Error", element };
}
