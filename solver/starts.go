package solver

import (
	"context"

	"cratemill/level"
	"cratemill/solver/internal/engine"
)

// Start is a position from which a board's goals can be reached.
type Start struct {
	// Position has the player on any one of the cells that it can walk to.
	Position level.Position
	// Changes and Openings are those of [Measures].
	Changes, Openings int
	// IdleCrates counts the crates that stay put in one of the solutions with the fewest changes.
	IdleCrates int
}

// DeepStarts is the generator's search. It goes backward from every position that wins b, wherever b itself starts,
// for up to the given number of changes, or as far as the budget goes. A start has all of b's crates, and b's floor.
// It returns up to count starts that have no idle crate and more than one opening, deepest first. If there is none it
// returns the start that comes nearest, unless a goal is out of reach. It also returns how many positions it stored.
func DeepStarts(
	ctx context.Context, b *level.Board, opts Options, changes, count int,
) (starts []Start, states int, err error) {
	if err := opts.check(); err != nil || !opts.plays(b) {
		return nil, 0, err
	}
	found, states, err := engine.Starts(ctx, b, opts.Rules, opts.budget(), changes, count)
	starts = make([]Start, len(found))
	for i, s := range found {
		starts[i] = Start{s.Position, s.Runs, s.Openings, s.Idle}
	}
	return starts, states, err
}
