// The bar above every view: where to go, and how far the review has come.

import { changes, queue } from "./collection.js";
import { bindingsOf, button } from "../ui/controls.js";
import { fill, html, icon, part } from "../ui/dom.js";
import { STATUS_ICONS } from "./facts.js";
import { queueLink } from "../queue/filter.js";
import { takeBack } from "../level/judge.js";
import { bindKeys, showKeys } from "../ui/keys.js";
import { restoreTheme, switchTheme } from "../ui/theme.js";
import { figure } from "../ui/words.js";

export function drawMasthead() {
  const keys = { label: "Keys", icon: "keys", key: "?", kind: "quiet help", run: showKeys };
  const theme = { label: "Light or dark", icon: "theme", kind: "quiet bare", run: switchTheme };
  bindKeys(
    "Anywhere",
    null,
    bindingsOf({ ...takeBack, label: "Take back the last verdict" }, { ...keys, label: "List the keys" }),
  );
  restoreTheme();

  /** @type {(href: string, symbol: string, label: string) => HTMLAnchorElement} */
  const link = (href, symbol, label) =>
    html(
      "a",
      { class: "button quiet", href, title: label, "aria-label": label },
      icon(symbol),
      html("span", {}, label),
    );
  const toQueue = link("#/", "queue", "Queue");
  toQueue.onclick = () => toQueue.setAttribute("href", queueLink());
  const progress = html("div", { class: "progress" });
  changes.addEventListener("change", () => fill(progress, ...drawProgress()));
  fill(
    part("masthead"),
    html(
      "a",
      { class: "brand", href: "#/", "aria-label": "cratemill" },
      html("img", { src: "icon.svg", alt: "" }),
      html("span", {}, "cratemill"),
    ),
    html("nav", { "aria-label": "Views" }, toQueue, link("#/new", "new", "New level"), link("#/lab", "lab", "Lab")),
    progress,
    button(theme),
    button(keys),
  );
}

function drawProgress() {
  const meter = html("div", { class: "meter", "aria-hidden": "true" });
  const counts = /** @type {const} */ (["accepted", "rejected", "pending"]).map((status) => {
    const count = queue.levels.filter((level) => level.status === status).length;
    meter.appendChild(html("i", { class: status })).style.flexGrow = String(count);
    return html(
      "span",
      { class: status, title: `${figure(count)} ${status} in ${queue.file}` },
      icon(STATUS_ICONS[status]),
      html("b", {}, figure(count)),
      html("span", {}, status),
    );
  });
  return [...counts, meter];
}
