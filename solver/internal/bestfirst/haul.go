package bestfirst

import (
	"math/bits"

	"cratemill/internal/lurd"
)

// sideSet has a bit for each side of a cell.
type sideSet uint8

const allSides sideSet = 1<<4 - 1

func (s sideSet) has(side lurd.Direction) bool { return s>>side&1 != 0 }

// cuts tells, for every cell of a region at once, how a crate there would divide the region. It is one depth-first
// walk: a branch is cut off by the cell above it unless it has another way back, to a cell that was visited earlier.
type cuts struct {
	cells   []cut
	visited cell
}

type cut struct {
	// order counts from 1, and the branch of a cell is the size cells from there on.
	order, size cell
	// severs has the sides on which a branch begins that only this cell joins to the rest.
	severs sideSet
}

func newCuts(size int) cuts { return cuts{cells: make([]cut, size)} }

// findCuts prepares haul for the region of a free cell.
func (p *position) findCuts(root cell) {
	clear(p.cuts.cells)
	p.cuts.visited = 0
	p.descend(root)
	p.work += 3 * int(p.cuts.visited)
}

// descend returns the earliest cell that the branch of c touches.
func (p *position) descend(c cell) (earliest cell) {
	cells := p.cuts.cells
	p.cuts.visited++
	order, severs := p.cuts.visited, sideSet(0)
	cells[c].order, earliest = order, order
	for side, next := range &p.next[c] {
		if p.free[next] == 0 {
			continue
		}
		touched := cells[next].order
		if touched == 0 {
			touched = p.descend(next)
			if touched >= order {
				severs |= 1 << side
			}
		}
		earliest = min(earliest, touched)
	}
	cells[c].size, cells[c].severs = p.cuts.visited-order+1, severs
	return earliest
}

// around returns the sides of a crate that the player could walk to from one of them, and the size of that region.
func (p *position) around(s crateSide) (sides sideSet, size int) {
	cells, next := p.cuts.cells, &p.next[s.cell()]
	severs := cells[s.cell()].severs
	for side, c := range next {
		sides |= sideSet(p.free[c]) << side
	}
	size = int(p.cuts.visited) - 1
	for branchSide := lurd.Direction(0); severs>>branchSide != 0; branchSide++ {
		if !severs.has(branchSide) {
			continue
		}
		branch, within := cells[next[branchSide]], sideSet(0)
		for side, c := range next {
			if cells[c].order-branch.order < branch.size {
				within |= 1 << side
			}
		}
		if within.has(s.side()) {
			return within, int(branch.size)
		}
		sides, size = sides&^within, size-int(branch.size)
	}
	return sides, size
}

// pieces returns the number of regions that a crate on c would leave of its own.
func (p *position) pieces(c cell) int {
	at := &p.cuts.cells[c]
	return bits.OnesCount8(uint8(at.severs)) + oneIf(at.order > 1)
}

// stop is a place to which one crate can be hauled.
type stop struct {
	crate crateSide
	// sides and reach are those of the player's region there.
	sides sideSet
	reach uint16
	// steps counts the pushes or pulls, and before is the stop that the last one left.
	steps, before uint16
}

// haul finds everywhere that one more crate could be pushed or pulled to, from any of some starts, while the others
// stay put. It keeps to the live sides, unless that is nil. The nearest stops come first. They are valid until the next
// haul. It needs findCuts.
func (p *position) haul(w way, live []sideSet, from ...crateSide) []stop {
	for _, s := range p.stops {
		p.taken[s.crate.cell()] = 0
	}
	p.stops = p.stops[:0]
	for _, s := range from {
		if p.cuts.cells[s.cell()].order != 0 && p.free[p.playerAt(s)] != 0 && !p.taken[s.cell()].has(s.side()) {
			p.arrive(s, 0, 0)
		}
	}
	for i := 0; i < len(p.stops); i++ {
		at := p.stops[i]
		for side := range lurd.Direction(4) {
			to, needs := p.step(w, sideOf(at.crate.cell(), side))
			if !at.sides.has(side) || p.free[needs] == 0 || p.taken[to.cell()].has(side) {
				continue
			}
			if live == nil || live[to.cell()].has(side) {
				p.arrive(to, at.steps+1, uint16(i))
			}
		}
	}
	p.work += 5 * len(p.stops)
	return p.stops
}

func (p *position) arrive(s crateSide, steps, before uint16) {
	sides, reach := p.around(s)
	p.taken[s.cell()] |= sides
	p.stops = append(p.stops, stop{s, sides, uint16(reach), steps, before})
}

// canStep reports whether the player can walk to a side of a crate, and push or pull from there. It needs walk.
func (p *position) canStep(w way, live []sideSet, from crateSide) (to crateSide, ok bool) {
	to, needs := p.step(w, from)
	return to, p.reaches(p.playerAt(from)) && p.free[needs] != 0 && (live == nil || live[to.cell()].has(to.side()))
}

// haulCrate lifts the crate on c, and returns where the player could haul it. It needs walk. The first stop, if there
// is any, is where the crate stood.
func (p *position) haulCrate(w way, live []sideSet, c cell) []stop {
	movable := gone
	for side := range lurd.Direction(4) {
		if _, ok := p.canStep(w, live, sideOf(c, side)); ok {
			movable = sideOf(c, side)
		}
	}
	p.lift(c)
	if movable == gone {
		return nil
	}
	p.findCuts(c)
	return p.haul(w, live, movable)
}

// everySide returns all four sides of crates on some cells.
func everySide(cells ...cell) (sides []crateSide) {
	for _, c := range cells {
		for side := range lurd.Direction(4) {
			sides = append(sides, sideOf(c, side))
		}
	}
	return sides
}
