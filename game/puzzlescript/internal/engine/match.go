package engine

import (
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

// pattern is the runs between two brackets, and its matches: the cell of each run in turn.
type pattern struct {
	runs    []run
	matches []int32
	// at is the index in matches of the one that is being tried.
	at int
}

// findMatches lists the matches of each pattern, in the order in which they are tried.
func (m *Machine) findMatches(r *rule) bool {
	for i := range r.patterns {
		p := &r.patterns[i]
		p.matches, p.at = p.runs[0].appendCells(p.matches[:0], p.runs[0].first), 0
		if len(p.matches) > 1 && r.direction&(program.Left|program.Right) != 0 {
			m.sortAlongRows(p.matches)
		}
		m.work -= len(p.matches)
		if len(p.runs) > 1 {
			m.cells, p.matches = p.matches, m.cells[:0]
			for _, cell := range m.cells {
				m.bridge(p, r.direction, [3]int32{cell}, 1)
			}
		}
		if len(p.matches) == 0 {
			return false
		}
	}
	return !m.halted
}

func (m *Machine) sortAlongRows(cells []int32) {
	for i, cell := range cells {
		cells[i] = m.rank[cell]
	}
	slices.Sort(cells)
	for i, rank := range cells {
		cells[i] = m.ranked[rank]
	}
}

// bridge adds the matches of a pattern whose first runs are at some cells, by looking past the ellipsis after them.
func (m *Machine) bridge(p *pattern, direction program.Move, cells [3]int32, placed int) {
	last, next := &p.runs[placed-1], &p.runs[placed]
	from, stride := int(cells[placed-1]), m.stride(direction)
	room := m.room(from, direction)
	if len(p.matches) > len(p.runs)*program.MaxMatches {
		m.work = -1
	}
	if !m.spend(room/4 + 1) {
		return
	}
	for steps := last.length - last.lead + next.lead; steps <= room; steps++ {
		cell := uint(from + steps*stride)
		if next.anchor[cell/64]>>(cell%64)&1 == 0 || !next.passes(cell) {
			continue
		}
		cells[placed] = int32(cell)
		if placed+1 < len(p.runs) {
			m.bridge(p, direction, cells, placed+1)
		} else {
			p.matches = append(p.matches, cells[:placed+1]...)
		}
	}
}

// room returns how many cells lie beyond one in a direction.
func (m *Machine) room(cell int, direction program.Move) int {
	x := int(uint32(cell) / uint32(m.height))
	y := cell - x*m.height
	switch direction {
	case program.Up:
		return y
	case program.Down:
		return m.height - 1 - y
	case program.Left:
		return x
	}
	return m.width - 1 - x
}

// applyInOrder applies each combination of the patterns' matches that still holds. The first pattern varies fastest.
func (m *Machine) applyInOrder(r *rule) (changed bool) {
	for m.spend(len(r.patterns)) {
		if !changed || stillHolds(r.patterns) {
			changed = m.applyMatch(r) || changed
		}
		if !nextMatch(r.patterns) {
			break
		}
	}
	return changed
}

func nextMatch(patterns []pattern) bool {
	for i := range patterns {
		p := &patterns[i]
		p.at += len(p.runs)
		if p.at < len(p.matches) {
			return true
		}
		p.at = 0
	}
	return false
}

func stillHolds(patterns []pattern) bool {
	for i := range patterns {
		p := &patterns[i]
		for j := range p.runs {
			if !p.runs[j].passes(uint(p.matches[p.at+j])) {
				return false
			}
		}
	}
	return true
}

func (m *Machine) applyMatch(r *rule) (changed bool) {
	for i := range r.patterns {
		p := &r.patterns[i]
		for j := range p.runs {
			cell := uint(p.matches[p.at+j])
			changed = m.apply(&p.runs[j], hit{cell / 64, 1 << (cell % 64)}) || changed
			for _, c := range p.runs[j].claims {
				changed = m.claim(int(cell)+c.offset, c.layers, r.group.rigid) || changed
			}
		}
	}
	return changed
}
