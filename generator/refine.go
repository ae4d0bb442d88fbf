package generator

import (
	"cmp"
	"context"
	"math/rand/v2"

	"cratemill/level"
	"cratemill/solver"
)

const (
	// backwardBudget holds one backward search. Where it runs out, the changes that get deepest within it are those
	// that cut the branching, so the climb itself steers toward rooms that can be searched.
	backwardBudget = 20_000
	// overshoot lets a start be deeper than the aim, since the deepest layer often has none that offers a choice.
	overshoot = 1
)

// climber improves a draft by hill climbing: it changes a wall or a goal, searches backward again, and keeps the
// change unless it made things worse. It knows the rules only as options to hand to the solver.
type climber struct {
	*Generator
	random *rand.Rand
	draft  draft
	// aim is the number of changes wanted.
	aim int
}

// shortfall is how far a draft's best start is from what is wanted. The fields count in their order.
type shortfall struct{ idleCrates, openings, changes, par int }

func (s shortfall) compare(other shortfall) int {
	return cmp.Or(s.idleCrates-other.idleCrates, s.openings-other.openings, s.changes-other.changes, s.par-other.par)
}

// climb tries at least the first number of changes, and goes on until the draft meets its aim or the second number
// of them in a row have brought it no nearer.
func (c *climber) climb(ctx context.Context, least, patience int) (shortfall, error) {
	best, err := c.assess(ctx, c.draft)
	for step, stalled := 0, 0; err == nil && stalled < patience && (best != shortfall{} || step < least); step++ {
		stalled++
		changed, ok := c.site.change(c.draft, c.random)
		if !ok {
			continue
		}
		var now shortfall
		if now, err = c.assess(ctx, changed); now.compare(best) < 0 {
			stalled = 0
		}
		if now.compare(best) <= 0 {
			c.draft, best = changed, now
		}
	}
	return best, err
}

func (c *climber) assess(ctx context.Context, d draft) (shortfall, error) {
	solved, starts, err := c.starts(ctx, d, 1)
	if err != nil {
		return shortfall{}, err
	}
	start := starts[0]
	short := shortfall{idleCrates: start.IdleCrates, openings: max(2-start.Openings, 0), changes: max(c.aim-start.Changes, 0)}
	if c.settings.MinPar == 0 && c.settings.MaxPar == 0 || short.idleCrates > 0 {
		return short, nil
	}
	result, err := solver.Solve(ctx, solved.At(start.Position), solver.Options{Rules: c.settings.Rules, Budget: backwardBudget})
	short.par = c.settings.parMiss(result.Par)
	return short, err
}

// starts returns the solved board of a draft, and at least one start on it.
func (c *climber) starts(ctx context.Context, d draft, count int) (*level.Board, []solver.Start, error) {
	solved, err := d.solved()
	if err != nil {
		return nil, nil, err
	}
	opts := solver.Options{Rules: c.settings.Rules, Budget: backwardBudget}
	starts, err := solver.DeepStarts(ctx, solved, opts, c.aim+overshoot, count)
	return solved, starts, err
}
