// The address's fragment names the view, so that every level has a link and the back button works.

import { fill, html, part } from "./dom.js";
import { messageOf } from "./latest.js";
import { sentence } from "./words.js";

/** @typedef {{title: string, element: HTMLElement}} View */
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
    const { signal } = (life = new AbortController());
    const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
    const view = await routes(path.split("/"), new URLSearchParams(query), signal).catch(failureView);
    if (signal.aborted) return;
    document.title = `${view.title} · cratemill`;
    fill(part("view"), view.element);
    scrollTo(0, 0);
  };
  addEventListener("hashchange", show);
  show();
}

/** @param {unknown} error */
function failureView(error) {
  const again = html("button", { class: "button" }, "Try again");
  again.onclick = () => go(location.hash);
  const element = html("div", { class: "empty" }, html("h1", {}, "This can't be shown"), html("p", {}, sentence(messageOf(error))),
    html("div", { class: "toolbar" }, again, html("a", { class: "button", href: "#/" }, "Go to the queue")));
  return { title: "Error", element };
}
