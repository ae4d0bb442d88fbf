package bestfirst

import (
	"slices"

	"cratemill/internal/lurd"
)

// speller writes moves out as letters.
type speller struct {
	*position
	player cell
	moves  []byte
}

// spell returns the solution through the position in which a forward and a backward node meet.
func (z *puzzle) spell(ends [2]*node) string {
	s := speller{position: z.position, player: z.player}
	s.load(z.start)
	for _, n := range ends[forward].path()[1:] {
		s.haulTo(n.parent.crates[n.moved].cell(), n.crates[n.moved].cell(), n.player)
	}
	for n := ends[backward]; n.parent != nil; n = n.parent {
		s.haulTo(n.crates[n.moved].cell(), n.parent.crates[n.moved].cell(), n.parent.player)
	}
	return string(s.moves)
}

// haulTo takes a crate from one cell to another in the fewest pushes, so that the player ends in the region of a cell.
func (s *speller) haulTo(from, to, region cell) {
	s.walk(s.player)
	stops := s.haulCrate(forward, nil, from)
	s.put(to)
	s.walk(region)
	last := slices.IndexFunc(stops, func(at stop) bool {
		return at.crate.cell() == to && s.reaches(s.playerAt(at.crate))
	})
	s.lift(to)
	s.put(from)
	var route []crateSide
	for at := stops[last]; at.steps > 0; at = stops[at.before] {
		route = append(route, at.crate)
	}
	for _, after := range slices.Backward(route) {
		s.push(after)
	}
}

// push walks to a crate, and pushes it so that it ends as given.
func (s *speller) push(after crateSide) {
	from := s.playerAt(after)
	s.walkTo(s.next[from][after.side()])
	s.lift(from)
	s.put(after.cell())
	s.player, s.moves = from, append(s.moves, byte(after.side().Opposite().Push()))
}

// walkTo takes a shortest walk. A flood meets the cells nearest first, so the earliest neighbour is a step nearer.
func (s *speller) walkTo(to cell) {
	s.walk(to)
	order := make([]int, s.size())
	for i, c := range s.reach {
		order[c] = len(s.reach) - i
	}
	for s.player != to {
		next, best := &s.next[s.player], lurd.Left
		for d := range lurd.Direction(4) {
			if order[next[d]] > order[next[best]] {
				best = d
			}
		}
		s.player, s.moves = next[best], append(s.moves, byte(best.Walk()))
	}
}
