// A game's own solver, counting moves, and its test against the conformance file. Run it with `node --test`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

function solve(rows, { chain = 1, pull = false, slide = false }) {
  const width = Math.max(...rows.map((row) => row.length));
  const tiles = [...rows.map((row) => row.padEnd(width)).join("")];
  const find = (kinds) => tiles.flatMap((tile, cell) => (kinds.includes(tile) ? [cell] : []));
  const ways = [[-1, "l", "W"], [-width, "u", "N"], [1, "r", "E"], [width, "d", "S"]];
  const goals = find(".*+").join();

  function* steps({ player, crates }) {
    const free = (cell) => tiles[cell] !== "#" && !crates.includes(cell);
    const moved = (from, to) => crates.map((cell) => (cell === from ? to : cell)).sort((a, b) => a - b);
    for (const [way, letter, pullLetter] of ways) {
      const next = player + way;
      if (free(next)) {
        yield [letter, next, crates];
        if (pull && crates.includes(player - way)) yield [pullLetter, next, moved(player - way, player)];
        continue;
      }
      let end = next;
      for (let row = 0; row < chain && crates.includes(end); row++) end += way;
      if (!free(end)) continue;
      while (slide && free(end + way)) end += way;
      yield [letter.toUpperCase(), next, moved(next, end)];
    }
  }

  const start = { player: find("@+")[0], crates: find("$*"), path: "" };
  const seen = new Set([`${start.player} ${start.crates}`]);
  const layers = [];
  for (let layer = [start]; layer.length > 0; ) {
    layers.push(layer.length);
    const won = layer.find(({ crates }) => crates.join() === goals);
    if (won) return { path: won.path, layers };
    const next = [];
    for (const from of layer) {
      for (const [letter, player, crates] of steps(from)) {
        const key = `${player} ${crates}`;
        if (seen.has(key)) continue;
        seen.add(key);
        next.push({ player, crates, path: from.path + letter });
      }
    }
    layer = next;
  }
  return { path: null, layers };
}

const { cases } = JSON.parse(readFileSync(new URL("conformance.json", import.meta.url), "utf8"));
for (const want of cases.filter(({ rules }) => rules.metric === "moves")) {
  test(want.name, () => {
    const { path, layers } = solve(want.rows, want.rules);
    assert.equal(path?.length ?? null, want.par);
    assert.deepEqual(layers, want.layers);
    if (path) assert.ok(want.firstMoves.includes(path[0]));
  });
}
