package solver

import (
	"context"
	"errors"

	"cratemill/game"
	"cratemill/level"
	"cratemill/solver/internal/engine"
	"cratemill/solver/internal/plain"
)

// GameStates counts the positions that a game's own breadth-first search stores to solve p, with nothing pruned: all
// those within par moves of the start, whatever the metric. The status is [OverBudget] if there are more than the
// budget.
func GameStates(ctx context.Context, p game.Puzzle, opts Options) (states int, status Status, err error) {
	b, opts, err := opts.resolve(p)
	switch {
	case errors.Is(err, errInvalid):
		return 0, Invalid, nil
	case err != nil:
		return 0, Invalid, err
	case b == nil:
		result, err := Textbook(ctx, p, opts)
		return result.States, result.Status, err
	}
	states, won, err := engine.CountToWin(ctx, b, opts.Rules, opts.budget())
	if errors.Is(err, engine.ErrTooLarge) {
		return countPlainly(ctx, textbookSearch(b, opts))
	}
	status, err = statusOf(won, err)
	return states, status, err
}

// Reachable counts every position that any play can reach, won and lost ones included. That is the most that a game's
// own search can ever store. If the budget runs out, complete is false and there are more.
func Reachable(ctx context.Context, b *level.Board, opts Options) (positions int, complete bool, err error) {
	if err := opts.check(); err != nil || !opts.plays(b) {
		return 0, false, err
	}
	positions, err = engine.CountAll(ctx, b, opts.Rules, opts.budget())
	if errors.Is(err, engine.ErrTooLarge) {
		search := textbookSearch(b, opts)
		search.IsGoal = func(level.Position) bool { return false }
		positions, status, err := countPlainly(ctx, search)
		return positions, status == Unsolvable, err
	}
	status, err := statusOf(true, err)
	return positions, status == Solved, err
}

func countPlainly(ctx context.Context, search plain.Search[level.Position]) (int, Status, error) {
	tree, err := search.Run(ctx)
	return len(tree.Nodes), statusOfTree(tree), err
}
