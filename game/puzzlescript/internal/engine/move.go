package engine

import (
	"math/bits"
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

// layer is a collision layer on which something can move.
type layer struct {
	// number is the layer's index in the program.
	number int
	// moves has up, down, left, right and action. One that the layer can't have has the empty plane.
	moves   [5]movement
	objects []movable
	// stirred has the movements that have been given in this tick.
	stirred program.Move
}

type movement struct {
	plane             plane
	setting, clearing alarm
	stride            int
	// open has the cells from which the move meets neither the edge nor an object that never changes.
	open []uint64
}

type movable struct {
	plane             plane
	setting, clearing alarm
}

const directions = program.AnyMove &^ program.Action

// moveObjects makes each movement whose way is free, cell by cell, until none is. Those that fail stay in their planes.
func (m *Machine) moveObjects() {
	for i := range m.layers {
		l := &m.layers[i]
		for more := l.stirred&directions != 0; more; {
			more = m.sweep(l) && m.spend(m.words)
		}
	}
}

// sweep tries each movement of a layer once, and reports whether one that failed might succeed now.
func (m *Machine) sweep(l *layer) (more bool) {
	waiting := false
	for w := range m.words {
		var movers uint64
		for ways := uint8(l.stirred & directions); ways != 0; ways &= ways - 1 {
			move := &l.moves[bits.TrailingZeros8(ways)%4]
			movers |= m.bits[int(move.plane)+w] & move.open[w]
		}
		for ; movers != 0; movers &= movers - 1 {
			moved := m.moveOne(l, w*64+bits.TrailingZeros64(movers))
			more = more || moved && waiting
			waiting = waiting || !moved
		}
	}
	return more
}

func (m *Machine) moveOne(l *layer, from int) bool {
	ways := uint8(l.stirred)
	move := &l.moves[bits.TrailingZeros8(ways)%4]
	for !m.has(move.plane, from) {
		ways &= ways - 1
		move = &l.moves[bits.TrailingZeros8(ways)%4]
	}
	to := from + move.stride
	// A rule can take an object away and leave its movement, so there may be none.
	var mover *movable
	for i := range l.objects {
		if m.has(l.objects[i].plane, to) {
			return false
		}
		if m.has(l.objects[i].plane, from) {
			mover = &l.objects[i]
		}
	}
	m.bits[int(move.plane)+from>>6] &^= 1 << (from & 63)
	if mover != nil {
		m.bits[int(mover.plane)+from>>6] &^= 1 << (from & 63)
		m.set(mover.plane, to)
		m.touch(int(mover.plane) + from>>6)
		m.touch(int(mover.plane) + to>>6)
		m.raise(mover.clearing)
		m.raise(mover.setting)
	}
	return true
}

// stopAll clears the movements that are left, and the claims on them.
func (m *Machine) stopAll() {
	for i := range m.layers {
		l := &m.layers[i]
		for ; l.stirred != 0; l.stirred &= l.stirred - 1 {
			move := &l.moves[bits.TrailingZeros8(uint8(l.stirred))]
			for w := int(move.plane); w < int(move.plane)+m.words; w++ {
				m.bits[w] = 0
			}
			m.raise(move.clearing)
			m.starve(move.setting)
		}
	}
	for _, slot := range m.claimed {
		m.claims[slot] = 0
	}
	m.claimed = m.claimed[:0]
}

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
// of those is new.
func (m *Machine) banFailedGroups() bool {
	before := m.banned
	for _, slot := range m.claimed {
		cell := int(slot) / len(m.scope.Layers)
		for i := range m.layers {
			l := &m.layers[i]
			rigid := m.claims[cell*len(m.scope.Layers)+l.number]
			if rigid != 0 && slices.ContainsFunc(l.moves[:4], func(move movement) bool { return m.has(move.plane, cell) }) {
				m.banned |= 1 << rigid
				break
			}
		}
	}
	return m.banned != before && m.work >= 0
}
