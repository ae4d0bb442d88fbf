// A game with its own rules is painted with the symbols of its legend. A brush is named by its symbol.

/** @import { OwnGame } from "../app/api.js" */
/** @import { Paints } from "../editor/sketch.js" */
import { capitalized, listed } from "../ui/words.js";
import { SpriteView, symbolOf } from "./view.js";

const EMPTY_SIDE = 7;
/** More brushes than have a digit for a key are folded away. */
const DIGITS = "123456789";

/**
 * @param {OwnGame} game
 * @returns {Paints}
 */
export function ownPaints(game) {
  const floor = game.symbols.reduce((barest, each) => (each.objects.length < barest.objects.length ? each : barest));
  const wordsFor = (/** @type {string} */ char) => {
    const objects = symbolOf(game, char)?.objects.filter((name) => !floor.objects.includes(name)) ?? [];
    return listed(objects.length > 0 ? objects : floor.objects);
  };
  const brushes = game.symbols.map(({ char }, i) => ({
    label: capitalized(wordsFor(char)),
    key: DIGITS[i],
    kind: char,
  }));
  return {
    brushes: brushes.slice(0, DIGITS.length),
    special: brushes.slice(DIGITS.length),
    floor: floor.char,
    filler: floor.char,
    emptyRoom: { rows: Array(EMPTY_SIDE).fill(floor.char.repeat(EMPTY_SIDE)) },
    swatch: (char) => {
      const view = new SpriteView(game);
      view.draw({ rows: [char] });
      view.element.setAttribute("aria-hidden", "true");
      return view.element;
    },
    noteOn: (char) => `${capitalized(wordsFor(char))}, written “${char}”`,
    variantsOf: () => [],
    meanings: ({ rows }) => {
      const used = [...new Set(rows.join(""))].filter((char) => symbolOf(game, char));
      return used.map((char) => [char, wordsFor(char)]);
    },
    defines: (char) => Boolean(symbolOf(game, char)),
    tidy: (row) => row,
    has: (char, _, brush) => symbolOf(game, char)?.char === brush,
    paint: ({ grid }, brush, places, effect) => {
      for (const [x, y] of places) grid[y][x] = effect === "paint" ? brush : floor.char;
    },
  };
}
