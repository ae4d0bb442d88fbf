package measure

import (
	"context"

	"cratemill/level"
	"cratemill/solver/internal/engine"
)

// Circling is the need to move a crate on from a side that walls cut off from the side by which it came. The walk
// between the two makes a loop with the crate's cell, and one of those walls lies inside the loop.
//
//	#    #
//	# ## #    the crate came from the left, and goes down next
//	# @$ #
//	### ##
func Circling(ctx context.Context, s *Space, positions int) (bool, error) {
	arcs := make([]ringArcs, len(s.floor.distance))
	for number := range arcs {
		arcs[number] = s.floor.arcsAround(s.floor.cell(uint16(number)))
	}
	return unavoidable(ctx, s, positions, "", func(before arrivals, push engine.Push) (arrivals, bool) {
		side := push.Move.Direction()
		if !push.Move.IsPull() {
			side = side.Opposite()
		}
		after, cameBy := before.without(push.From)
		if cameBy != 0 && cameBy != arcs[push.From][side] {
			return after, false
		}
		if push.Onto != nowhere && arcs[push.Onto][side] != 0 {
			after = after.with(push.Onto, arcs[push.Onto][side])
		}
		return after, true
	})
}

// ringArcs numbers, from 1, the stretch of floor that holds each side of a cell, among the eight cells around it. It
// is all 0 if every side is in the same stretch.
type ringArcs [4]byte

func (f *Floor) arcsAround(c level.Cell) (arcs ringArcs) {
	if !f.board.Inside(c) {
		return ringArcs{}
	}
	open := func(d level.Direction) bool { return f.board.Inside(c.Next(d % 4)) }
	joinsNext := func(d level.Direction) bool {
		return open(d) && open(d+1) && f.board.Inside(c.Next(d).Next((d+1)%4))
	}
	var count byte
	for _, first := range level.Directions() {
		if !open(first) || joinsNext((first+3)%4) {
			continue
		}
		count++
		d := first
		for ; joinsNext(d); d = (d + 1) % 4 {
			arcs[d] = count
		}
		arcs[d] = count
	}
	if count < 2 {
		return ringArcs{}
	}
	return arcs
}

// arrivals holds three bytes for each crate that was moved to a cell with several arcs, in the order of the cells:
// the cell, and the arc by which it came. Being a string makes it comparable.
type arrivals string

const arrivalSize = 3

func (a arrivals) cellAt(i int) uint16 { return uint16(a[i])<<8 | uint16(a[i+1]) }

// place returns where a cell has its entry, or would have.
func (a arrivals) place(cell uint16) (i int) {
	for i < len(a) && a.cellAt(i) < cell {
		i += arrivalSize
	}
	return i
}

// without drops a cell's entry and returns its arc, or 0 if it had none.
func (a arrivals) without(cell uint16) (rest arrivals, arc byte) {
	i := a.place(cell)
	if i == len(a) || a.cellAt(i) != cell {
		return a, 0
	}
	return a[:i] + a[i+arrivalSize:], a[i+2]
}

func (a arrivals) with(cell uint16, arc byte) arrivals {
	i := a.place(cell)
	return a[:i] + arrivals([]byte{byte(cell >> 8), byte(cell), arc}) + a[i:]
}
