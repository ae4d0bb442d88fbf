package engine

import (
	"slices"

	"cratemill/level"
)

// solution spells out the moves through the position where the ends met: their shoves, with shortest walks between.
func (s *search[W]) solution() string {
	r := s.room
	opening := s.retrace(forward)
	slices.Reverse(opening)
	moves := make([]byte, 0, s.ends[forward].depth()+s.ends[backward].depth())
	crates, player := r.crates, r.player
	var rings []set[W]
	for i, shoves := range [...][]shove{forward: opening, backward: s.retrace(backward)} {
		way := way(i)
		for _, shove := range shoves {
			before, after := r.next(shove.player, shove.dir.Opposite()), shove.player
			if way == backward {
				before, after = after, before
			}
			moves, rings = r.appendWalk(moves, rings[:0], crates, player, before)
			moves = append(moves, byte(r.move(shove, way)))
			crates, player = crates.toggle(shove.from).toggle(shove.onto), after
		}
	}
	return string(moves)
}

// retrace returns the shoves by which one end reached the meeting, last first. Walks aren't logged: a position at
// depth d came from an arrival in its layout, k layers earlier and k steps away.
func (s *search[W]) retrace(way way) []shove {
	r, end := s.room, &s.ends[way]
	var shoves []shove
	layout, near := s.meeting.layout, only[W](s.meeting.player)
	crates, last := s.layouts.at(layout).crates, end.arrivals.len
	for depth := end.depth(); depth > 0; last, depth = end.layers[depth], depth-1 {
		if s.metric == level.Pushes {
			near = r.flood(near, crates)
		}
		i := end.layers[depth]
		for ; i < last; i++ {
			if a := end.arrivals.at(i); a.layout == layout && near.has(a.player) {
				break
			}
		}
		if i == last {
			near = near.or(r.spread(near).minus(crates))
			continue
		}
		shove := end.arrivals.at(i).shove
		shoves = append(shoves, shove)
		crates, near = crates.toggle(shove.from).toggle(shove.onto), only[W](r.next(shove.player, shove.dir.Opposite()))
		layout, _, _ = s.layouts.locate(crates)
	}
	return shoves
}

// appendWalk appends a shortest walk, preferring left, up, right and down in that order. rings is scratch space.
func (r *room[W]) appendWalk(moves []byte, rings []set[W], crates set[W], from, to cell) ([]byte, []set[W]) {
	for near := only[W](to); !near.has(from); near = near.or(r.spread(near).minus(crates)) {
		rings = append(rings, near)
	}
	for _, nearer := range slices.Backward(rings) {
		for _, onBoard := range level.Directions() {
			if d := r.direction(onBoard); r.open[d].has(from) && nearer.has(r.next(from, d)) {
				moves, from = append(moves, byte(onBoard.Walk())), r.next(from, d)
				break
			}
		}
	}
	return moves, rings
}
