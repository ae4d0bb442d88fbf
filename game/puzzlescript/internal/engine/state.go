package engine

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"cratemill/game/puzzlescript/internal/program"
)

// store packs and unpacks positions. A packed position lists the bytes of the planes that differ from the start: for
// each, how far it is from the last as a varint, and its flipped bits. A zero ends the list.
type store struct {
	// origin and base are the words of the start, and of the position that the turn began in.
	origin, base []uint64
	// loaded is base, packed.
	loaded []byte
	// The words are divided into up to 64 bands, of 1<<bandShift each. In the bands of moved, base may differ from
	// origin. In those of dirty, the planes may differ from base.
	bandShift    uint8
	moved, dirty uint64
	// clearing has the alarm for clearing bits of each word. That for setting them is the next.
	clearing []alarm
}

func (m *Machine) touch(word int) { m.dirty |= 1 << (uint(word) >> (m.bandShift % 64)) }

// band returns the words of the lowest of some bands.
func (m *Machine) band(bands uint64) (from, to int) {
	from = bits.TrailingZeros64(bands) << (m.bandShift % 64)
	return from, min(from+1<<(m.bandShift%64), int(m.end))
}

// rebase makes the present position the start.
func (m *Machine) rebase() []byte {
	m.origin = append(m.origin[:0], m.bits[:m.end]...)
	m.base = append(m.base[:0], m.origin...)
	m.moved, m.dirty = 0, 0
	m.loaded = m.pack(m.loaded[:0])
	return bytes.Clone(m.loaded)
}

func (m *Machine) pack(state []byte) []byte {
	last := int(m.first)*8 - 1
	for bands := m.moved | m.dirty; bands != 0; bands &= bands - 1 {
		for word, end := m.band(bands); word < end; word++ {
			for flips := m.bits[word] ^ m.origin[word]; flips != 0; {
				shift := uint(bits.TrailingZeros64(flips)) & 56
				at := word*8 + int(shift/8)
				state = append(binary.AppendUvarint(state, uint64(at-last)), byte(flips>>shift))
				flips &^= 0xff << shift
				last = at
			}
		}
	}
	return append(state, 0)
}

// load sets up a position. A search plays each key from one position in turn, so that is unpacked only once.
func (m *Machine) load(state []byte) {
	if !bytes.Equal(state, m.loaded) {
		m.unpack(state)
	}
	m.revert(m.base)
	m.dirty = 0
}

func (m *Machine) unpack(state []byte) {
	m.loaded = append(m.loaded[:0], state...)
	for bands := m.moved; bands != 0; bands &= bands - 1 {
		for word, end := m.band(bands); word < end; word++ {
			m.base[word] = m.origin[word]
		}
	}
	m.dirty |= m.moved
	m.moved = 0
	for at := uint(m.first)*8 - 1; state[0] != 0; {
		gap, size := binary.Uvarint(state)
		at += uint(gap)
		m.base[at/8] ^= uint64(state[size]) << (at % 8 * 8)
		m.moved |= 1 << (at / 8 >> (m.bandShift % 64) % 64)
		state = state[size+1:]
	}
	m.dirty |= m.moved
}

// revert brings back the words of an earlier time in this turn.
func (m *Machine) revert(earlier []uint64) {
	for bands := m.dirty; bands != 0; bands &= bands - 1 {
		for word, end := m.band(bands); word < end; word++ {
			if m.bits[word] != earlier[word] {
				m.write(word, earlier[word])
			}
		}
	}
}

// write replaces a word of an object's plane, and alerts the rules. The caller marks it as dirty.
func (m *Machine) write(word int, value uint64) {
	old := m.bits[word]
	m.bits[word] = value
	if old&^value != 0 {
		m.raise(m.clearing[word])
	}
	if value&^old != 0 {
		m.raise(m.clearing[word] + alarm(len(m.alert)))
	}
}

// copyObjects copies the objects to their saved copies, or back.
func (m *Machine) copyObjects(to, from plane) {
	for i := range int(m.end - m.saved) {
		if m.bits[int(to)+i] != m.bits[int(from)+i] {
			m.write(int(to)+i, m.bits[int(from)+i])
			m.touch(int(to) + i)
		}
	}
}

// Position unpacks a position.
func (m *Machine) Position(state []byte) program.Position {
	m.load(state)
	position := program.Position{Board: m.board(0)}
	position.Saved = position.Board
	if m.end > m.saved {
		position.Saved = m.board(m.saved - m.first)
	}
	return position
}

// board returns the objects, reading those that change so much further on.
func (m *Machine) board(offset plane) program.Board {
	b := program.NewBoard(m.width, m.height, len(m.scope.Layers))
	for object, p := range m.objects {
		if m.changes(p) {
			p += offset
		}
		m.cells = appendCells(m.cells[:0], m.plane(p))
		for _, cell := range m.cells {
			b.At(int(cell))[m.scope.LayerOf[object]] = program.Object(object)
		}
	}
	return b
}
