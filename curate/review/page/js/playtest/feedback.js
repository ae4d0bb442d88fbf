/** @import { LevelRecord } from "./record.js" */
import { button, setPressed } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { counted } from "../ui/words.js";

const MAX_COMMENT = 2000;

/**
 * Stars and a comment, both kept as they are given.
 * @param {LevelRecord} record
 */
export function feedbackForm(record) {
  const stars = [1, 2, 3, 4, 5].map((n) =>
    button({ label: counted(n, "star"), icon: "star", kind: "quiet bare", run: () => rate(n) }),
  );
  const light = () => stars.forEach((star, i) => setPressed(star, i < (record.kept.rating ?? 0)));
  const rate = (/** @type {number} */ n) => {
    record.remark({ rating: n === record.kept.rating ? undefined : n });
    light();
  };
  const comment = html("textarea", {
    rows: 2,
    maxlength: MAX_COMMENT,
    dir: "auto",
    "aria-label": "Comment",
    placeholder: "A comment for the designer, if you like",
  });
  comment.value = record.kept.comment ?? "";
  comment.oninput = () => record.remark({ comment: comment.value.trim() || undefined });
  light();
  return html(
    "div",
    { class: "feedback" },
    html(
      "div",
      { class: "stars", role: "group", "aria-label": "Rating" },
      html("span", {}, "Did you like it?"),
      ...stars,
    ),
    comment,
  );
}
