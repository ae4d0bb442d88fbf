package room

import (
	"fmt"

	"cratemill/internal/tile"
)

// Symmetry lists the reflections, other than none at all, that leave a room's walls as they are.
type Symmetry []reflection

// reflection mirrors a cell across the middle of a draft. One that swaps x and y first needs a square draft.
type reflection struct{ acrossX, acrossY, swap bool }

// These symmetries need a square room, so only the generator chooses them.
var (
	Diagonal      = Symmetry{{false, false, true}}
	OtherDiagonal = Symmetry{{true, true, true}}
	QuarterTurn   = Symmetry{{true, false, true}, {true, true, false}, {false, true, true}}
)

func (s Symmetry) needsSquare() bool { return len(s) > 0 && s[0].swap }

// ParseSymmetry returns the symmetry with the given name.
func ParseSymmetry(name string) (Symmetry, error) {
	switch name {
	case "", "none":
		return nil, nil
	case "mirror":
		return Symmetry{{true, false, false}}, nil
	case "flip":
		return Symmetry{{false, true, false}}, nil
	case "rotate":
		return Symmetry{{true, true, false}}, nil
	case "both":
		return Symmetry{{true, false, false}, {false, true, false}, {true, true, false}}, nil
	}
	return nil, fmt.Errorf("the symmetry is mirror, flip, rotate, both or none, not %q", name)
}

func (r reflection) image(d Draft, cell int) int {
	c := d.cell(cell)
	if r.swap {
		c.X, c.Y = c.Y, c.X
	}
	if r.acrossX {
		c.X = d.width - 1 - c.X
	}
	if r.acrossY {
		c.Y = d.height() - 1 - c.Y
	}
	return d.number(c)
}

// set puts a tile on a cell and on its images.
func (s Symmetry) set(d Draft, cell int, t tile.Tile) {
	d.tiles[cell] = t
	for _, r := range s {
		d.tiles[r.image(d, cell)] = t
	}
}

// allHold reports whether a cell and its images all hold a tile.
func (s Symmetry) allHold(d Draft, cell int, t tile.Tile) bool {
	for _, r := range s {
		if d.tiles[r.image(d, cell)] != t {
			return false
		}
	}
	return d.tiles[cell] == t
}
