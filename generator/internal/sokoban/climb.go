package sokoban

import (
	"cmp"
	"context"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/level"
	"cratemill/solver"
)

const (
	// backwardBudget holds one backward search. Where it runs out, the changes that get deepest within it are those
	// that cut the branching, so the climb itself steers toward rooms that can be searched.
	backwardBudget = 20_000
	// largeBudget is for journeys and sketches, whose rooms can't be kept small.
	largeBudget = 160_000
	// briefStall is the least patience of a climb.
	briefStall = 10
	// overshoot lets a start be deeper than the aim, since the deepest layer often has none that offers a choice.
	overshoot = 1
	// A room is climbed in up to roundsPerRoom times, and after each climb up to startsPerRound candidates are
	// finished.
	roundsPerRoom, startsPerRound = 5, 2
	// keptFloorPct is how much of its floor a room keeps, at the least.
	keptFloorPct = 92
	// A climb that stalls more than nearlyDeepEnough changes short of its aim isn't worth finishing.
	nearlyDeepEnough = 2
	// leastKept is how many changes a second climb in a room keeps before it may stop, so that it has other candidates.
	leastKept = 2
	// startsToChoose is how many of the deepest starts are looked at, where the deepest may not do.
	startsToChoose = 16
)

// climb improves a draft: it changes a wall or a goal, searches backward again, and keeps the change unless it made
// things worse. It knows the rules only as options to hand to the solver.
type climb struct {
	*attempt
	at assessment
	// leastFloor is how far the room may shrink.
	leastFloor int
	// tried has the drafts that were searched at this aim.
	tried map[string]bool
}

// assessment is a draft, and what a backward search found in it.
type assessment struct {
	draft  room.Draft
	solved *level.Board
	start  solver.Start
	short  shortfall
	states int
}

// shortfall is how far a start is from what is wanted. The fields count in their order. covering counts the pieces that
// hide a goal or a tile which should be seen, and miss is that of the brief's wish.
type shortfall struct{ idleCrates, idleTiles, covering, miss, openings, changes, par, pushes int }

func (s shortfall) compare(o shortfall) int {
	return cmp.Or(s.idleCrates-o.idleCrates, s.idleTiles-o.idleTiles, s.covering-o.covering, s.miss-o.miss,
		s.openings-o.openings, s.changes-o.changes, s.par-o.par, s.pushes-o.pushes)
}

// stalled reports whether a climb ended short of something that matters. More pushes are only nice to have.
func (s shortfall) stalled() bool { return s != shortfall{pushes: s.pushes} }

// refine climbs in a room, and again for as long as it meets the aim and yet gives no flawless level.
func (a *attempt) refine(ctx context.Context, d room.Draft) error {
	c := climb{attempt: a, at: assessment{draft: d}, leastFloor: min(d.Area(), a.rooms.Floor) * keptFloorPct / 100}
	for round := 0; round < roundsPerRoom && !a.over(); round++ {
		a.changes = max(a.changes, a.rooms.Crates) // every crate has to move
		if a.rooms.Crates == 1 {
			a.changes = 1 // a lone crate is pushed in a single run
		}
		if err := c.ascend(ctx, min(round, 1)*leastKept); err != nil {
			return err
		}
		switch short := c.at.short; {
		case short.idleCrates > 0 && c.outOfBudget():
			a.drop(tooVast) // the search ended before it came to move every crate
			return nil
		case short.idleCrates > 0:
			a.drop(idleCrate)
			return nil
		case short.idleTiles > 0:
			a.drop(idleTile)
			return nil
		case short.miss >= sketchMiss:
			a.drop(unlikeSketch)
			return nil
		case short.miss > 0 && a.beam == 0 && a.settings.Sketch == nil:
			a.drop(noStartInStyle)
			return nil
		case short.changes > nearlyDeepEnough && a.beam == 0 && a.leastChanges > 0 && !a.rooms.Loose:
			a.drop(tooShallow)
			return nil
		}
		found, err := c.tryStarts(ctx)
		if err != nil || c.at.short.stalled() || found.nudge >= otherRoom {
			return err
		}
	}
	return nil
}

