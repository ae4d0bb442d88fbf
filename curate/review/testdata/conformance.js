// Runs in the page. Searches each case with the page's own step, and gives the differences, one a line.
(async () => {
  const { NOWHERE, PULLS, WALKS } = await import("/js/play/cells.js");
  const { Playthrough } = await import("/js/play/playthrough.js");
  const { DeadlockCheck } = await import("/js/sokoban/deadlocks.js");
  const { SokobanPuzzle } = await import("/js/sokoban/puzzle.js");
  const { isWon, readBoard, step } = await import("/js/sokoban/rules.js");
  const MOST_POSITIONS = 1500;

  // Gives the size of each layer up to the first win, and goes on a little, to know more positions that can be won.
  function search(board, rules) {
    const keyOf = ({ player, crates, altered }) =>
      [
        player,
        crates.flatMap((cell, i) => (cell === NOWHERE ? [] : cell + board.colors[i])).sort(),
        [...altered].map(([cell, { kind }]) => cell + kind).sort(),
      ].join(" ");
    let layer = [{ position: board.start, parents: [] }];
    const nodes = new Map([[keyOf(board.start), layer[0]]]);
    const layers = [];
    const wins = [];
    while (layer.length > 0 && (wins.length === 0 || nodes.size < MOST_POSITIONS)) {
      if (wins.length === 0) layers.push(layer.length);
      wins.push(...layer.filter(({ position }) => isWon(board, position)));
      const next = [];
      for (const parent of layer) {
        for (const position of [...WALKS, ...PULLS].flatMap((m) => step(board, rules, parent.position, m)?.to ?? [])) {
          const key = keyOf(position);
          if (!nodes.has(key)) next.push(nodes.set(key, { position, parents: [] }).get(key));
          nodes.get(key).parents.push(parent);
        }
      }
      layer = next;
    }
    const winnable = new Set(wins);
    for (const { parents } of winnable) parents.forEach((parent) => winnable.add(parent));
    return { layers, winnable, nodes: [...nodes.values()] };
  }

  const warnings = new Set();
  const faults = window.cases.flatMap(({ name, rows, legend, rules, par, solution, firstMoves, layers }) => {
    const board = readBoard(rows, legend);
    const play = new Playthrough(new SokobanPuzzle({ rows, legend }, rules), solution);
    play.seek(play.length);
    const found = search(board, rules);
    const check = new DeadlockCheck(board, rules);
    const flagged = found.nodes.slice(0, MOST_POSITIONS).filter(({ position }) => {
      const stuck = check.stuck(position);
      return stuck && warnings.add(stuck[0]?.reason ?? "fallen");
    });
    const got = {
      layers: found.layers,
      solution: play.made,
      par: play.won ? play.score : null,
      firstMoves: firstMoves.map((move) => step(board, rules, board.start, move)?.move),
      falseWarnings: flagged.filter((node) => found.winnable.has(node)).length,
    };
    const want = { layers, solution, par, firstMoves, falseWarnings: 0 };
    return JSON.stringify(got) === JSON.stringify(want)
      ? []
      : `${name}: got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`;
  });
  const unseen = ["corner", "dead-cell", "frozen", "fallen"].filter((reason) => !warnings.has(reason));
  return [...faults, ...unseen.map((reason) => `no position got the warning ${reason}`)].join("\n");
})();
