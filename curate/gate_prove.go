package curate

import (
	"cmp"
	"context"
	"math"

	"cratemill/level"
	"cratemill/solver"
)

// Options are the terms on which many levels are proven.
type Options struct {
	Rules level.Rules
	// Budget is that of each search. If it is 0, a level is allowed [solver.DefaultBudget] or four times the budget
	// that proved it before, whichever is more, so that a change in the solver doesn't void a proof.
	Budget int
	// Workers is how many levels to work on at once, or 0 for all cores. It has no effect on the outcome.
	Workers int
	// Progress, if set, is called after each level.
	Progress func(done, total int)
}

const budgetMargin = 4

func (o Options) report(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// proof is what a search found, and the budget that it had.
type proof struct {
	solver.Analysis
	budget int
}

type search func(context.Context, *level.Board, solver.Options) (solver.Analysis, error)

func solveOnly(ctx context.Context, b *level.Board, opts solver.Options) (solver.Analysis, error) {
	result, err := solver.Solve(ctx, b, opts)
	return solver.Analysis{Result: result}, err
}

// prove searches a board that the recorded budget, if any, has proven before. It tries that budget before a larger
// one, so that proving a level again and again records the same figures.
func (o Options) prove(ctx context.Context, with search, b *level.Board, recorded int) (proof, error) {
	recorded = min(max(recorded, 0), math.MaxInt/budgetMargin)
	opts := solver.Options{Rules: o.Rules, Budget: cmp.Or(o.Budget, recorded, solver.DefaultBudget)}
	if b == nil {
		return proof{solver.Analysis{Result: solver.Result{Status: solver.Invalid}}, opts.Budget}, nil
	}
	analysis, err := with(ctx, b, opts)
	if err == nil && analysis.Status == solver.OverBudget && o.Budget == 0 && recorded > 0 {
		opts.Budget = max(budgetMargin*recorded, solver.DefaultBudget)
		analysis, err = with(ctx, b, opts)
	}
	return proof{analysis, opts.Budget}, err
}
