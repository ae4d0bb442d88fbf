// What can be done to one level of the order.

/** @import { Place } from "./order.js" */
import { change } from "./edits.js";
import { order, placeOf } from "./order.js";
import { toast } from "../ui/notices.js";

/**
 * Moves a level one place earlier or later. From the edge of a world, it passes into the next.
 * @param {Place} place
 * @param {-1 | 1} by
 */
export function step({ id, number }, by) {
  return change(`move level ${number}`, () => {
    const at = placeOf(id);
    if (!at) return null;
    const index = at.index + by;
    if (index < 0) return moveTo(id, at.world - 1, Infinity);
    if (index === order().worlds[at.world - 1].places.length) return moveTo(id, at.world + 1, 0);
    return moveTo(id, at.world, index);
  });
}

/**
 * Moves a level to the same place in the world before or after.
 * @param {Place} place
 * @param {-1 | 1} by
 */
export function hop({ id, number }, by) {
  return change(`move level ${number}`, () => {
    const at = placeOf(id);
    return at ? moveTo(id, at.world + by, at.index) : null;
  });
}

/**
 * @param {string} id
 * @param {number} world
 * @param {number} index among the world's other levels
 */
function moveTo(id, world, index) {
  const others = order().worlds[world - 1]?.places.filter((each) => each.id !== id);
  return others ? { do: "move", id, world, before: others[index]?.id ?? "" } : null;
}

/** @param {Place} place */
export async function remove({ id, number }) {
  if (await change(`remove level ${number}`, { do: "remove", id })) toast(`Level ${number} is out of the game`);
}
