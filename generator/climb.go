package generator

import (
	"cmp"
	"context"
	"slices"

	"cratemill/generator/internal/room"
	"cratemill/level"
	"cratemill/solver"
)

const (
	// backwardBudget holds one backward search. Where it runs out, the changes that get deepest within it are those
	// that cut the branching, so the climb itself steers toward rooms that can be searched.
	backwardBudget = 20_000
	// overshoot lets a start be deeper than the aim, since the deepest layer often has none that offers a choice.
	overshoot = 1
	// A room is climbed in up to roundsARoom times, and after each climb up to startsARound candidates are finished.
	roundsARoom, startsARound = 5, 2
	// leanStates, times the depth and the square of the crates, is about what the search of a good level stores.
	leanStates = 10
	// startsToChoose is how many of the deepest starts are looked at, where the deepest may not do.
	startsToChoose = 24
)

// climb improves a draft: it changes a wall or a goal, searches backward again, and keeps the change unless it made
// things worse. It knows the rules only as options to hand to the solver.
type climb struct {
	*attempt
	at footing
	// leastFloor is how far the room may shrink.
	leastFloor int
	// tried has the drafts that were searched at this aim.
	tried map[string]bool
}

// footing is a draft, and what a backward search found in it.
type footing struct {
	draft  room.Draft
	solved *level.Board
	start  solver.Start
	short  shortfall
	states int
}

// shortfall is how far a start is from what is wanted. The fields count in their order.
type shortfall struct{ idleCrates, idleTiles, onGoals, openings, changes, par int }

func (s shortfall) compare(o shortfall) int {
	return cmp.Or(s.idleCrates-o.idleCrates, s.idleTiles-o.idleTiles, s.onGoals-o.onGoals, s.openings-o.openings,
		s.changes-o.changes, s.par-o.par)
}

// refine climbs in a room, and again for as long as it meets the aim and yet gives no flawless level.
func (a *attempt) refine(ctx context.Context, d room.Draft) error {
	c := climb{attempt: a, at: footing{draft: d}, leastFloor: min(d.Area(), a.rooms.Floor) * 92 / 100}
	for round := 0; round < roundsARoom && !a.over(); round++ {
		a.changes = max(a.changes, a.rooms.Crates) // every crate has to move
		if a.rooms.Crates == 1 {
			a.changes = 1 // and one alone is pushed in a single run
		}
		if err := c.ascend(ctx, round > 0); err != nil {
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
		case short.changes > 2 && a.leastChanges > 0 && !a.rooms.Loose:
			a.drop(tooShallow)
			return nil
		}
		found, err := c.tryStarts(ctx)
		if err != nil || c.at.short != (shortfall{}) || found.nudge >= otherRoom {
			return err
		}
	}
	return nil
}

// ascend changes the draft until it meets the aim, or stalls. To stir is to move on a little even from a draft that
// meets it, so that there are other candidates.
func (c *climb) ascend(ctx context.Context, stir bool) (err error) {
	if c.at, err = c.assess(ctx, c.at.draft, nil); err != nil {
		return err
	}
	c.tried = map[string]bool{c.at.draft.Key(): true}
	moves := 0
	if stir {
		moves = -2
	}
	for stalled := 0; stalled < c.stall && (c.at.short != shortfall{} || moves < 0) && !c.over(); stalled++ {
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
			c.at, stalled = next, -1
			moves++
		case order == 0 && c.staysLean(next):
			c.at = next
			moves++
		}
	}
	return nil
}

// change draws the next change to try. Tiles that are idle are sooner put to use by moving them than the walls.
func (c *climb) change() (room.Draft, bool) {
	if c.at.short.idleTiles > 0 && c.random.IntN(4) > 0 {
		return c.rooms.ChangeTiles(c.at.draft)
	}
	return c.rooms.Change(c.at.draft, c.leastFloor)
}

// outOfBudget reports whether the draft is too large to search through.
func (c *climb) outOfBudget() bool { return c.at.states >= backwardBudget }

// lean is about what the search of a good level of this depth stores.
func (c *climb) lean() int {
	return leanStates * max(c.at.start.Changes, 1) * c.rooms.Crates * c.rooms.Crates
}

// staysLean reports whether a change that leaves the depth as it is also keeps the search small. Left to drift, a room
// opens up until every search is slow, and no deeper for it.
func (c *climb) staysLean(next footing) bool {
	if next.states >= backwardBudget && next.draft.Area() > c.at.draft.Area() {
		return false
	}
	return next.states <= max(c.at.states, c.lean())
}

