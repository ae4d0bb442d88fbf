package room

import "cratemill/internal/tile"

// Change returns the draft with its walls or its goals changed a little, and no further from the plan than it was,
// or false if it finds no such change. Without a least floor, rooms would all shrink to the same few tight shapes.
func (b *Builder) Change(d Draft, leastFloor int) (changed Draft, ok bool) {
	const tries = 20
	before, changed := d.outline(), d.clone()
	blemishes, deadEnds := b.wallBlemishes(before), max(d.deadEnds(), b.mostDeadEnds())
	movesGoals := b.keepsWalls() && b.Given.Undecided() == 0 || b.Random.IntN(4) == 0
	if len(b.Tiles) > 0 && b.Random.IntN(4) == 0 {
		return b.ChangeTiles(d)
	}
	for range tries {
		copy(changed.tiles, d.tiles)
		ok = false
		if movesGoals {
			ok = b.moveGoals(changed)
		} else if b.changeWalls(changed) {
			after := changed.outline()
			ok = after.Floor >= min(leastFloor, before.Floor) && b.wallBlemishes(after).within(blemishes) &&
				changed.deadEnds() <= deadEnds && changed.connected(after.Floor)
		}
		if ok && changed.HoldsPieces() && b.Given.floorKeptIn(changed) && b.fitsAsWell(d, changed) {
			return changed, true
		}
	}
	return d, false
}

func (b *Builder) fitsAsWell(before, after Draft) bool {
	missing := b.misfits(after)
	return missing == 0 || missing <= b.misfits(before)
}

// changeWalls takes a piece of wall away, or adds one, or does both.
func (b *Builder) changeWalls(d Draft) bool {
	switch kind := b.Random.IntN(6); {
	case kind < 1:
		return b.dig(d)
	case kind < 3:
		return b.fill(d)
	}
	return b.dig(d) && b.fill(d)
}

// dig opens a short piece of wall beside the floor.
func (b *Builder) dig(d Draft) bool {
	for range 4 {
		if wall := d.pick(b.Random, isPlain) + d.steps()[b.Random.IntN(4)]; !d.isFloor(wall) {
			return b.paint(d, wall, tile.Wall, tile.Floor)
		}
	}
	return false
}

// fill walls up a short piece of plain floor.
func (b *Builder) fill(d Draft) bool {
	return b.paint(d, d.pick(b.Random, isPlain), tile.Floor, tile.Wall)
}

// paint changes up to three cells in a line, and their images. Whole pieces keep walls straight, where single cells
// would fray them.
func (b *Builder) paint(d Draft, cell int, from, to tile.Tile) (painted bool) {
	step := d.steps()[b.Random.IntN(4)]
	for length := [...]int{1, 1, 1, 2, 2, 3}[b.Random.IntN(6)]; length > 0 && !d.onBorder(cell); length-- {
		if !b.Symmetry.allHold(d, cell, from) || b.keepsWalls() && !b.Given.open[cell] {
			break
		}
		b.Symmetry.set(d, cell, to)
		cell, painted = cell+step, true
	}
	return painted
}

// HoldsPieces reports whether there is plain floor for the player and the spare crates, and a cell more.
func (d Draft) HoldsPieces() bool {
	plain := 0
	for _, tile := range d.tiles {
		plain += oneIf(isPlain(tile))
	}
	return plain > len(d.spares)+1
}
