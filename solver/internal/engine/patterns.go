package engine

import (
	"slices"

	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// pruner spots positions that lie on no solution, under classic rules. Taking crates away never makes a level harder,
// so if some few of the crates, alone in the room, can't get to the far end of the search, then all of them can't.
// It learns this for pairs, then threes, then fours, each when the search has grown enough to repay the work.
type pruner[W width] struct {
	room *room[W]
	// rank numbers the live cells, of which there are cells.
	rank  []uint16
	cells int
	// size is how many crates each end's largest patterns have, and due when to learn larger ones.
	size [2]int
	due  int
	// partners[way][size] holds, for a crate, the player's side of it and size-2 more crates, the cells where one
	// more crate leaves hope.
	partners [2][largestPattern + 1][]set[W]

	sweep search[W]
}

const largestPattern = 4

func (p *pruner[W]) reset(r *room[W]) {
	if p.rank == nil {
		p.rank = make([]uint16, 64*r.words)
	}
	p.room, p.size, p.cells = r, [2]int{1, 1}, 0
	for live := r.live; !live.empty(); p.cells++ {
		var c cell
		c, live = live.pop()
		p.rank[c] = uint16(p.cells)
	}
	p.schedule()
}

var Tune = [8]int{2, 16, 16, 0, 0, 1000}

// schedule sets the number of positions after which larger patterns are worth their time and their memory.
func (p *pruner[W]) schedule() {
	p.due = budget.Most + 1
	if size := p.size[forward] + 1; size <= largestPattern && size < p.room.crates.count() {
		layouts := 1
		for i := range size {
			layouts = min(layouts*(p.cells-i)/(i+1), budget.Most)
		}
		p.due = (layouts*cost[W](true) - Tune[5]*oneIf(size==2)) * Tune[size-2] / 2
	}
}

// learn builds the next size of patterns, if it is due.
func (p *pruner[W]) learn(meter *budget.Meter) error {
	if meter.Spent() < p.due {
		return nil
	}
	for _, way := range [...]way{way(Tune[3]), way(1 - Tune[3])} {
		size := p.size[way] + 1
		if err := p.sweepFrom(way.other(), size, meter.Aside()); err != nil {
			return err
		}
		p.record(way, size)
	}
	p.schedule()
	return nil
}

// sweepFrom finds every position that so many of the crates can reach from one end of the search.
func (p *pruner[W]) sweepFrom(way way, size int, meter *budget.Meter) error {
	r, s := p.room, &p.sweep
	s.reset(r, level.Pushes, meter)
	s.pruner = p
	if way == forward {
		subsets(r.crates, set[W]{}, size, func(crates set[W]) { s.root(way, crates, only[W](r.player)) })
	} else {
		subsets(r.goals, set[W]{}, size, func(crates set[W]) { s.root(way, crates, r.floor.minus(r.goals)) })
	}
	for len(s.ends[way].waves) > 0 {
		if err := s.grow(way); err != nil {
			return err
		}
	}
	return nil
}

// subsets calls visit with each way to add n members of from to chosen.
func subsets[W width](from, chosen set[W], n int, visit func(set[W])) {
	if n == 0 {
		visit(chosen)
		return
	}
	for !from.empty() {
		var c cell
		c, from = from.pop()
		subsets(from, chosen.toggle(c), n-1, visit)
	}
}

// record turns the sweep from the far end into the patterns for the end that goes this way.
func (p *pruner[W]) record(way way, size int) {
	p.size[way] = size
	r, length := p.room, 4*p.cells
	for range size - 2 {
		length *= p.cells
	}
	partners := append(p.partners[way][size][:0], make([]set[W], length)...)
	p.partners[way][size] = partners
	for i := range p.sweep.layouts.len {
		e := p.sweep.layouts.at(i)
		left, up, right, down := r.shifts(e.value.seen[way.other()])
		for side, touched := range [...]set[W]{level.Left: right, level.Up: down, level.Right: left, level.Down: up} {
			for touched = touched.and(e.crates).and(r.open[side]); !touched.empty(); {
				var moved cell
				moved, touched = touched.pop()
				// A lookup names the lowest of the other crates, and finds the highest among the partners.
				key, others := 4*int(p.rank[moved])+side, e.crates.toggle(moved)
				for range size - 2 {
					var c cell
					c, others = others.pop()
					key = key*p.cells + int(p.rank[c])
				}
				partners[key] = partners[key].or(others)
			}
		}
	}
}

// sift drops the successors that lie on no solution. Only the patterns that include the moved crate can have changed.
func (p *pruner[W]) sift(way way, successors []successor[W]) []successor[W] {
	if p.size[way] >= 2 {
		pairs, n := p.partners[way][2], 0
		for i := range successors {
			s := &successors[i]
			lonely := s.crates.toggle(s.onto).minus(pairs[p.key(&s.shove)])
			successors[n] = *s
			n += oneIf(lonely.empty())
		}
		successors = successors[:n]
	}
	if size := p.size[way]; size > 2 {
		successors = slices.DeleteFunc(successors, func(s successor[W]) bool {
			return p.lacksPartner(p.partners[way][size], p.key(&s.shove), s.crates.toggle(s.onto), size-2)
		})
	}
	if way == forward && Tune[4] == 0 {
		n := 0
		for i := range successors {
			successors[n] = successors[i]
			n += oneIf(!p.room.frozen(successors[i].crates))
		}
		successors = successors[:n]
	}
	return successors
}

// key numbers the moved crate's cell, and the side of it on which the player ends up.
func (p *pruner[W]) key(s *shove) int {
	side := s.dir
	if !s.drags {
		side = side.Opposite()
	}
	return 4*int(p.rank[s.onto]) + int(side)
}

// lacksPartner extends a key with each choice of n of the other crates, and looks for one whose partners leave out
// some higher crate.
func (p *pruner[W]) lacksPartner(partners []set[W], key int, others set[W], n int) bool {
	for key *= p.cells; ; {
		var c cell
		if c, others = others.pop(); others.empty() {
			return false
		}
		if n > 1 {
			if p.lacksPartner(partners, key+int(p.rank[c]), others, n-1) {
				return true
			}
		} else if !others.minus(partners[key+int(p.rank[c])]).empty() {
			return true
		}
	}
}
