package level

import (
	"bytes"
	"slices"

	"cratemill/internal/tile"
)

// Canonical returns a text that two boards share exactly when they are the same level. Rotation, mirroring, padding,
// thicker walls, finished decoration, symbols and the names of colours and doors make no difference.
func (b *Board) Canonical() string {
	return b.leastView(func(s tile.Square) tile.Square { return s })
}

// CanonicalRoom is like [Board.Canonical] for the floor alone, wherever the crates and the player start.
func (b *Board) CanonicalRoom() string { return b.leastView(tile.Square.Bare) }

// matters reports whether a cell bears on play. Out of reach, a stray crate or goal does, since it can make the level
// unsolvable, and so does a plate.
func (b *Board) matters(c Cell, s tile.Square) bool {
	return b.Inside(c) || (s.Crate || s.Ground == tile.GroundGoal) && !s.Covered() || s.Ground == tile.GroundPlate
}

// leastView draws the cells that matter in all eight orientations, and returns the least of the texts.
func (b *Board) leastView(draw func(tile.Square) tile.Square) string {
	low, high := Cell{b.width, b.height}, Cell{}
	drawn, special := bytes.Repeat([]byte{byte(tile.Wall)}, len(b.floor)), map[int]tile.Square{}
	for i := range b.floor {
		c := b.cell(i)
		if s := b.Square(c); b.matters(c, s) {
			low, high = Cell{min(low.X, c.X), min(low.Y, c.Y)}, Cell{max(high.X, c.X), max(high.Y, c.Y)}
			s = draw(s)
			if s.Classic() {
				drawn[i] = byte(s.Tile())
			} else {
				drawn[i], special[i] = 0, s
			}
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
		seen := viewer{orientation: orientation}
		for y := range down.length {
			for x := range across.length {
				if at := corner + y*down.stride + x*across.stride; drawn[at] != 0 {
					view = append(view, drawn[at])
				} else {
					view = append(view, seen.describe(special[at])...)
				}
			}
			view = append(view, '\n')
		}
		if least == nil || bytes.Compare(view, least) < 0 {
			least, view = view, least
		}
	}
	return string(least)
}

// viewer describes special squares as they look in one orientation, and renames labels in the order that it meets them.
type viewer struct {
	// orientation has a bit for mirroring the columns, one for the rows, and one for then swapping the two.
	orientation   int
	colors, doors []string
}

func (v *viewer) describe(s tile.Square) string {
	if s.Ground.Points() {
		if axis := s.Dir & 1; v.orientation>>axis&1 != 0 {
			s.Dir = s.Dir.Opposite()
		}
		if v.orientation&4 != 0 {
			s.Dir ^= 1 // left with up, and right with down
		}
	}
	if s.Ground.Wired() {
		s.Label = rename(&v.doors, s.Label)
	} else {
		s.Label = rename(&v.colors, s.Label)
	}
	s.Color = rename(&v.colors, s.Color)
	return "[" + s.String() + "]"
}

func rename(met *[]string, label string) string {
	if label == "" {
		return ""
	}
	if !slices.Contains(*met, label) {
		*met = append(*met, label)
	}
	return string(rune('1' + slices.Index(*met, label)))
}
