package sokoban

import (
	"cmp"
	"context"

	"cratemill/generator/internal/sokoban/room"
	"cratemill/level"
	"cratemill/solver"
)

// classic reports whether the slot builds with no special tiles.
func (a *attempt) classic() bool { return len(a.rooms.Tiles) == 0 }

// unprovable reports whether the room may be too large for a par. Its tiles are then only known to be used.
func (a *attempt) unprovable() bool { return a.beam > 0 && a.settings.Bounds }

// idleKinds measures how far a level is from being about its special tiles, given a shortest play on it. Each kind
// must be put to its own use, and ice more than once. Without it, the level must have another par. Outside lessons it
// must take other pushes too, so that a tile which only makes for a longer walk doesn't count.
func (a *attempt) idleKinds(ctx context.Context, b *level.Board, play level.Play) (idle int, err error) {
	// With one or two kinds, each must shape the level. With more, less is asked of each.
	rules, leads := a.settings.Rules, len(a.rooms.Tiles) <= 2
	for _, kind := range a.rooms.Tiles {
		wanted := 1
		if kind.Slippery() && leads {
			wanted = a.rooms.Crates
		}
		if uses := kind.Uses(rules, b, play); uses < wanted {
			idle += 1 + wanted - uses
			continue
		}
		if a.unprovable() {
			continue
		}
		plainer, lenient, err := kind.Without(b, rules)
		if err != nil {
			return 0, err
		}
		other, err := solver.Solve(ctx, plainer, solver.Options{Rules: lenient, Budget: a.settings.Budget})
		a.job.Searched += other.States
		if err != nil {
			return 0, err
		}
		same := func(metric level.Metric) bool { return metric.Count(other.Solution) == metric.Count(play.Moves) }
		onlyDetour := a.polished && leads && !kind.Swallows && same(level.Pushes)
		if other.Status == solver.OverBudget || same(rules.Metric) || onlyDetour {
			idle++
		}
	}
	return idle, nil
}

// withoutIdleTiles takes away single tiles for as long as that leaves the par as it is, and then checks that each
// kind still matters.
func (a *attempt) withoutIdleTiles(ctx context.Context, b *level.Board) (*level.Board, flaw, error) {
	if a.classic() || a.unprovable() {
		return b, flawless, nil
	}
	opts := a.options()
	play, err := a.solve(ctx, b, opts)
	if play.Moves == "" {
		return nil, unsolvable, err
	}
	keepsPar := func(plainer *level.Board) bool {
		if !a.given.KeptIn(plainer) {
			return false
		}
		other, failure := a.solve(ctx, plainer, opts)
		same := opts.Rules.Metric.Count(other.Moves) == opts.Rules.Metric.Count(play.Moves)
		err = cmp.Or(err, failure)
		if same {
			play = other
		}
		return same
	}
	// One tile may be idle only once another has gone.
	for last := (*level.Board)(nil); b != last && err == nil; {
		last, b = b, room.Plainer(b, opts.Rules, keepsPar)
	}
	if err != nil {
		return nil, overBudget, err
	}
	if a.easierThan != nil {
		return b, flawless, nil // a lead-up teaches a motif, with whichever tiles play a part in that
	}
	if idle, err := a.idleKinds(ctx, b, play); idle > 0 || err != nil {
		return nil, idleTile, err
	}
	return b, flawless, nil
}
