// Runs in the page. Searches each conformance case with the page's own step, and gives the differences, one a line.
(async () => {
  const { isWon, NOWHERE, PULLS, readBoard, step, WALKS } = await import("/js/play/rules.js");
  const { Game } = await import("/js/play/game.js");
  const keyIn = (board, { player, crates, altered }) =>
    JSON.stringify([
      player,
      crates.flatMap((cell, i) => (cell === NOWHERE ? [] : cell + board.colors[i])).sort(),
      [...altered].map(([cell, { kind }]) => cell + kind).sort(),
    ]);

  function layersOf(board, rules) {
    const keyOf = (position) => keyIn(board, position);
    const seen = new Set([keyOf(board.start)]);
    const isNew = (position) => !seen.has(keyOf(position)) && seen.add(keyOf(position));
    const layers = [];
    for (let layer = [board.start]; layer.length > 0;) {
      layers.push(layer.length);
      if (layer.some((position) => isWon(board, position))) break;
      layer = layer
        .flatMap((from) => [...WALKS, ...PULLS].flatMap((move) => step(board, rules, from, move)?.to ?? []))
        .filter(isNew);
    }
    return layers;
  }

  const { cases } = window.conformance;
  const faults = cases.flatMap(({ name, rows, legend, rules, par, solution, firstMoves, layers }) => {
    const board = readBoard(rows, legend);
    const game = new Game(board, rules, solution);
    game.seek(game.length);
    const got = {
      layers: layersOf(board, rules),
      solution: game.made,
      par: game.won ? game.score : null,
      firstMoves: firstMoves.map((move) => step(board, rules, board.start, move)?.move),
    };
    const want = { layers, solution, par, firstMoves };
    return JSON.stringify(got) === JSON.stringify(want)
      ? []
      : `${name}: got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`;
  });
  const untried = ["chain", "pull", "slide"].filter((rule) => !cases.some(({ rules }) => rules[rule]));
  return [...faults, ...untried.map((rule) => `no case has the rule ${rule}`)].join("\n");
})();
