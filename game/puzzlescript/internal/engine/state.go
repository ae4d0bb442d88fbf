package engine

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

// store packs and unpacks positions. A packed position lists the words of the planes that differ from the start, and
// ends in a zero. Each has:
//
//   - how far it is from the word before, as a varint;
//   - a byte that says which of its bytes is the first to differ, and how many more there are up to the last;
//   - the flipped bits of those bytes.
type store struct {
	// origin and base are the words of the start, and of the position that the turn began in.
	origin, base []uint64
	// loaded is base, packed.
	loaded []byte
	marks  []marks
	// owners has the plane of each word.
	owners []*plane
}

// marks has two bits for each of 64 words.
type marks struct {
	// moved is set where base differs from the origin, and dirty where the planes may differ from base.
	moved, dirty uint64
}

func (m *Machine) touch(word uint) { m.marks[word/64].dirty |= 1 << (word % 64) }

// clean notes that the planes are the same as base.
func (m *Machine) clean() {
	for i := range m.marks {
		m.marks[i].dirty = 0
	}
}

func (m *Machine) isClean() bool {
	return !slices.ContainsFunc(m.marks, func(words marks) bool { return words.dirty != 0 })
}

// rebase makes the present position the start.
func (m *Machine) rebase() {
	m.origin = slices.Clone(m.bits[:m.end])
	m.base = slices.Clone(m.origin)
	clear(m.marks)
	m.loaded = Start()
	m.findPlayers()
}

func (m *Machine) pack(state []byte) []byte {
	last := m.first - 1
	for i, marks := range m.marks {
		for words := marks.moved | marks.dirty; words != 0; words &= words - 1 {
			word := i*64 + bits.TrailingZeros64(words)
			flips := m.bits[word] ^ m.origin[word]
			if flips == 0 {
				continue
			}
			skipped := uint(bits.TrailingZeros64(flips)) & 56
			flips >>= skipped
			more := (bits.Len64(flips) - 1) >> 3
			state = append(binary.AppendUvarint(state, uint64(word-last)), byte(skipped)|byte(more))
			state = binary.LittleEndian.AppendUint64(state, flips)[:len(state)+1+more]
			last = word
		}
	}
	return append(state, 0)
}

// load sets up a position. A search plays each key from one position in turn, so that is unpacked only once.
func (m *Machine) load(state []byte) {
	isNew := !bytes.Equal(state, m.loaded)
	if isNew {
		m.unpack(state)
	}
	m.revert(m.base)
	m.clean()
	if isNew {
		m.findPlayers()
	}
}

func (m *Machine) unpack(state []byte) {
	for i, old := range m.marks {
		for words := old.moved; words != 0; words &= words - 1 {
			word := i*64 + bits.TrailingZeros64(words)
			m.base[word] = m.origin[word]
		}
		m.marks[i] = marks{dirty: old.dirty | old.moved}
	}
	// With room after it, any of its words can be read whole.
	rest := binary.LittleEndian.AppendUint64(append(m.loaded[:0], state...), 0)
	m.loaded = rest[:len(state)]
	for word := uint(m.first - 1); rest[0] != 0; {
		gap, size := binary.Uvarint(rest)
		word += uint(gap)
		skipped, more := rest[size]&56, rest[size]&7
		flips := binary.LittleEndian.Uint64(rest[size+1:]) & (^uint64(0) >> (56 - 8*more))
		m.base[word] ^= flips << skipped
		m.marks[word/64].moved |= 1 << (word % 64)
		m.touch(word)
		rest = rest[size+2+int(more):]
	}
}

// revert brings back the words of an earlier time in this turn.
func (m *Machine) revert(earlier []uint64) {
	for i, marks := range m.marks {
		for words := marks.dirty; words != 0; words &= words - 1 {
			word := i*64 + bits.TrailingZeros64(words)
			m.owners[word].alert(m.bits[word], earlier[word])
			m.bits[word] = earlier[word]
		}
	}
}

// alert raises the alarms for a change to one of a plane's words.
func (p *plane) alert(old, now uint64) {
	if old&^now != 0 {
		p.clearing.raise()
	}
	if now&^old != 0 {
		p.setting.raise()
	}
}

// copyObjects copies the objects to their saved copies, or back.
func (m *Machine) copyObjects(to, from int) {
	for i, now := range m.bits[from:][:m.end-m.saved] {
		if word := to + i; m.bits[word] != now {
			m.owners[word].alert(m.bits[word], now)
			m.bits[word] = now
			m.touch(uint(word))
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

// board returns the objects, reading those that change so many words further on.
func (m *Machine) board(offset int) program.Board {
	b := program.NewBoard(m.width, m.height, len(m.scope.Layers))
	for object, p := range m.objects {
		if p == nil {
			continue
		}
		words, layer := p.words, m.scope.LayerOf[object]
		if !p.fixed {
			words = m.bits[p.at+offset:][:m.words]
		}
		for w, cells := range words {
			for ; cells != 0; cells &= cells - 1 {
				b.At(w*64 + bits.TrailingZeros64(cells))[layer] = program.Object(object)
			}
		}
	}
	return b
}
