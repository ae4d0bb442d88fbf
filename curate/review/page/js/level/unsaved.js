import { unsavedTexts } from "./notes.js";
import { editedDrafts, isAnyEditedHere } from "../editor/draft.js";
import { levelLink, linkTo } from "../queue/filter.js";

/** The boards, titles and notes that aren't in the file. A new level has an empty id. */
export function unsavedWork() {
  return [
    ...editedDrafts().map((id) => ({ id, what: "board", href: id ? levelLink(id, "edit") : linkTo("new") })),
    ...unsavedTexts().map(({ id, name }) => ({ id, what: name, href: levelLink(id) })),
  ];
}

/** Boards that other tabs left unsaved are no reason to keep this one open. */
export function hasUnsavedWork() {
  return isAnyEditedHere() || unsavedTexts().length > 0;
}
