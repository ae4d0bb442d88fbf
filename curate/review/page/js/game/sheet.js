import { html, icon } from "../ui/dom.js";

/**
 * Opens a dialog over the view. Its signal ends when it is closed, or the view is left.
 * @param {string} title
 * @param {import("../ui/dom.js").Child[]} children
 */
export function openSheet(title, ...children) {
  const life = new AbortController();
  const close = html("button", { class: "button quiet", "aria-label": "Close" }, icon("reject"));
  const header = html("header", {}, html("h2", {}, title), close);
  const dialog = html(
    "dialog",
    { class: "keys game-sheet", "aria-label": title },
    header,
    html("section", {}, ...children),
  );
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
  close.onclick = () => dialog.close();
  dialog.onclose = () => {
    dialog.remove();
    life.abort();
  };
  addEventListener("hashchange", () => dialog.close(), { signal: life.signal });
  document.body.append(dialog);
  dialog.showModal();
  return { signal: life.signal, close: () => dialog.close() };
}
