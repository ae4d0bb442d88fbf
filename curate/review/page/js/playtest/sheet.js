/** @import { Child } from "../ui/dom.js" */
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/**
 * Opens a dialog, which is gone once it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function openSheet(title, ...children) {
  const close = button({ label: "Close", icon: "reject", kind: "quiet bare", run: () => dialog.close() });
  const dialog = html(
    "dialog",
    { class: "sheet", "aria-label": title },
    html("header", {}, html("h2", {}, title), close),
    ...children,
  );
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
