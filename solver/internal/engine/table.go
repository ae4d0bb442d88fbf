package engine

import "math/bits"

const pageSize = 1 << 10

// list is a slice that grows a page at a time, so that it never copies and its elements never move.
type list[E any] struct {
	pages []*[pageSize]E
	len   uint32
}

func (l *list[E]) at(i uint32) *E { return &l.pages[i/pageSize][i%pageSize] }

// grow returns a new last element, which may hold what an earlier search left there.
func (l *list[E]) grow() *E {
	if int(l.len/pageSize) == len(l.pages) {
		l.pages = append(l.pages, new([pageSize]E))
	}
	l.len++
	return l.at(l.len - 1)
}

// entry is a layout of crates, and what a search knows about it.
type entry[W width, V any] struct {
	crates set[W]
	value  V
}

// table numbers layouts in the order in which they are first seen. It is a hash table with linear probing.
type table[W width, V any] struct {
	list[entry[W, V]]
	// A slot is 0, or an entry's number plus 1. The high bits, which no number needs, hold more of the entry's hash,
	// so that a probe seldom reads the wrong entry.
	slots []uint32
	// shift turns a hash into a slot's place.
	shift uint8
	// touched keeps the compiler from dropping the reads of [table.prefetch].
	touched uint32
}

const firstSlots = 1 << 12

// reset empties the table and keeps its memory.
func (t *table[W, V]) reset() {
	t.len = 0
	t.resize(firstSlots)
}

func (t *table[W, V]) resize(slots int) {
	if slots <= cap(t.slots) {
		t.slots = t.slots[:slots]
		clear(t.slots)
	} else {
		t.slots = make([]uint32, slots)
	}
	t.shift = uint8(bits.LeadingZeros64(uint64(slots - 1)))
	mask := uint32(slots - 1)
	for i := range t.len {
		hash := t.at(i).crates.hash()
		place := uint32(hash >> t.shift)
		for t.slots[place] != 0 {
			place = (place + 1) & mask
		}
		t.slots[place] = uint32(hash)&^mask | (i + 1)
	}
}

// locate returns the first entry with the given layout, and adds it with a zero value if there is none.
func (t *table[W, V]) locate(crates set[W]) (number uint32, e *entry[W, V], added bool) {
	if int(t.len) >= len(t.slots)/2 {
		t.resize(2 * len(t.slots))
	}
	hash, mask := crates.hash(), uint32(len(t.slots)-1)
	tag := uint32(hash) &^ mask
	place := uint32(hash >> (t.shift & 63))
	for ; t.slots[place] != 0; place = (place + 1) & mask {
		if slot := t.slots[place] ^ tag; slot <= mask {
			e = t.at(slot - 1)
			if e.crates == crates {
				return slot - 1, e, false
			}
		}
	}
	e = t.grow()
	*e = entry[W, V]{crates: crates}
	t.slots[place] = tag | t.len
	return t.len - 1, e, true
}

// prefetch reads the memory that locate is about to need. These reads don't wait for one another, as its own would.
func (t *table[W, V]) prefetch(successors []successor[W]) {
	const cachedSlots = 1 << 15
	if len(t.slots) <= cachedSlots {
		return
	}
	touched, mask := uint32(0), uint32(len(t.slots)-1)
	for i := range successors {
		touched += t.slots[successors[i].crates.hash()>>(t.shift&63)]
	}
	for i := range successors {
		hash := successors[i].crates.hash()
		slot := t.slots[hash>>(t.shift&63)] ^ uint32(hash)&^mask
		touched += uint32(t.at((slot - 1) * uint32(oneIf(slot-1 < t.len))).crates.first)
	}
	t.touched = touched
}
