package level

import "bytes"

// Canonical returns a text that two boards share exactly when they are the same level. Rotation, mirroring,
// padding, thicker walls and finished decoration make no difference.
func (b *Board) Canonical() string {
	return b.leastView(func(t Tile) Tile { return t })
}

// CanonicalRoom is like [Board.Canonical] for the walls and goals alone, wherever the crates and the player start.
func (b *Board) CanonicalRoom() string {
	return b.leastView(func(t Tile) Tile {
		if t.HasGoal() {
			return Goal
		}
		return Floor
	})
}

// matters reports whether a cell bears on play. A stray crate or goal out of reach does: it makes the level unsolvable.
func (b *Board) matters(index int) bool {
	return b.inside[index] || b.tiles[index] == Crate || b.tiles[index] == Goal
}

// leastView draws the cells that matter in all eight orientations, and returns the least of the texts.
func (b *Board) leastView(draw func(Tile) Tile) string {
	low, high := Cell{b.width, b.height}, Cell{}
	drawn := bytes.Repeat([]byte{byte(Wall)}, len(b.tiles))
	for i, tile := range b.tiles {
		if b.matters(i) {
			c := b.cell(i)
			low, high = Cell{min(low.X, c.X), min(low.Y, c.Y)}, Cell{max(high.X, c.X), max(high.Y, c.Y)}
			drawn[i] = byte(draw(tile))
		}
	}
	type axis struct{ length, stride int }
	var least, view []byte
	for orientation := range 8 {
		corner := b.index(low)
		across, down := axis{high.X - low.X + 1, 1}, axis{high.Y - low.Y + 1, b.width}
		for i, a := range [...]*axis{&across, &down} {
			if orientation>>i&1 != 0 {
				corner += (a.length - 1) * a.stride
				a.stride = -a.stride
			}
		}
		if orientation&4 != 0 {
			across, down = down, across
		}
		view = view[:0]
		for y := range down.length {
			for x := range across.length {
				view = append(view, drawn[corner+y*down.stride+x*across.stride])
			}
			view = append(view, '\n')
		}
		if least == nil || bytes.Compare(view, least) < 0 {
			least, view = view, least
		}
	}
	return string(least)
}
