package bestfirst

import (
	"slices"

	"cratemill/internal/lurd"
	"cratemill/solver/internal/matching"
)

// distances knows how many pushes, or pulls, take a crate from each cell and side to each target, if it has the
// room to itself.
// Matching crates to targets at the least total gives a lower bound on the pushes left.
type distances struct {
	*room
	way     way
	columns int
	table   []uint16
	// live has, for each cell, the sides from which some target can be reached.
	live []sideSet

	matching *matching.Matching
	matched  []crateSide
	// only has a single 0, in its middle, so each slice of it is the costs of a crate that may have only one target.
	// pins has that target, for each crate that is gone.
	only []uint16
	pins []int
}

func (r *room) distancesBytes() int { return r.size() * 4 * len(r.targets[forward]) * 2 }

// newDistances hauls a crate away from each target, the other way in time.
func newDistances(p *position, w way, starts []crateSide) (*distances, error) {
	n := len(p.targets[w])
	d := &distances{
		room: p.room, way: w, columns: n, table: slices.Repeat([]uint16{matching.Never}, p.size()*4*n),
		live: make([]sideSet, p.size()), matching: matching.New(n), matched: make([]crateSide, n),
		only: slices.Repeat([]uint16{matching.Never}, 2*n+1), pins: slices.Repeat([]int{-1}, n),
	}
	d.only[n] = 0
	p.load(nil)
	p.findCuts(p.player)
	for i, target := range p.targets[w] {
		ends := everySide(target)
		if w == backward {
			ends = starts[i : i+1] // the player must get back to its start too
		}
		for _, stop := range p.haul(w.other(), nil, ends...) {
			d.record(stop.crate.cell(), stop.sides, i, stop.steps)
		}
		if err := p.charge(0); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *distances) record(c cell, sides sideSet, target int, steps uint16) {
	d.live[c] |= sides
	for side := range lurd.Direction(4) {
		if sides.has(side) {
			d.from(sideOf(c, side))[target] = steps
		}
	}
}

// from returns the distance to each target.
func (d *distances) from(s crateSide) []uint16 { return d.table[int(s)*d.columns:][:d.columns] }

// pin keeps a crate that is gone matched to the target that it used up.
func (d *distances) pin(crate int, target cell) {
	i, _ := slices.BinarySearch(d.targets[d.way], target)
	if d.matched[crate] != gone || d.pins[crate] != i {
		d.matched[crate], d.pins[crate] = gone, i
		d.matching.Set(crate, d.only[d.columns-i:][:d.columns])
	}
}

// match returns the lower bound, or false if the crates can't all reach a target of their own.
func (d *distances) match(crates []crateSide) (int, bool) {
	for i, s := range crates {
		if s != d.matched[i] {
			d.matched[i] = s
			d.matching.Set(i, d.from(s))
		}
	}
	total, read, ok := d.matching.Solve()
	d.work += read/2 + len(crates)
	return total, ok
}
