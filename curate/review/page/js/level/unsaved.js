import { unsavedTexts } from "./notes.js";
import { editedDrafts } from "../editor/draft.js";
import { levelLink, linkTo } from "../queue/filter.js";

/** The boards, titles and notes that only this tab has. A new level has an empty id. */
export function unsavedWork() {
  return [
    ...editedDrafts().map((id) => ({ id, what: "board", href: id ? levelLink(id, "edit") : linkTo("new") })),
    ...unsavedTexts().map(({ id, name }) => ({ id, what: name, href: levelLink(id) })),
  ];
}
