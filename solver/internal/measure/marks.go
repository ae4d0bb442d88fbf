package measure

import "cratemill/solver/internal/measure/graph"

// marks is what a rule remembers of some crates. It holds three bytes for each, in the order of their cells: the
// cell, and a mark that isn't 0. Being a string makes it comparable.
type marks string

const markSize = 3

func (m marks) cellAt(i int) uint16 { return uint16(m[i])<<8 | uint16(m[i+1]) }

// place returns where a cell has its entry, or would have.
func (m marks) place(cell uint16) (i int) {
	for i < len(m) && m.cellAt(i) < cell {
		i += markSize
	}
	return i
}

// without drops a cell's entry and returns its mark, or 0 if it had none.
func (m marks) without(cell uint16) (rest marks, mark byte) {
	i := m.place(cell)
	if i == len(m) || m.cellAt(i) != cell {
		return m, 0
	}
	return m[:i] + m[i+markSize:], m[i+2]
}

// with marks the crate on a cell that has no entry. A crate that has fallen is forgotten, as is a mark of 0.
func (m marks) with(cell uint16, mark byte) marks {
	if cell == graph.Nowhere || mark == 0 {
		return m
	}
	i := m.place(cell)
	return m[:i] + marks([]byte{byte(cell >> 8), byte(cell), mark}) + m[i:]
}