// assess searches a draft. Given a rival, it stops as soon as the draft can be seen not to beat that.
func (c *climb) assess(ctx context.Context, d room.Draft, rival *footing) (f footing, err error) {
	budget, count := backwardBudget, 1
	if rival != nil && rival.short.idleCrates == 0 {
		budget = min(max(rival.states, c.lean())*3/2, budget)
	}
	if c.settings.CleanStart {
		count = startsToChoose
	}
	var starts []solver.Start
	f.draft = d
	if f.solved, starts, f.states, err = c.deepStarts(ctx, d, budget, count); err != nil {
		return f, err
	}
	best := c.rank(f.solved, starts)[0]
	f.start, f.short = best.Start, best.short
	if f.short.idleCrates > 0 || rival != nil && f.short.compare(rival.short) > 0 {
		return f, nil
	}
	if c.par == (span{}) && c.classic() {
		return f, nil
	}
	start := f.solved.At(f.start.Position)
	play, err := c.solve(ctx, start, solver.Options{Rules: c.settings.Rules, Budget: 4 * backwardBudget})
	if err == nil {
		f.short.par = c.par.miss(c.settings.Rules.Metric.Count(play.Moves))
		f.short.idleTiles, err = c.idleKinds(ctx, start, play)
	}
	return f, err
}

// candidate is a start, with all of its shortfall that can be told without solving it.
type candidate struct {
	solver.Start
	short shortfall
}

// rank orders the starts of a draft, the least short first.
func (a *attempt) rank(solved *level.Board, starts []solver.Start) []candidate {
	ranked := make([]candidate, len(starts))
	for i, start := range starts {
		short := shortfall{idleCrates: start.IdleCrates, openings: max(2-start.Openings, 0), changes: max(a.changes-start.Changes, 0)}
		if a.settings.CleanStart {
			short.onGoals += cratesOnGoals(solved, start.Position)
		}
		ranked[i] = candidate{start, short}
	}
	slices.SortStableFunc(ranked, func(x, y candidate) int { return x.short.compare(y.short) })
	return ranked
}

func cratesOnGoals(b *level.Board, p level.Position) (count int) {
	for _, crate := range p.Crates() {
		if b.Tile(crate).HasGoal() {
			count++
		}
	}
	return count
}

// deepStarts returns at least one start.
func (a *attempt) deepStarts(ctx context.Context, d room.Draft, budget, count int) (solved *level.Board, starts []solver.Start, states int, err error) {
	if solved, err = a.rooms.Solved(d); err == nil {
		starts, states, err = solver.DeepStarts(ctx, solved, solver.Options{Rules: a.settings.Rules, Budget: budget}, a.changes+overshoot, count)
	}
	const setup = 100 // what a search costs besides its positions
	a.searched += states + setup
	return solved, starts, states, err
}

// tryStarts finishes and judges the best starts of the draft, and moves the aim as their flaws suggest.
func (c *climb) tryStarts(ctx context.Context) (found flaw, err error) {
	starts, err := c.bestStarts(ctx)
	for _, start := range starts {
		if found, err = c.tryStart(ctx, c.at.draft, c.at.solved.At(start.Position)); err != nil || found == flawless {
			break
		}
		switch found.nudge {
		case shallower:
			c.changes = min(c.changes, start.Changes) - 1
		case deeper:
			c.changes = max(c.changes, start.Changes+1)
		case otherStyle:
			c.card = c.random.IntN(cards)
		case otherRoom:
		case asDeep:
			continue
		}
		break
	}
	return found, err
}

// bestStarts returns the starts to finish. Of those that are deep enough, the tidiest come first.
func (c *climb) bestStarts(ctx context.Context) ([]candidate, error) {
	if c.par != (span{}) || !c.classic() {
		return []candidate{{c.at.start, c.at.short}}, nil // no other is known to fit
	}
	solved, starts, _, err := c.deepStarts(ctx, c.at.draft, backwardBudget, startsToChoose)
	ranked, enough := c.rank(solved, starts), c.at.short
	if c.wantsOpenStart() && c.leastChanges > 0 {
		enough.changes = max(enough.changes, min(c.changes-c.leastChanges, 1))
	}
	ranked = slices.DeleteFunc(ranked, func(other candidate) bool { return other.short.compare(enough) > 0 })
	slices.SortStableFunc(ranked, func(a, b candidate) int { return c.untidiness(solved, a.Start) - c.untidiness(solved, b.Start) })
	return ranked[:min(len(ranked), startsARound)], err
}

// wantsOpenStart has some slots prefer a start in which no crate is shut off. The deepest starts nearly always have one,
// so without this most hard levels would need the same motifs.
func (c *climb) wantsOpenStart() bool {
	return c.card%3 != 0 && !slices.Contains(c.motifs, solver.OpenWay)
}

// untidiness is low for a start like those that people draw: the crates off the goals, and in line with each other.
func (c *climb) untidiness(b *level.Board, start solver.Start) int {
	crates := start.Position.Crates()
	untidy := 3 * cratesOnGoals(b, start.Position)
	if c.wantsOpenStart() && !c.at.draft.AllInReach(start.Position) {
		untidy += 100
	}
	for i, crate := range crates {
		for _, other := range crates[:i] {
			if dx, dy := crate.X-other.X, crate.Y-other.Y; dx*dy == 0 && dx*dx+dy*dy <= 4 {
				untidy--
			}
		}
	}
	return untidy
}
