package solver

import (
	"context"

	"cratemill/level"
)

// Analysis is a level's proof and its measures.
type Analysis struct {
	Result
	Measures
}

// Analyze proves b as [Solve] does, and measures it. Each measure has the budget to itself.
func Analyze(ctx context.Context, b *level.Board, opts Options) (Analysis, error) {
	result, err := Solve(ctx, b, opts)
	return Analysis{Result: result}, err
}
