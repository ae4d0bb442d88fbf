package mutate

import (
	"context"
	"slices"

	"cratemill/generator/internal/mutate/board"
)

// trim takes away idle pieces, unused floor and empty lines, for as long as the par stays the same. Last it
// straightens the walls that this has left ragged.
func (a *attempt) trim(ctx context.Context, c candidate) (candidate, error) {
	a.budget = 3*c.result.effort + leastEffort
	t := trimmer{attempt: a, c: c}
	for again := true; again && t.err == nil; again = t.changed {
		t.changed = false
		t.dropIdlePieces(ctx)
		t.fillFloor(ctx)
		t.crop(ctx)
	}
	t.straighten(ctx)
	return t.c, t.err
}

// trimmer stops at the first error.
type trimmer struct {
	*attempt
	c       candidate
	changed bool
	err     error
}

// try takes a plainer board if it has the same par. Unless forced, it must also be as good, and as true to the habits.
func (t *trimmer) try(ctx context.Context, b board.Board, forced bool) bool {
	if t.err != nil || !forced && t.breaches(b) > t.breaches(t.c.Board) {
		return false
	}
	next, err := t.play(ctx, b)
	if err == nil && next.result.Par == t.c.par {
		err = t.judge(ctx, &next, noBar)
	}
	t.err = err
	if err != nil || !next.solved() || !forced && next.merit < t.c.merit {
		return false
	}
	t.c, t.changed = next, true
	return true
}

// dropIdlePieces also puts a wall in place of a piece that is only in the way.
func (t *trimmer) dropIdlePieces(ctx context.Context) {
	for _, item := range t.c.Items() {
		symbol := t.c.Cells[item.Cell].Symbol
		if t.c.Role(item.Kind) == board.Player || !slices.Contains(t.c.Parts(symbol), item.Kind) {
			continue
		}
		if !t.c.IsFixed(item.Cell) {
			without := t.c.Clone()
			without.Take(item)
			if t.try(ctx, without, true) {
				continue
			}
		}
		if t.mayFill(item.Cell) {
			t.try(ctx, t.filled(item.Cell), false)
		}
	}
}

// mayFill holds for an untouched cell, even in a border, unless it is drawn in a sketch.
func (t *trimmer) mayFill(cell int) bool {
	return t.changer.Walls && !t.c.touches(cell) && (t.sketch == nil || t.c.Cells[cell].Drawn == 0)
}

func (t *trimmer) filled(cells ...int) board.Board {
	b := t.c.Clone()
	for _, cell := range cells {
		b.Cells[cell].Symbol = b.Wall
		if b.Cells[cell].Drawn != 0 {
			b.Cells[cell].Drawn = b.Char(b.Wall)
		}
	}
	return b
}

// fillFloor walls up the floor that the solution doesn't touch, and any other scenery. It leaves the cells that round
// out a room, which are also where a player can go wrong.
func (t *trimmer) fillFloor(ctx context.Context) {
	var unused []int
	for i, cell := range t.c.Cells {
		roundsOut := cell.Symbol == t.c.Floor && t.c.CountAround(i, t.c.touches) >= 2
		if t.c.Role(cell.Symbol) == board.Scenery && cell.Symbol != t.c.Wall && t.mayFill(i) && !roundsOut {
			unused = append(unused, i)
		}
	}
	t.fillSome(ctx, unused)
}

// fillSome fills all the cells at once, or else as much as it can of each half.
func (t *trimmer) fillSome(ctx context.Context, cells []int) {
	if len(cells) > 0 && !t.try(ctx, t.filled(cells...), false) && len(cells) > 1 {
		t.fillSome(ctx, cells[:len(cells)/2])
		t.fillSome(ctx, cells[len(cells)/2:])
	}
}

// straighten opens the wall cells without which the outline has fewer corners.
func (t *trimmer) straighten(ctx context.Context) {
	for i := range t.c.Cells {
		if cell := t.c.Cells[i]; t.changer.Walls && cell.Symbol == t.c.Wall && cell.Drawn == 0 {
			open := t.c.Clone()
			open.Cells[i].Symbol = open.Floor
			if open.Corners() < t.c.Corners() {
				t.try(ctx, open, false)
			}
		}
	}
}

// crop takes out the rows and columns in which nothing stands or happens.
func (t *trimmer) crop(ctx context.Context) {
	inUse := func(cell int) bool { return t.c.touches(cell) || t.c.Role(t.c.Cells[cell].Symbol) != board.Scenery }
	for i := t.c.Width + t.c.Height - 1; i >= 0 && !t.exactSize; i-- {
		if line := t.c.Lines()[i]; !t.c.IsBorder(line) && !slices.ContainsFunc(line, inUse) {
			t.try(ctx, t.c.WithoutLine(i), false)
		}
	}
}
