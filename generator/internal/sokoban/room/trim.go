package room

import (
	"iter"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// These are degrees of tightness: see [Builder.trimmed]. Bare spares no elbow room, and Untrimmed spares them all.
const Bare, Snug, Untrimmed = 3, 2, 0

// usedCells marks where the player or a crate stands or passes in some play.
func (d Draft) usedCells(rules level.Rules, on *level.Board, play level.Play) []bool {
	used := make([]bool, len(d.tiles))
	use := func(cells []level.Cell) {
		for _, c := range cells {
			used[d.number(c)] = true
		}
	}
	use(play.Positions[0].Crates())
	for motion := range motions(rules, on, play) {
		use(motion.Player)
		for _, path := range motion.Crates {
			use(path)
		}
	}
	for cell := range d.tiles {
		// A door needs its plate, and a spare crate something to be spent on, or the board would be no level.
		switch d.square(cell).Ground {
		case tile.GroundPlate, tile.GroundHole, tile.GroundPit:
			used[cell] = true
		}
	}
	return used
}

func motions(rules level.Rules, on *level.Board, play level.Play) iter.Seq[level.Motion] {
	return func(yield func(level.Motion) bool) {
		for i, move := range []lurd.Move(play.Moves) {
			if !yield(rules.Motion(on, play.Positions[i], level.Step{Move: move, To: play.Positions[i+1]})) {
				return
			}
		}
	}
}

// trimmed walls up the floor that a solution doesn't use. It spares each open 2 by 2 square in which so many cells are
// used. Such elbow room keeps the chambers square and the wrong moves open, so the walls don't spell out the answer.
//
//	######    ####
//	#x   #    #x #     x is used, and the tightness is 2
//	#x   # -> #x #
//	######    ####
func (b *Builder) trimmed(d Draft, used []bool, tightness int) Draft {
	trimmed := d.resized(d.width, d.height())
	for cell := range d.tiles {
		if used[cell] || b.keepsWalls() && !b.Given.open[cell] {
			b.Symmetry.restore(trimmed, d, cell)
		}
		if d.onBorder(cell) {
			continue
		}
		square, inUse := [...]int{cell, cell + 1, cell + d.width, cell + d.width + 1}, 0
		for _, corner := range square {
			if !d.isFloor(corner) {
				inUse = -len(square)
			} else if used[corner] {
				inUse++
			}
		}
		for i := 0; tightness != Bare && inUse >= tightness && i < len(square); i++ {
			b.Symmetry.restore(trimmed, d, square[i])
		}
	}
	if b.keepsWalls() && !trimmed.connected(trimmed.Area()) {
		return d // some drawn floor is reached only over unused cells
	}
	return b.withoutNotches(trimmed, d)
}

// withoutNotches gives back each trimmed cell that makes the walls straighter.
func (b *Builder) withoutNotches(trimmed, whole Draft) Draft {
	for cell := range whole.tiles {
		if trimmed.isFloor(cell) || !whole.isFloor(cell) || trimmed.exits(cell) < 2 {
			continue
		}
		wider := trimmed.clone()
		b.Symmetry.restore(wider, whole, cell)
		if wider.outline().Corners < trimmed.outline().Corners {
			return b.withoutNotches(wider, whole)
		}
	}
	return trimmed
}

// restore copies a cell and its images from one draft to another.
func (s Symmetry) restore(to, from Draft, cell int) {
	to.tiles[cell] = from.tiles[cell]
	for _, r := range s {
		image := r.image(from, cell)
		to.tiles[image] = from.tiles[image]
	}
}

// HasIdleNook reports whether a level has a dead end that its solution never enters.
func HasIdleNook(rules level.Rules, b *level.Board, solution string) bool {
	d := Of(b)
	if d.deadEnds() == 0 {
		return false
	}
	play, _ := rules.Replay(b, solution)
	for cell, used := range d.usedCells(rules, b, play) {
		if !used && d.isFloor(cell) && d.exits(cell) < 2 {
			return true
		}
	}
	return false
}

// Crossed returns the cells of plain floor that a play enters, in random order.
func (b *Builder) Crossed(d Draft, on *level.Board, play level.Play) (cells []level.Cell) {
	for cell, used := range d.usedCells(b.Rules, on, play) {
		if used && isPlain(d.tiles[cell]) && (!b.keepsWalls() || b.Given.open[cell]) {
			cells = append(cells, d.cell(cell))
		}
	}
	b.Random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return cells
}

// WalledUp returns a draft with one more wall and its images, and a board of that with the pieces of another. The board
// is nil if a piece is in the way, or the room would fall apart or look ragged.
func (b *Builder) WalledUp(d Draft, on *level.Board, c level.Cell) (Draft, *level.Board) {
	walled, start := d.clone(), on.Start()
	if !b.Symmetry.allHold(d, d.number(c), tile.Floor) {
		return d, nil
	}
	b.Symmetry.set(walled, d.number(c), tile.Wall)
	covers := slices.ContainsFunc(append(start.Crates(), start.Player), func(piece level.Cell) bool {
		return !walled.isFloor(d.number(piece))
	})
	outline := walled.outline()
	blemishes := b.wallBlemishes(outline)
	ragged := blemishes.corners > oneIf(b.Family == Rooms) || blemishes.islands > oneIf(b.Family != Hall)
	if covers || ragged || !b.fitsAsWell(d, walled) || !walled.connected(outline.Floor) {
		return d, nil
	}
	board, _ := b.withPieces(walled, level.Cell{}, on, start.Player) // only the walls have changed
	return walled, board
}