// ascend changes the draft until it has kept so many changes and meets the aim, or until it stalls.
func (c *climb) ascend(ctx context.Context, toKeep int) (err error) {
	c.at, err = c.assess(ctx, c.at.draft, nil)
	if err != nil {
		return err
	}
	if c.style == slot.Journey && c.given == nil && c.outOfBudget() && !c.rooms.Loose {
		return nil // another room is quicker to find than this one is to narrow
	}
	c.tried = map[string]bool{c.at.draft.Key(): true}
	for stalled := 0; stalled < c.patience() && (c.at.short != shortfall{} || toKeep > 0) && !c.over(); stalled++ {
		if c.outOfBudget() {
			c.leastFloor = min(c.leastFloor, c.at.draft.Area()-1)
		}
		changed, ok := c.change()
		if !ok || c.tried[changed.Key()] {
			continue
		}
		c.tried[changed.Key()] = true
		next, err := c.assess(ctx, changed, &c.at)
		if err != nil {
			return err
		}
		switch order := next.short.compare(c.at.short); {
		case order < 0:
			c.at, toKeep, stalled = next, toKeep-1, -1
		case order == 0 && c.staysLean(next):
			c.at, toKeep = next, toKeep-1
		}
	}
	return nil
}

// patience returns how many changes in a row may fail to help. It is less once the start is good enough, and with a
// beam, whose searches are slow and tell little of depth.
func (c *climb) patience() int {
	if !c.at.short.stalled() && c.at.short.pushes > 0 || c.beam > 0 && c.at.short.miss < sketchMiss {
		return briefStall
	}
	if c.rooms.Family == room.Store && c.style != slot.Journey {
		return 2 * c.stall // few changes leave its one door as it is
	}
	return c.stall
}

// change draws the next change to try. Tiles that are idle are sooner put to use by moving them than the walls.
func (c *climb) change() (room.Draft, bool) {
	if c.at.short.idleTiles > 0 && c.job.Random.IntN(4) > 0 {
		return c.rooms.ChangeTiles(c.at.draft)
	}
	return c.rooms.Change(c.at.draft, c.leastFloor)
}

// outOfBudget reports whether the draft is too large to search through.
func (c *climb) outOfBudget() bool { return c.beam == 0 && c.at.states >= c.budget }

// leanStates is about what the search of a good level of this depth stores.
func (c *climb) leanStates() int {
	return c.lean * max(c.at.start.Changes, 1) * c.rooms.Crates * c.rooms.Crates
}

// staysLean reports whether a change that leaves the depth as it is also keeps the search small. Left to drift, a room
// opens up until every search is slow, and no deeper for it.
func (c *climb) staysLean(next assessment) bool {
	if c.beam > 0 {
		return true
	}
	if next.states >= c.budget && next.draft.Area() > c.at.draft.Area() {
		return false
	}
	return next.states <= max(c.at.states, c.leanStates())
}

// assess searches a draft. Given a rival, it cuts short a search that grows half as large again as the rival's, since
// such a room is seldom deeper, and it solves no start that is already worse.
func (c *climb) assess(ctx context.Context, d room.Draft, rival *assessment) (f assessment, err error) {
	budget, count := c.budget, 1
	if c.beam > 0 {
		budget = solver.DefaultBudget // the beam bounds the search
	} else if rival != nil && rival.short.idleCrates == 0 {
		budget = min(max(rival.states, c.leanStates())*3/2, budget)
	}
	if c.settings.CleanStart || !c.classic() {
		count = startsToChoose
	}
	var starts []solver.Start
	f.draft = d
	f.solved, starts, f.states, err = c.deepStarts(ctx, d, budget, count)
	if err != nil {
		return f, err
	}
	best := c.rank(f.solved, starts)[0]
	f.start, f.short = best.Start, best.short
	if f.short.idleCrates > 0 || rival != nil && f.short.compare(rival.short) > 0 {
		return f, nil
	}
	// Tiles that were in use mostly stay so, and are looked at again near the aim.
	tilesSettled := c.classic() || rival != nil && rival.short.idleTiles == 0 && f.short.changes > 1
	if c.par == (span{}) && tilesSettled {
		return f, nil
	}
	start := f.solved.At(f.start.Position)
	play, err := c.playFrom(ctx, start, f.start.Solution, 4*backwardBudget)
	if err == nil {
		f.short.par = c.par.miss(c.settings.Rules.Metric.Count(play.Moves))
		f.short.idleTiles, err = c.idleKinds(ctx, start, play)
	}
	return f, err
}
