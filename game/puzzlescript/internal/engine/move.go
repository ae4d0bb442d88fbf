package engine

import (
	"math/bits"

	"cratemill/game/puzzlescript/internal/program"
)

// layer is a collision layer on which something can move.
type layer struct {
	// number is the layer's index in the program.
	number int
	// moves has up, down, left, right and action. One that the layer can't have has no plane.
	moves [5]movement
	// objects are those that change.
	objects []*plane
	// stirred has the movements that have been given in this tick.
	stirred program.Move
}

type movement struct {
	*plane
	stride int
	// open has the cells from which the move meets neither the edge nor an object that never changes.
	open []uint64
}

// lowest returns the first of some movements.
func (l *layer) lowest(moves program.Move) *movement {
	return &l.moves[bits.TrailingZeros8(uint8(moves))]
}

const directions = program.AnyMove &^ program.Action

// players are those on one layer, in one word.
type players struct {
	hit
	layer *layer
}

func (m *Machine) findPlayers() {
	m.players = m.players[:0]
	for h := m.player.next(0); h.cells != 0; h = m.player.next(h.word + 1) {
		for _, p := range m.playerPlanes {
			if p.words[h.word]&h.cells != 0 {
				m.players = append(m.players, players{hit{h.word, p.words[h.word] & h.cells}, p.layer})
			}
		}
	}
}

// press gives the players the movement of a key.
func (m *Machine) press(key program.Move) {
	for _, p := range m.players {
		move := p.layer.lowest(key)
		move.words[p.word] |= p.cells
		move.setting.raise()
		p.layer.stirred |= key
	}
}

// playersStayed reports whether there were players, and each of their cells still holds one.
func (m *Machine) playersStayed() bool {
	for _, left := range m.players {
		for _, p := range m.playerPlanes {
			left.cells &^= p.words[left.word]
		}
		if left.cells != 0 {
			return false
		}
	}
	return len(m.players) > 0
}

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
	ways := l.stirred & directions
	first := l.lowest(ways)
	waiting := false
	for w, movers := range first.words {
		movers &= first.open[w]
		for others := ways & (ways - 1); others != 0; others &= others - 1 {
			movers |= l.lowest(others).words[w] & l.lowest(others).open[w]
		}
		for ; movers != 0; movers &= movers - 1 {
			from := uint(w*64 + bits.TrailingZeros64(movers))
			move := first
			for others := ways & (ways - 1); others != 0 && !move.has(from); others &= others - 1 {
				move = l.lowest(others)
			}
			moved := m.moveOne(l, move, from)
			more = more || moved && waiting
			waiting = waiting || !moved
		}
	}
	return more
}

func (m *Machine) moveOne(l *layer, move *movement, from uint) bool {
	to := from + uint(move.stride)
	// A rule can take an object away and leave its movement, so there may be none.
	var mover *plane
	fromBit, toBit := uint64(1)<<(from%64), uint64(1)<<(to%64)
	for _, p := range l.objects {
		if p.words[to/64]&toBit != 0 {
			return false
		}
		if p.words[from/64]&fromBit != 0 {
			mover = p
		}
	}
	move.words[from/64] ^= fromBit
	if mover != nil {
		mover.words[from/64] ^= fromBit
		mover.words[to/64] ^= toBit
		m.touch(uint(mover.at) + from/64)
		m.touch(uint(mover.at) + to/64)
		mover.clearing.raise()
		mover.setting.raise()
	}
	return true
}

// stopAll clears the movements that are left.
func (m *Machine) stopAll() {
	for i := range m.layers {
		l := &m.layers[i]
		for ; l.stirred != 0; l.stirred &= l.stirred - 1 {
			move := l.lowest(l.stirred)
			clear(move.words)
			move.clearing.raise()
			move.starve()
		}
	}
}
