package engine

import "slices"

// rigidity tracks which rigid group answers for each movement.
type rigidity struct {
	// claims has a group's number for each layer of each cell, and is nil if no rule is rigid. claimed lists those
	// that are set.
	claims  []uint8
	claimed []int32
	// banned has a bit for each group that this tick must do without.
	banned uint32
}

// claim is the layers of one cell of a run that a rigid rule answers for.
type claim struct {
	offset int
	layers []int
}

func (m *Machine) claim(cell int, layers []int, rigid uint8) bool {
	first := cell * len(m.scope.Layers)
	if !slices.ContainsFunc(layers, func(layer int) bool { return m.claims[first+layer] == 0 }) {
		return false
	}
	for _, layer := range layers {
		m.claims[first+layer] |= rigid
		m.claimed = append(m.claimed, int32(first+layer))
	}
	return true
}

// banFailedGroups bans the group of the lowest claimed movement that failed in each cell, and reports whether any
// of those is new. It then drops all claims.
func (m *Machine) banFailedGroups() bool {
	before := m.banned
	for _, slot := range m.claimed {
		cell := int(slot) / len(m.scope.Layers)
		failed := func(move movement) bool { return move.plane != nil && move.has(uint(cell)) }
		for i := range m.layers {
			l := &m.layers[i]
			rigid := m.claims[cell*len(m.scope.Layers)+l.number]
			if rigid != 0 && slices.ContainsFunc(l.moves[:4], failed) {
				m.banned |= 1 << rigid
				break
			}
		}
	}
	for _, slot := range m.claimed {
		m.claims[slot] = 0
	}
	m.claimed = m.claimed[:0]
	return m.banned != before && m.work >= 0
}
