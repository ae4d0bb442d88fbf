// Downloading the game in any format of the export command.

/** @import { Format, Place } from "./order.js" */
import { order, places, usesPending } from "./order.js";
import { openSheet } from "./sheet.js";
import { call } from "../app/api.js";
import { warning } from "../app/facts.js";
import { MessageLine } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { capitalized, counted, sentence } from "../ui/words.js";

/** An animation shows one level. */
const FOR_ONE_LEVEL = "gif";

let title = "";

/** @param {Place | undefined} chosen */
export function offerDownloads(chosen) {
  const one = chosen ?? places()[0];
  const titleField = html("input", { type: "text", value: title, placeholder: "Optional" });
  titleField.oninput = () => (title = titleField.value);
  const withPending = html("input", { type: "checkbox", checked: usesPending() });
  const hasPending = places().some(({ level }) => level?.status === "pending");
  const message = new MessageLine();
  const warnings = html("div", { class: "remarks" });

  /** @param {Format} format */
  const download = ({ name: format }) => {
    message.say("plain", "Proving every par…");
    fill(warnings);
    exporting.run(async (signal) => {
      const wanted = { format, title, pending: withPending.checked, id: format === FOR_ONE_LEVEL ? one.id : "" };
      const file = await call("POST", "export", wanted, signal);
      fill(warnings, ...file.warnings.map((/** @type {string} */ text) => warning(sentence(text))));
      if (file.count === 0) return message.say("bad", "No level could be exported.");
      saveFile(file);
      message.say("good", `Look for ${file.name} among your downloads. It has ${counted(file.count, "level")}.`);
    });
  };
  const formats = order().formats.map((format) => {
    const purpose = format.name === FOR_ONE_LEVEL ? `The solution of level ${one.number}` : capitalized(format.for);
    const attributes = { type: "button", class: "button", "aria-label": `Download ${format.name}` };
    const element = html("button", attributes, html("b", {}, format.name), html("span", {}, purpose));
    element.onclick = () => download(format);
    return element;
  });
  const { signal } = openSheet(
    "Export the game",
    html("label", { class: "field" }, html("span", {}, "Its title"), titleField),
    hasPending && html("label", { class: "option" }, withPending, "Include its pending levels"),
    html("div", { class: "formats" }, ...formats),
    message.element,
    warnings,
  );
  const exporting = new Latest(signal, (text) => message.say("bad", text));
  keepInView(message.element);
}

/**
 * On a phone, the answer to a press would lie below the screen.
 * @param {Element} element
 */
function keepInView(element) {
  new MutationObserver(() => element.scrollIntoView({ block: "nearest" })).observe(element, { childList: true });
}

/** @param {{name: string, data: string}} file whose data is in base 64 */
function saveFile({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
