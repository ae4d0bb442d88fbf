package solver

import (
	"context"

	"cratemill/level"
	"cratemill/solver/internal/engine"
)

type (
	// StartQuery says which starts [DeepStarts] is to look for.
	StartQuery = engine.Query
	// Layout is a possible start, as a [StartQuery] sees it.
	Layout = engine.Layout
	// Start is a position from which a board's goals can be reached.
	Start = engine.Start
)

// DeepStarts is the generator's search. It goes backward from every position that wins b, wherever b itself starts,
// as deep as the query says or as far as the budget goes. A start has all of b's crates, and b's floor.
//
// It returns the starts that have no idle crate, the least miss and more than one opening, deepest first. If there is
// none it returns the start that comes nearest, unless a goal is out of reach. It also returns how many positions it
// stored.
func DeepStarts(ctx context.Context, b *level.Board, opts Options, q StartQuery) ([]Start, int, error) {
	if err := opts.check(); err != nil || !opts.plays(b) {
		return nil, 0, err
	}
	return engine.Starts(ctx, b, opts.Rules, opts.budget(), q)
}
