// The address's fragment names the view, so that every level has a link and the back button works.

import { fill, html, part } from "../ui/dom.js";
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

/** @param {Routes} routes */
export function route(routes) {
  let life = new AbortController();
  const show = async () => {
    life.abort();
    setBusy(true);
    const { signal } = (life = new AbortController());
    const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
    const view = await routes(path.split("/"), new URLSearchParams(query), signal).catch(failureView);
    if (signal.aborted) return;
    document.title = `${view.title} · cratemill`;
    fill(part("view"), view.element);
    setBusy(false);
    scrollTo(0, 0);
    (view.focus ?? part("view")).focus({ preventScroll: !view.focus });
  };
  addEventListener("hashchange", show);
  show();
}

/**
 * The last view stays in sight until the next is ready, but takes no more clicks.
 * @param {boolean} busy
 */
function setBusy(busy) {
  part("view").inert = busy;
  part("view").setAttribute("aria-busy", String(busy));
}

/**
 * @param {unknown} error
 * @returns {View}
 */
function failureView(error) {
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
