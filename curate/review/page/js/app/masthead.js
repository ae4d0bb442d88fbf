// The bar above every view: where to go, and how far the review has come.

import { STATUS_ICONS } from "./facts.js";
import { live, onChange, state } from "./state.js";
import { canTakeBack, takeBack } from "../level/take-back.js";
import { linkTo } from "../queue/filter.js";
import { bindingsOf, button } from "../ui/controls.js";
import { fill, html, icon, part } from "../ui/dom.js";
import { bindKeys, showKeys } from "../ui/keys.js";
import { restoreTheme, switchTheme } from "../ui/theme.js";
import { figure } from "../ui/words.js";

/** @typedef {{path: string, label?: string, icon?: string}} Link */

/** @param {Link[]} views */
export function drawMasthead(views) {
  const back = { label: "Take back", icon: "undo", key: "0", kind: "quiet", repeats: false, run: takeBack };
  const keys = { label: "Keys", icon: "keys", key: "?", kind: "quiet help", run: showKeys };
  const theme = { label: "Light or dark", icon: "theme", kind: "quiet bare", run: switchTheme };
  bindKeys(
    "Anywhere",
    null,
    bindingsOf({ ...back, label: "Take back the last verdict" }, { ...keys, label: "List the keys" }),
  );
  restoreTheme();
  const backButton = button(back);
  onChange(undefined, () => (backButton.disabled = !canTakeBack()));
  fill(
    part("masthead"),
    html(
      "a",
      { class: "brand", href: "#/", "aria-label": "cratemill" },
      html("img", { src: "icon.svg", alt: "" }),
      html("span", {}, "cratemill"),
    ),
    live(html("nav", { "aria-label": "Views" }), undefined, () => views.map(drawLink)),
    live(html("div", { class: "progress" }), undefined, drawProgress),
    backButton,
    button(theme),
    button(keys),
  );
}

/** @param {Link} view */
function drawLink({ path, label, icon: symbol }) {
  if (!label || !symbol) return null;
  const attributes = { class: "button quiet", href: linkTo(path), title: label, "aria-label": label };
  return html("a", attributes, icon(symbol), html("span", {}, label));
}

function drawProgress() {
  if (!state.counts) return [];
  const meter = html("div", { class: "meter", "aria-hidden": "true" });
  const counts = /** @type {const} */ (["accepted", "rejected", "pending"]).map((status) => {
    const count = state.counts[status];
    meter.appendChild(html("i", { class: status })).style.flexGrow = String(count);
    return html(
      "span",
      { class: status, title: `${figure(count)} ${status} in ${state.file}` },
      icon(STATUS_ICONS[status]),
      html("b", {}, figure(count)),
      html("span", {}, status),
    );
  });
  return [...counts, meter];
}
