package measure

import (
	"context"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver/internal/measure/graph"
)

// Circling is the need to move a crate on from a side that walls cut off from the side by which it came. The walk
// between the two makes a loop with the crate's cell, and one of those walls lies inside the loop.
//
//	#    #
//	# ## #    the crate came from the left, and goes down next
//	# @$ #
//	### ##
func Circling(ctx context.Context, s *Space, positions int) (bool, error) {
	arcs := make([]ringArcs, s.floor.cells())
	for number := range arcs {
		arcs[number] = s.floor.arcsAround(graph.Cell(s.floor.board, uint16(number)))
	}
	return unavoidable(ctx, s, positions, "", func(before marks, push graph.Push) (marks, bool) {
		side := push.Move.Direction()
		if !push.Move.IsPull() {
			side = side.Opposite()
		}
		after, cameBy := before.without(push.From)
		if push.Onto != graph.Nowhere {
			after = after.with(push.Onto, arcs[push.Onto][side])
		}
		return after, cameBy == 0 || cameBy == arcs[push.From][side]
	})
}

// ringArcs numbers, from 1, the stretch of floor that holds each side of a cell, among the eight cells around it. It
// is all 0 if every side is in the same stretch.
type ringArcs [4]byte

func (f *Floor) arcsAround(c level.Cell) (arcs ringArcs) {
	if !f.board.Inside(c) {
		return ringArcs{}
	}
	open := func(d lurd.Direction) bool { return f.board.Inside(c.Next(d % 4)) }
	joinsNext := func(d lurd.Direction) bool {
		return open(d) && open(d+1) && f.board.Inside(c.Next(d).Next((d+1)%4))
	}
	var count byte
	for _, first := range lurd.Directions() {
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
