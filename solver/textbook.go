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

// plainBudget returns how many positions the plain search may store, when each lists some crates or broken cells. So
// that a budget bounds memory on any board, a position counts once more for each lot that is as large as the rest of it.
func plainBudget(opts Options, listed int) int {
	const lot = 64
	return max(opts.budget()/(1+listed/lot), 1)
}

func fragileCells(g *level.Grid) int {
	if !g.Has(level.GroundFragile) {
		return 0
	}
	return len(slices.DeleteFunc(slices.Concat(g.Squares()...), func(s level.Square) bool { return s.Ground != level.GroundFragile }))
}

// textbookSearch is the breadth-first search for the least moves.
func textbookSearch(b *level.Board, opts Options) plain.Search {
	return plain.Search{
		Start:  b.Start(),
		Steps:  func(steps []level.Step, from level.Position) []level.Step { return opts.Rules.Steps(steps, b, from) },
		IsGoal: b.Won,
		Budget: plainBudget(opts, len(b.Start().Crates())+fragileCells(&b.Grid)),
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
