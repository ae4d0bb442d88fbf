package engine

import (
	"math/bits"

	"cratemill/game/puzzlescript/internal/program"
)

// stretch is rules in a row that are either one loop, or in none.
type stretch struct {
	from, to uint
	loops    bool
}

type group struct {
	from, to uint
	rigid    uint8
}

type rule struct {
	// set and bit are its place in [Machine.alert].
	set *ruleSet
	bit uint64
	// lead is the run that is least likely to match.
	lead     *run
	others   []*run
	patterns []pattern
	group    *group
	// food is an object that the rule needs, and that may well be nowhere.
	food      *plane
	direction program.Move
	commands  program.Command
	rigid     bool
	// writer is a run that can change something, if any can.
	writer *run
	// simple is set if the rule has no ellipsis, isn't rigid, and its other runs only say whether the writer applies.
	simple bool
	// parallel is set if no match of the writer can affect another.
	parallel bool
}

// run is cells in a row, with what the rule asks of them and does to them. A match is known by the cell of its anchor.
type run struct {
	test
	edits  []edit
	claims []claim
	// crowd is that of its anchor's plane.
	crowd int
	// first is scratch for its first matches.
	first hit
	// lead and length count the cells before the anchor's, and all of them.
	lead, length int
}

// edit sets or clears a plane's bits, at some distance from the anchor's.
type edit struct {
	plane *plane
	alarm *alarm
	// word is the index in [Machine.bits] of the plane, moved by whole words. A product with factor moves the rest.
	word   uint
	factor uint64
	// fill is all ones to set the bits.
	fill uint64
}

func (m *Machine) runPhase(phase []stretch) {
	changed, loops := false, 0
	for _, s := range phase {
		for {
			changed = m.runStretch(s) || changed
			if !changed || !s.loops {
				break
			}
			changed = false
			loops++
			if loops > program.MaxLoops {
				return
			}
		}
	}
}

func (m *Machine) runStretch(s stretch) (changed bool) {
	for next := m.nextAlert(s.from); next < s.to && !m.halted; next = m.nextAlert(next + 1) {
		if m.runRule(m.rules[next]) {
			changed = true
			next = m.finishGroup(next)
		}
	}
	return changed
}

// finishGroup runs a group on from the first of its rules to change something, and returns its last rule.
func (m *Machine) finishGroup(first uint) uint {
	g, from := m.rules[first].group, first+1
	for pass, changed := 0, true; pass < program.MaxPasses && m.spend(0); pass++ {
		for next := m.nextAlert(from); next < g.to; next = m.nextAlert(next + 1) {
			changed = m.runRule(m.rules[next]) || changed
		}
		if !changed {
			break
		}
		from, changed = g.from, false
	}
	return g.to - 1
}

// spend takes from the turn's allowance of work, and reports whether the tick goes on.
func (m *Machine) spend(work int) bool {
	m.work -= work
	if m.work < 0 {
		m.halted = true
	}
	return !m.halted
}

func (m *Machine) runRule(r *rule) bool {
	r.set.awake &^= r.bit
	m.work -= m.words
	r.lead.first = r.lead.next(0)
	if r.lead.first.cells != 0 && m.findOthers(r) {
		return m.fire(r)
	}
	if r.food != nil && isEmpty(r.food.words) {
		r.food.starve()
	}
	return false
}

// findOthers finds the first matches of the runs other than the lead, and reports whether each has some.
func (m *Machine) findOthers(r *rule) bool {
	for _, other := range r.others {
		m.work -= m.words
		other.first = other.next(0)
		if other.first.cells == 0 {
			return false
		}
	}
	return true
}

// fire applies a rule whose runs all have matches.
func (m *Machine) fire(r *rule) (changed bool) {
	switch w := r.writer; {
	case m.banned>>(r.group.rigid%32)&1 != 0:
		r.set.awake |= r.bit
		return false
	case r.simple && w == nil:
	case r.simple && r.parallel:
		changed = m.applyAll(w, w.first)
	case r.simple && w.first.cells&(w.first.cells-1) == 0 && w.next(w.first.word+1).cells == 0:
		changed = m.apply(w, w.first)
	case !m.findMatches(r):
		return false
	case w != nil:
		changed = m.applyInOrder(r)
	}
	if r.commands != 0 || r.rigid {
		// It has work in every tick in which it matches.
		r.set.awake |= r.bit
		m.commands = m.commands.With(r.commands)
		// Only the failure of a rigid group can take a cancel back.
		m.halted = m.halted || r.commands&program.Cancel != 0 && m.claims == nil
	}
	return changed
}

// applyAll finds the later matches before it applies the first, which may make new ones.
func (m *Machine) applyAll(r *run, first hit) bool {
	changed := false
	if later := r.next(first.word + 1); later.cells != 0 {
		changed = m.applyAll(r, later)
	}
	return m.apply(r, first) || changed
}

// apply makes a run's edits for some matches, and reports whether that changed anything.
func (m *Machine) apply(r *run, h hit) (changed bool) {
	for i := range r.edits {
		e := &r.edits[i]
		word := e.word + h.word
		low, high := &m.bits[word], &m.bits[word+1]
		highFlips, lowFlips := bits.Mul64(h.cells, e.factor)
		lowFlips &= *low ^ e.fill
		highFlips &= *high ^ e.fill
		if lowFlips|highFlips == 0 {
			continue
		}
		*low ^= lowFlips
		*high ^= highFlips
		changed = true
		e.alarm.raise()
		if e.plane.move != 0 {
			e.plane.layer.stirred |= e.plane.move
			continue
		}
		if lowFlips != 0 {
			m.touch(word)
		}
		if highFlips != 0 {
			m.touch(word + 1)
		}
	}
	return changed
}
