package engine

import (
	"cratemill/internal/lurd"
	"cratemill/level"
)

// packing lays a room's floor out on a ring of bits. Walls get no bit, so rows may interlock and wrap around the
// ring, as long as no two floor cells collide. That fits most rooms of up to about 50 cells in one word.
//
//	####
//	#ab##      Four columns, but a stride of 1 will do: a b c d e f.
//	##cd##
//	 ##ef#
type packing struct {
	words int
	// stride is the distance on the ring between neighbours in adjacent rows.
	stride int
	// transposed means that the board's columns are packed as rows.
	transposed bool
}

// floorOf lists the cells of the player's area.
func floorOf(b *level.Board) []level.Cell {
	floor := make([]level.Cell, 0, b.Width()*b.Height()/2)
	for y := range b.Height() {
		for x := range b.Width() {
			if c := (level.Cell{X: x, Y: y}); b.Inside(c) {
				floor = append(floor, c)
			}
		}
	}
	return floor
}

// pack returns the narrowest packing that it finds for the given floor cells, with some bits to spare. It always
// finds one if none are.
func pack(floor []level.Cell, spare int) (_ packing, found bool) {
	low, high := floor[0], floor[0]
	for _, c := range floor {
		low = level.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}
		high = level.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
	}
	across, down := high.X-low.X+1, high.Y-low.Y+1
	rowLength := min(across, down)
	if rowLength > 63 {
		rowLength += rowLength % 2 // see [rotation]
	}
	for _, words := range widths {
		if len(floor)+spare > 64*words {
			continue
		}
		if rowLength*max(across, down) <= 64*words {
			return packing{words, rowLength, down < across}, true
		}
		for stride := 1; stride < 64 && words <= interlockedWords; stride++ {
			for _, transposed := range [...]bool{false, true} {
				if p := (packing{words, stride, transposed}); p.fits(floor) {
					return p, true
				}
			}
		}
	}
	return packing{}, false
}

// interlockedWords is the widest set for which it pays to look for a stride that interlocks the rows.
const interlockedWords = 4

func (p packing) fits(floor []level.Cell) bool {
	var taken [interlockedWords]uint64
	for _, c := range floor {
		at := p.place(c)
		if taken[at/64]>>(at%64)&1 != 0 {
			return false
		}
		taken[at/64] |= 1 << (at % 64)
	}
	return true
}

// place returns the bit of a floor cell. Being linear, it also gives the offset of a step.
func (p packing) place(c level.Cell) cell {
	if p.transposed {
		c.X, c.Y = c.Y, c.X
	}
	return cell((c.X + c.Y*p.stride) & (64*p.words - 1))
}

// direction turns a direction on the ring into one on the board, and back.
func (p packing) direction(d lurd.Direction) lurd.Direction {
	if p.transposed {
		return d ^ 1 // left with up, and right with down
	}
	return d
}
