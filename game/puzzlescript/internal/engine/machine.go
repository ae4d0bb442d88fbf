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
	// The planes from first to saved are the objects that change, and those from saved to end are their copies.
	first, saved, end plane
	objects           []plane
	layers            []layer

	rules       []rule
	early, late []stretch
	wins        []condition
	player      test
	players     []playerPlane

	// alert has the rules that may have work. alarms has what each write adds to that: see [Machine.alarm].
	alert, alarms []ruleSet
	store
	turn
	rigidity
	// rank is the place of each cell when they are counted along rows, and ranked is the reverse.
	rank, ranked []int32
}

// plane is the index in [Machine.bits] of a plane's first word. The plane 0 is slack, and so always empty.
type plane int32

type playerPlane struct {
	object plane
	layer  *layer
}

// ruleSet has two bits for each of 64 rules. A rule runs only if both are set.
type ruleSet struct {
	// awake is cleared when the rule has run, and set by any write that could make it match or undo its work.
	awake uint64
	// fed is cleared when the plane that the rule looks at first is found empty, and set by a write to that.
	fed uint64
}

// alarm is the index in [Machine.alarms] of the rules that some write alerts.
type alarm int32

// alarm returns the alarm for setting or clearing bits of a plane.
func (m *Machine) alarm(p plane, set bool) alarm {
	index := 2 * (int(p) / m.words)
	if set {
		index++
	}
	return alarm(index * len(m.alert))
}

func (m *Machine) raise(a alarm) {
	for i := range m.alert {
		m.alert[i].awake |= m.alarms[int(a)+i].awake
		m.alert[i].fed |= m.alarms[int(a)+i].fed
	}
}

// starve takes back the feeding of an alarm, whose plane is empty.
func (m *Machine) starve(a alarm) {
	for i := range m.alert {
		m.alert[i].fed &^= m.alarms[int(a)+i].fed
	}
}

// nextAlert returns the first rule from one on that may have work, or a number past the last rule.
func (m *Machine) nextAlert(from int) int {
	skip := uint(from) % 64
	for i := int(uint(from) / 64); i < len(m.alert); i++ {
		if ready := (m.alert[i].awake & m.alert[i].fed) >> skip << skip; ready != 0 {
			return i*64 + bits.TrailingZeros64(ready)
		}
		skip = 0
	}
	return len(m.rules)
}

func (m *Machine) plane(p plane) []uint64 { return m.bits[p:][:m.words] }

func (m *Machine) has(p plane, cell int) bool {
	return m.bits[int(p)+cell>>6]>>(uint(cell)%64)&1 != 0
}

func (m *Machine) set(p plane, cell int) { m.bits[int(p)+cell>>6] |= 1 << (uint(cell) % 64) }

// stride returns how far apart two cells are numbered that are neighbours in a direction.
func (m *Machine) stride(direction program.Move) int {
	dx, dy := direction.Offset()
	return dx*m.height + dy
}

// appendCells appends the cells whose bits are set.
func appendCells(cells []int32, words []uint64) []int32 {
	for w, word := range words {
		for ; word != 0; word &= word - 1 {
			cells = append(cells, int32(w*64+bits.TrailingZeros64(word)))
		}
	}
	return cells
}
