package engine

import (
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
)

// leg is a shove as the game plays it: a move that takes the player from one cell to another in a layout.
type leg[W width] struct {
	layout   set[W]
	from, to cell
	move     lurd.Move
}

// solution spells out the moves through the position where the ends met: their shoves, with shortest walks between.
// It returns the cell where the last shove leaves the player too.
func (s *search[W]) solution() (moves []byte, player cell) {
	s.legs = s.retrace(s.legs[:0], forward)
	slices.Reverse(s.legs)
	s.legs = s.retrace(s.legs, backward)
	moves, player = make([]byte, 0, s.ends[forward].depth()+s.ends[backward].depth()), s.room.player
	for _, leg := range s.legs {
		moves, player = append(s.room.appendWalk(moves, leg.layout, player, leg.from), byte(leg.move)), leg.to
	}
	return moves, player
}

// retrace appends the shoves by which one end reached the meeting, last first. Walks aren't logged: a position at
// depth d came from an arrival in its layout, k layers earlier and k steps away.
func (s *search[W]) retrace(legs []leg[W], way way) []leg[W] {
	r, end := s.room, &s.ends[way]
	layout, near := s.meeting.layout, only[W](s.meeting.player)
	crates, last := s.layouts.at(layout).crates, end.arrivals.len
	for depth := end.depth(); last > 0; {
		if s.metric == level.Pushes {
			near = r.reach(way.other(), near, crates)
		}
		i := end.layers[depth]
		for ; i < last; i++ {
			if a := end.arrivals.at(i); a.layout == layout && near.has(a.player) {
				break
			}
		}
		if i == last {
			near = near.or(r.walks(way.other(), near, crates))
			last, depth = end.layers[depth], depth-1
			continue
		}
		shove := end.arrivals.at(i).shove
		before, player := r.undo(way, crates, shove)
		if move := r.move(shove, way); way == forward {
			legs = append(legs, leg[W]{before, player, shove.player, move})
		} else {
			legs = append(legs, leg[W]{crates, shove.player, player, move})
		}
		crates, near, last = before, only[W](player), i
		layout, _, _ = s.layouts.locate(crates)
		if shove.kind != breaks || s.metric == level.Moves {
			last, depth = end.layers[depth], depth-1
		}
	}
	return legs
}

// appendWalk appends a shortest walk, preferring left, up, right and down in that order.
func (r *room[W]) appendWalk(moves []byte, layout set[W], from, to cell) []byte {
	r.rings = r.rings[:0]
	for near := only[W](to); !near.has(from); near = near.or(r.walks(backward, near, layout)) {
		r.rings = append(r.rings, near)
	}
	blocked := r.obstacles(layout)
	for _, nearer := range slices.Backward(r.rings) {
		for _, onBoard := range lurd.Directions() {
			d := r.direction(onBoard)
			next := r.next(from, d)
			if !r.entered[d].minus(blocked).has(next) {
				continue
			}
			next = r.slide(next, d, blocked)
			if nearer.has(next) {
				moves, from = append(moves, byte(onBoard.Walk())), next
				break
			}
		}
	}
	return moves
}
