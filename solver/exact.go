package solver

import (
	"context"
	"errors"

	"cratemill/level"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/engine"
)

// solveExactly proves the par of b with the fastest search that its rules allow.
func solveExactly(ctx context.Context, b *level.Board, opts Options) (Result, error) {
	proof, err := engine.Solve(ctx, b, opts.Rules, opts.budget())
	if errors.Is(err, engine.ErrTooLarge) {
		return Textbook(ctx, b, opts)
	}
	status, err := statusOf(proof.Solved, err)
	if err != nil {
		return Result{}, err
	}
	par := opts.Rules.Metric.Count(proof.Solution)
	return Result{
		Status: status, Par: par, Solution: proof.Solution, States: proof.Positions, AtLeast: proof.AtLeast,
	}, nil
}

// plays reports whether b is a level under the rules.
func (o Options) plays(b *level.Board) bool { return b != nil && o.Rules.CheckBoard(b) == nil }

// statusOf names the outcome of a search by the engine, for which a spent budget is an error.
func statusOf(solved bool, err error) (Status, error) {
	switch {
	case errors.Is(err, budget.ErrSpent):
		return OverBudget, nil
	case err != nil:
		return "", err
	case solved:
		return Solved, nil
	}
	return Unsolvable, nil
}
