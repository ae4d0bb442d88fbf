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
	// stir is the fewest changes that a climb tries, so that another in the same room offers other candidates.
	stir = 8
	// leanStates, times the depth and the square of the crates, is about what the search of a good level stores.
	leanStates = 10
)

// climber improves a draft by hill climbing: it changes a wall or a goal, searches backward again, and keeps the
// change unless it made things worse. It knows the rules only as options to hand to the solver.
type climber struct {
	*Generator
	random *rand.Rand
	draft  draft
	// states is what the draft's backward search stores.
	states int
	// aim is the number of changes wanted.
	aim int
	// leastFloor is how far the room may shrink.
	leastFloor int
}

// shortfall is how far a draft's best start is from what is wanted. The fields count in their order.
type shortfall struct{ idleCrates, openings, changes, par int }

func (s shortfall) compare(other shortfall) int {
	return cmp.Or(s.idleCrates-other.idleCrates, s.openings-other.openings, s.changes-other.changes, s.par-other.par)
}

// survey is what a backward search found in a draft.
type survey struct {
	solved *level.Board
	// starts has at least one, and the best first.
	starts []solver.Start
	states int
}

// climb changes the draft until it meets its aim, or the tier's patience runs out.
func (c *climber) climb(ctx context.Context) (best shortfall, err error) {
	if best, c.states, err = c.assess(ctx, c.draft); err != nil {
		return best, err
	}
	for step, stalled := 0, 0; stalled < c.plan.patience && (best != shortfall{} || step < stir); step++ {
		stalled++
		if c.outOfBudget() {
			c.leastFloor = min(c.leastFloor, c.draft.area()-1)
		}
		changed, ok := c.site.change(c.draft, c.leastFloor, c.random)
		if !ok {
			continue
		}
		now, states, err := c.assess(ctx, changed)
		if err != nil {
			return best, err
		}
		switch order := now.compare(best); {
		case order < 0:
			c.draft, c.states, best, stalled = changed, states, now, 0
		case order == 0 && c.staysLean(changed, states, c.aim-best.changes):
			c.draft, c.states = changed, states
		}
	}
	return best, nil
}

// outOfBudget reports whether the draft is too large to search through.
func (c *climber) outOfBudget() bool { return c.states >= backwardBudget }

// staysLean reports whether a change that leaves the depth as it is also keeps the search small. Left to drift, a room
// opens up until every search is slow, and no deeper for it.
func (c *climber) staysLean(changed draft, states, depth int) bool {
	if states >= backwardBudget && changed.area() > c.draft.area() {
		return false
	}
	return states <= max(c.states, leanStates*depth*c.site.crates*c.site.crates)
}

// assess returns how far a draft falls short, and how many positions it took to find that out.
func (c *climber) assess(ctx context.Context, d draft) (short shortfall, states int, err error) {
	found, err := c.survey(ctx, d, 1)
	if err != nil {
		return short, 0, err
	}
	start := found.starts[0]
	short = shortfall{idleCrates: start.IdleCrates, openings: max(2-start.Openings, 0), changes: max(c.aim-start.Changes, 0)}
	if c.site.leastPar == 0 && c.settings.MaxPar == 0 || short.idleCrates > 0 {
		return short, found.states, nil
	}
	result, err := solver.Solve(ctx, found.solved.At(start.Position), c.climbOptions())
	short.par = max(c.settings.parMiss(result.Par), c.site.leastPar-result.Par)
	return short, found.states, err
}

func (c *climber) survey(ctx context.Context, d draft, starts int) (found survey, err error) {
	if found.solved, err = d.solved(); err == nil {
		found.starts, found.states, err = solver.DeepStarts(ctx, found.solved, c.climbOptions(), c.aim+overshoot, starts)
	}
	return found, err
}

func (c *climber) climbOptions() solver.Options {
	return solver.Options{Rules: c.settings.Rules, Budget: backwardBudget}
}
