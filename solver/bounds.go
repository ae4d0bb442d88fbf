package solver

import (
	"context"

	"cratemill/level"
)

// searchFurther takes over where the exact search gave up.
func searchFurther(_ context.Context, b *level.Board, opts Options, exact Result) (Result, error) {
	gaveUp := Result{Status: OverBudget, States: exact.States}
	if !opts.Bounds {
		return gaveUp, nil
	}
	solution, ok := replayToWin(b, opts.Rules, opts.Known)
	if !ok {
		return gaveUp, nil
	}
	return bounded(opts.Rules.Metric, solution, max(exact.AtLeast, 1), exact.States), nil
}

// bounded is the result of a solution and a lower bound. Where they meet, that is a par.
func bounded(metric level.Metric, solution string, atLeast, states int) Result {
	best := metric.Count(solution)
	if best == atLeast || best == 0 {
		return Result{Status: Solved, Par: best, Solution: solution, States: states}
	}
	return Result{Status: Solvable, Solution: solution, States: states, Best: best, AtLeast: atLeast}
}
