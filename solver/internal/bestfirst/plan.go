package bestfirst

import (
	"math"
	"slices"
)

// plan is an order in which to fill the targets. Its last stage is the targets themselves.
type plan struct {
	stages []stage
	// stagesOf lists the stages that each cell is in.
	stagesOf [][]int
	// cutOff has, for each cell, the first stage after which a crate there could reach no target that is still free.
	cutOff []int

	// After compare, reached is the last stage that a position has, with the player on this cell.
	reached int
	player  cell
	// After leftWithout, gaps has the stages that lack just one crate.
	gaps []*stage
}

// stage is the crates that should be in place by some step of a plan. Some may only be parked, off the targets.
type stage struct {
	crates []cell
	// wrongSide is 1 where the player must not be, for the plan to go on.
	wrongSide []uint8
	left      int
	// After compare, lacks counts the cells that have no crate, and sum adds them up, which names the cell if it is
	// one.
	lacks, sum int
	gap        cell
}

// asPlanned copies the way to a node as a planner would have gone it: each crate that ends on a target vanishes with
// its last move.
func (r *room) asPlanned(end *node) (last *node) {
	path, lastMove := end.path(), map[uint16]*node{}
	for _, n := range path[1:] {
		lastMove[n.moved] = n
	}
	last = path[0]
	for _, n := range path[1:] {
		last = &node{parent: last, crates: slices.Clone(last.crates), player: n.player,
			way: n.way, moved: n.moved, hauls: n.hauls}
		to := n.crates[n.moved]
		last.crates[n.moved] = to
		if lastMove[n.moved] == n && r.isTarget[n.way][to.cell()] {
			last.crates[n.moved], last.filled = gone, to.cell()
		}
	}
	return last
}

// newPlan retraces the way by which a planner emptied the room.
func newPlan(p *position, w way, emptied *node) *plan {
	pl := &plan{stagesOf: make([][]int, p.size()), cutOff: slices.Repeat([]int{math.MaxInt}, p.size())}
	for n := emptied; n != nil; n = n.parent {
		s := stage{left: int(n.hauls)}
		for _, crate := range n.crates {
			if crate != gone {
				s.crates = append(s.crates, crate.cell())
				pl.stagesOf[crate.cell()] = append(pl.stagesOf[crate.cell()], len(pl.stages))
			}
		}
		p.load(n.crates)
		p.walk(n.player)
		s.wrongSide = slices.Clone(p.beyond)
		if n.parent != nil {
			pl.findCutOff(p, w, n)
		}
		pl.stages = append(pl.stages, s)
		p.work += (p.size() + 10*len(s.crates)) * cellsAByte
	}
	for c, in := range pl.stagesOf {
		if len(in) > 0 {
			pl.cutOff[c] = math.MaxInt
		}
	}
	return pl
}

// findCutOff takes the loaded node's crates on targets for walls, as the next stage.
func (pl *plan) findCutOff(p *position, w way, n *node) {
	for _, crate := range n.crates {
		if crate != gone && !p.isTarget[w][crate.cell()] {
			p.lift(crate.cell())
		}
	}
	p.findCuts(n.player)
	p.haul(w.other(), nil, everySide(p.targets[w]...)...)
	for c, sides := range p.taken {
		if sides == 0 {
			pl.cutOff[c] = min(pl.cutOff[c], len(pl.stages))
		}
	}
}

// compare finds how much of each stage a position has.
func (pl *plan) compare(p *position, player cell) {
	pl.reached, pl.player = -1, player
	for k := range pl.stages {
		s, lacks, sum := &pl.stages[k], 0, 0
		for _, c := range s.crates {
			lacks, sum = lacks+int(p.free[c]), sum+int(p.free[c])*int(c)
		}
		s.lacks, s.sum = lacks, sum
		if lacks == 0 && s.wrongSide[player] == 0 {
			pl.reached = k
		}
		p.work += len(s.crates) / 8
	}
}

// leftWithout returns the steps left once the crate on c is lifted. Each crate that the first stage lacks is one more.
func (pl *plan) leftWithout(c cell) (left int) {
	pl.gaps = pl.gaps[:0]
	in := pl.stagesOf[c]
	for k := range pl.stages {
		s := &pl.stages[k]
		lacks, sum := s.lacks, s.sum
		if len(in) > 0 && in[0] == k {
			lacks, sum, in = lacks+1, sum+int(c), in[1:]
		}
		if k == 0 || lacks == 0 && s.wrongSide[pl.player] == 0 {
			left = s.left + lacks
		}
		if lacks == 1 {
			s.gap, pl.gaps = cell(sum), append(pl.gaps, s)
		}
	}
	return left
}

// leftWith returns the steps left if the lifted crate is then put on c.
func (pl *plan) leftWith(c, player cell, left int) int {
	in := pl.stagesOf[c]
	if len(in) == 0 {
		return left
	}
	if in[0] == 0 && left > pl.stages[0].left {
		left--
	}
	for _, s := range pl.gaps {
		if s.gap == c && s.wrongSide[player] == 0 {
			left = min(left, s.left)
		}
	}
	return left
}

func (pl *plan) strands(c cell) bool { return pl.cutOff[c] <= pl.reached+1 }
