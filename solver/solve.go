package solver

import (
	"context"

	"cratemill/level"
)

// Solve finds the par of b and a solution. A nil board is [Invalid]. It fails only on bad options, when ctx ends, or
// when the budget is more than the machine's memory can hold and the search does use it.
//
// Large searches that run at the same time wait for each other as need be, to stay within that memory.
func Solve(ctx context.Context, b *level.Board, opts Options) (Result, error) {
	return solveExactly(ctx, b, opts)
}
