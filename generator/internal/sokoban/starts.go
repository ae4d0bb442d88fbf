package sokoban

import (
	"context"
	"slices"

	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/motif"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
)

// candidate is a start, with all of its shortfall that can be told without solving it.
type candidate struct {
	solver.Start
	short      shortfall
	untidiness int
}

// rank orders the starts of a draft, the least short first.
func (a *attempt) rank(solved *level.Board, starts []solver.Start) []candidate {
	ranked := make([]candidate, len(starts))
	for i, start := range starts {
		short := shortfall{
			idleCrates: start.IdleCrates,
			pushes:     max(a.pushes-start.Pushes, 0),
			miss:       start.Miss,
			openings:   max(2-start.Openings, 0),
			changes:    max(a.changes-start.Changes, 0),
		}
		if a.settings.CleanStart {
			short.covering = cratesOnGoals(solved, start.Position)
		}
		if !a.classic() {
			short.covering += tilesHidden(solved, start.Position)
		}
		ranked[i] = candidate{Start: start, short: short}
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

// tilesHidden counts the pieces that stand on special floor. Ice doesn't count, since it lies in sheets.
func tilesHidden(b *level.Board, p level.Position) (count int) {
	for _, piece := range append(p.Crates(), p.Player) {
		if b.Square(piece).Ground > tile.GroundCrateIce {
			count++
		}
	}
	return count
}

// deepStarts returns at least one start.
func (a *attempt) deepStarts(
	ctx context.Context, d room.Draft, budget, count int,
) (solved *level.Board, starts []solver.Start, states int, err error) {
	solved, err = a.rooms.Solved(d)
	if err == nil {
		opts := solver.Options{Rules: a.settings.Rules, Budget: budget}
		starts, states, err = solver.DeepStarts(ctx, solved, opts, a.query(solved, count))
	}
	const setup = 100 // what a search costs besides its positions
	a.job.Searched += states + setup
	return solved, starts, states, err
}

// tryStarts finishes and judges the best starts of the draft, and moves the aim as their flaws suggest.
func (c *climb) tryStarts(ctx context.Context) (found flaw, err error) {
	starts, err := c.bestStarts(ctx)
	for _, start := range starts {
		found, err = c.tryStart(ctx, c.at.draft, c.at.solved, start.Start)
		if err != nil || found == flawless {
			break
		}
		switch found.nudge {
		case shallower:
			c.changes = min(c.changes, start.Changes) - 1
		case deeper:
			c.changes = max(c.changes, start.Changes+1)
		case otherStyle:
			c.card, c.restyle = c.job.Random.IntN(cards), true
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
	if c.par != (span{}) || !c.classic() || c.beam > 0 {
		return []candidate{{Start: c.at.start, short: c.at.short}}, nil // no other is known to fit
	}
	solved, starts, _, err := c.deepStarts(ctx, c.at.draft, c.budget, startsToChoose)
	ranked, enough := c.rank(solved, starts), c.at.short
	if c.wantsOpenStart() && c.leastChanges > 0 {
		enough.changes = max(enough.changes, min(c.changes-c.leastChanges, 1))
	}
	ranked = slices.DeleteFunc(ranked, func(other candidate) bool { return other.short.compare(enough) > 0 })
	for i := range ranked {
		ranked[i].untidiness = c.untidiness(solved, ranked[i].Start)
	}
	slices.SortStableFunc(ranked, func(a, b candidate) int { return a.untidiness - b.untidiness })
	return ranked[:min(len(ranked), startsPerRound)], err
}

// wantsOpenStart has some slots prefer a start in which no crate is shut off. The deepest starts nearly always have
// one, so without this most hard levels would need the same motifs.
func (c *climb) wantsOpenStart() bool {
	return c.card%3 != 0 && !slices.Contains(c.motifs, motif.OpenWay)
}

// untidiness is low for a start like those that people draw: the crates off the goals, and in line with each other.
// Depth makes up for some of it.
func (c *climb) untidiness(b *level.Board, start solver.Start) int {
	const onGoal, perChange, worst = 3, 2, 100
	crates := start.Position.Crates()
	untidy := onGoal*cratesOnGoals(b, start.Position) - perChange*start.Changes
	if c.wantsOpenStart() && !c.at.draft.AllInReach(start.Position) {
		untidy += worst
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
