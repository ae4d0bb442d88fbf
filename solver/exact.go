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
	if b == nil || !opts.Rules.Traits(b).BuiltIn || !b.Classic() || !opts.Rules.Traits(b).CratesNeeded {
		return Textbook(ctx, b, opts)
	}
	if err := opts.check(); err != nil {
		return Result{}, err
	}
	proof, err := engine.Solve(ctx, b, opts.Rules, opts.budget())
	status, err := statusOf(proof.Solved, err)
	if err != nil {
		return Result{}, err
	}
	return Result{Status: status, Par: opts.Rules.Metric.Count(proof.Solution), Solution: proof.Solution, States: proof.Positions}, nil
}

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
