package solver

import (
	"context"

	"cratemill/level"
)

// Solve finds the par of b and a solution. A nil board is [Invalid]. It fails only on bad options, or when ctx ends.
func Solve(ctx context.Context, b *level.Board, opts Options) (Result, error) {
	return Textbook(ctx, b, opts)
}
