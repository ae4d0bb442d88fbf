package solver

import (
	"context"
	"slices"

	"cratemill/level"
	"cratemill/solver/internal/plain"
)

// Textbook finds what [Solve] finds, by the plain breadth-first search that games ship: one step at a time, with
// nothing pruned. It is the oracle of the tests and the baseline of the benchmarks.
func Textbook(ctx context.Context, b *level.Board, opts Options) (Result, error) {
	if err := opts.check(); err != nil {
		return Result{}, err
	}
	if !opts.plays(b) {
		return Result{Status: Invalid}, nil
	}
	search := textbookSearch(b, opts)
	search.FewestPushes = opts.Rules.Metric == level.Pushes
	tree, err := search.Run(ctx)
	if err != nil {
		return Result{}, err
	}
	result := Result{Status: statusOfTree(tree), States: tree.Stored}
	if result.Status == Solved {
		result.Solution = tree.Path(tree.Goal)
		result.Par = opts.Rules.Metric.Count(result.Solution)
	}
	return result, nil
}

// cratesPerPosition is how many crates or fragile cells take as much memory as the rest of a stored position. The plain
// search charges the budget one more position for each such lot, so that a budget bounds memory on any board.
const cratesPerPosition = 64

// textbookSearch is the breadth-first search for the least moves.
func textbookSearch(b *level.Board, opts Options) plain.Search {
	changing := len(b.Start().Crates())
	if b.Has(level.GroundFragile) {
		for _, s := range slices.Concat(b.Squares()...) {
			if s.Ground == level.GroundFragile {
				changing++
			}
		}
	}
	charge := 1 + changing/cratesPerPosition
	return plain.Search{
		Start:  b.Start(),
		Steps:  func(steps []level.Step, from level.Position) []level.Step { return opts.Rules.Steps(steps, b, from) },
		IsGoal: b.Won,
		Budget: max(opts.budget()/charge, 1),
	}
}

func statusOfTree(tree *plain.Tree) Status {
	switch {
	case tree.OverBudget:
		return OverBudget
	case tree.Goal == plain.None:
		return Unsolvable
	}
	return Solved
}
