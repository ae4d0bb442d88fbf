// Package engine plays one level of a program fast. Package plain says what the result must be.
//
// Each object, and each movement of each layer, is a plane: one bit a cell. A rule is matched on 64 cells at a time,
// by shifting planes onto one another. What can't change in this level is worked into the rules beforehand. A rule
// that has nothing to do sleeps until a write to some plane could give it work, even from one position to the next.
package engine

import (
	"math/bits"

	"cratemill/game/puzzlescript/internal/program"
)

// Machine is a level and the position that it last played. One goroutine may use it at a time.
type Machine struct {
	scope         *program.Scope
	width, height int
	// words is the length of a plane.
	words int
	// bits has all planes: the objects that change, their saved copies if there is a restart, the movements, and
	// then what never changes. There is slack at both ends, so that a shifted read stays inside.
	bits []uint64
	// The words from first to saved are the objects that change, and those from saved to end are their copies.
	first, saved, end int
	// objects has the plane of each object, or nil if it can't be in this level.
	objects      []*plane
	playerPlanes []*plane
	layers       []layer

	rules       []*rule
	early, late []stretch
	wins        []condition
	player      test
	// alert has the rules that may have work.
	alert []ruleSet

	store
	turn
	rigidity
	// rank is the place of each cell when they are counted along rows, and ranked is the reverse.
	rank, ranked []int32
}

type plane struct {
	// at is the index in [Machine.bits] of the first of its words.
	at    int
	words []uint64
	// setting and clearing alert the rules that such a write may give work.
	setting, clearing alarm
	// layer is that of an object or a movement, if anything can move on it.
	layer *layer
	// move is set for the plane of a movement, fixed for one that never changes, and player for a player's.
	move          program.Move
	fixed, player bool
}

func (p *plane) has(cell uint) bool { return p.words[cell/64]>>(cell%64)&1 != 0 }

func (p *plane) flip(cell uint) { p.words[cell/64] ^= 1 << (cell % 64) }

func (p *plane) alarm(set bool) *alarm {
	if set {
		return &p.setting
	}
	return &p.clearing
}

// ruleSet has three bits for each of 64 rules. A rule runs only if all are set.
type ruleSet struct {
	// awake is cleared when the rule has run, and set by any write that could make it match or undo its work.
	awake uint64
	// stirred is clear while a movement that the rule needs is nowhere, and fed while a rare object that it needs is.
	stirred, fed uint64
}

// alarm is the bits that some write sets in [Machine.alert].
type alarm []listeners

type listeners struct {
	ruleSet
	in *ruleSet
}

// add takes the rules in their order.
func (a *alarm) add(in *ruleSet, more ruleSet) {
	if len(*a) == 0 || (*a)[len(*a)-1].in != in {
		*a = append(*a, listeners{in: in})
	}
	last := &(*a)[len(*a)-1]
	last.awake |= more.awake
	last.stirred |= more.stirred
	last.fed |= more.fed
}

func (a alarm) raise() {
	for i := range a {
		l := &a[i]
		l.in.awake |= l.awake
		l.in.stirred |= l.stirred
		l.in.fed |= l.fed
	}
}

// starve holds back the rules that need a plane, which is empty.
func (p *plane) starve() {
	for i := range p.setting {
		l := &p.setting[i]
		l.in.stirred &^= l.stirred
		l.in.fed &^= l.fed
	}
}

// nextAlert returns the first rule from one on that may have work, or a number past the last rule.
func (m *Machine) nextAlert(from uint) uint {
	for ; from/64 < uint(len(m.alert)); from = from | 63 + 1 {
		set := &m.alert[from/64]
		if ready := (set.awake & set.stirred & set.fed) >> (from % 64); ready != 0 {
			return from + uint(bits.TrailingZeros64(ready))
		}
	}
	return from
}

// stride returns how far apart two cells are numbered that are neighbours in a direction.
func (m *Machine) stride(direction program.Move) int {
	dx, dy := direction.Offset()
	return dx*m.height + dy
}
