package engine

import "math/bits"

// width is the type of a set's words after the first. The compiler makes one copy of the engine for each.
type width interface {
	[0]uint64 | [1]uint64 | [3]uint64 | [15]uint64 | [63]uint64 | [255]uint64
}

// cell is the place of a floor cell in a set.
type cell = uint16

// set is a bitboard: a ring of bits, one for each floor cell. The first word stands apart so that in a room of one
// word the loops compile to nothing, and the set lives in a register.
type set[W width] struct {
	rest  W
	first uint64
}

func (a set[W]) or(b set[W]) set[W] {
	a.first |= b.first
	for i := range len(a.rest) {
		a.rest[i] |= b.rest[i]
	}
	return a
}

func (a set[W]) and(b set[W]) set[W] {
	a.first &= b.first
	for i := range len(a.rest) {
		a.rest[i] &= b.rest[i]
	}
	return a
}

func (a set[W]) minus(b set[W]) set[W] {
	a.first &^= b.first
	for i := range len(a.rest) {
		a.rest[i] &^= b.rest[i]
	}
	return a
}

func (a set[W]) xor(b set[W]) set[W] {
	a.first ^= b.first
	for i := range len(a.rest) {
		a.rest[i] ^= b.rest[i]
	}
	return a
}

func (a set[W]) empty() bool {
	for i := range len(a.rest) {
		a.first |= a.rest[i]
	}
	return a.first == 0
}

func (a set[W]) has(c cell) bool {
	if len(a.rest) > 0 && c >= 64 {
		a.first = a.rest[c/64-1]
	}
	return a.first&(1<<(c%64)) != 0
}

// word returns the word that holds a cell, for loops that can't afford to copy a wide set.
func (a *set[W]) word(c cell) *uint64 {
	if c >= 64 {
		return &a.rest[c/64-1]
	}
	return &a.first
}

// holds is has, for those loops.
func (a *set[W]) holds(c cell) bool { return *a.word(c)>>(c%64)&1 != 0 }

// toggle adds c if it is absent, and removes it if it is present.
func (a set[W]) toggle(c cell) set[W] {
	if len(a.rest) > 0 && c >= 64 {
		a.rest[c/64-1] ^= 1 << (c % 64)
	} else {
		a.first ^= 1 << (c % 64)
	}
	return a
}

// withIf adds c if the condition holds, without a branch.
func (a set[W]) withIf(condition bool, c cell) set[W] {
	if bit := uint64(oneIf(condition)) << (c % 64); len(a.rest) > 0 && c >= 64 {
		a.rest[c/64-1] |= bit
	} else {
		a.first |= bit
	}
	return a
}

// toggleIf toggles c if the condition holds, without a branch.
func (a set[W]) toggleIf(condition bool, c cell) set[W] {
	if bit := uint64(oneIf(condition)) << (c % 64); len(a.rest) > 0 && c >= 64 {
		a.rest[c/64-1] ^= bit
	} else {
		a.first ^= bit
	}
	return a
}

// pop returns the lowest cell of a set that isn't empty, and the others.
func (a set[W]) pop() (cell, set[W]) {
	if a.first == 0 {
		for i := range len(a.rest) {
			if word := a.rest[i]; word != 0 {
				a.rest[i] &= word - 1
				return cell(64*i + 64 + bits.TrailingZeros64(word)), a
			}
		}
	}
	c := cell(bits.TrailingZeros64(a.first))
	a.first &= a.first - 1
	return c, a
}

// list appends the members, lowest first.
func (a set[W]) list(cells []cell) []cell {
	for !a.empty() {
		var c cell
		c, a = a.pop()
		cells = append(cells, c)
	}
	return cells
}

func (a set[W]) count() int {
	n := bits.OnesCount64(a.first)
	for i := range len(a.rest) {
		n += bits.OnesCount64(a.rest[i])
	}
	return n
}

// countBelow returns how many members come before c.
func (a set[W]) countBelow(c cell) int {
	n, word := 0, a.first
	for i := range len(a.rest) {
		if int(c/64) > i {
			n, word = n+bits.OnesCount64(word), a.rest[i]
		}
	}
	return n + bits.OnesCount64(word&(1<<(c%64)-1))
}

// rotation is a distance around the ring, from 1 to 126. One of more than 63 is made in two equal hops, so it is even.
// It is stored as its hop, plus 64 if there are two.
type rotation uint

func rotationOf(distance int) rotation {
	if distance > 63 {
		return rotation(64 + distance/2)
	}
	return rotation(distance)
}

// raise moves every member up the ring. Only the widest sets have rows so long as to need a second hop. The first
// word is written with 64-n, which the compiler makes a rotation in a room of one word.
func (a set[W]) raise(n rotation) set[W] {
	for ; ; n &= 63 {
		carry := a.first
		for i := range len(a.rest) {
			carry, a.rest[i] = a.rest[i], a.rest[i]<<(n&63)|carry>>(-n&63)
		}
		a.first = a.first<<(n&63) | carry>>(64-n&63)
		if len(a.rest) < 63 || n < 64 {
			return a
		}
	}
}

// lower undoes raise.
func (a set[W]) lower(n rotation) set[W] {
	for ; ; n &= 63 {
		carry := a.first
		for i := len(a.rest) - 1; i >= 0; i-- {
			carry, a.rest[i] = a.rest[i], a.rest[i]>>(n&63)|carry<<(-n&63)
		}
		a.first = a.first>>(n&63) | carry<<(64-n&63)
		if len(a.rest) < 63 || n < 64 {
			return a
		}
	}
}

// hash mixes every bit into the high bits of the result.
func (a set[W]) hash() uint64 {
	const golden = 0x9e3779b97f4a7c15
	h := a.first * golden
	for i := range len(a.rest) {
		h = (h ^ h>>32 ^ a.rest[i]) * golden
	}
	return (h ^ h>>32) * golden
}

func wordsIn[W width]() int {
	var rest W
	return len(rest) + 1
}

func only[W width](c cell) set[W] { return set[W]{}.toggle(c) }
