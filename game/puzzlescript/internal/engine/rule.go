package engine

import (
	"math/bits"
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

type rule struct {
	// runs are those of all the patterns, in their order. lead is the one that is least likely to match.
	runs     []run
	lead     *run
	patterns []pattern
	group    *group
	// feeding is the alarm for setting bits of the lead's anchor.
	feeding   alarm
	direction program.Move
	commands  program.Command
	rigid     bool
	// parallel is set if no match can affect another, so that all can be applied at once.
	parallel bool
	// writes is set if the rule can change anything.
	writes bool
}

// run is cells in a row, with what the rule asks of them and does to them. A match is known by the cell of its anchor.
type run struct {
	test
	edits  []edit
	claims []claim
	// lead and length count the cells before the anchor's, and all of them.
	lead, length int
}

// pattern is the runs between two brackets, and its matches: the cell of each run in turn.
type pattern struct {
	runs    []run
	matches []int32
	// at is the index in matches of the one that is being tried.
	at int
}

// test picks cells by what they and their neighbours hold.
type test struct {
	// anchor is a plane that the cell must be in, and mask has the cells that pass all that never changes.
	anchor plane
	mask   []uint64
	terms  []term
	// found has the cells that the last scan picked.
	found []uint64
}

// shifted is a plane, moved so that the bits of the cells at some distance take the place of the anchor's.
type shifted struct {
	word  int32
	shift uint8
}

func shift(p plane, cells int) shifted { return shifted{int32(p) + int32(cells>>6), uint8(cells & 63)} }

// term asks for a plane's bits. It passes with the next term too, if or is set.
type term struct {
	shifted
	or bool
	// flip is all ones if the bits must be clear.
	flip uint64
}

// edit sets or clears a plane's bits.
type edit struct {
	shifted
	// move is the movement that it gives to the layer, if any.
	move  program.Move
	layer uint8
	alarm alarm
	// fill is all ones to set the bits.
	fill uint64
}

// sift returns those of some cells, all in one word, that pass the terms.
func (m *Machine) sift(terms []term, w int, cells uint64) uint64 {
	var passed uint64
	for _, t := range terms {
		i := int(t.word) + w
		high := m.bits[i+1]
		passed |= (m.bits[i]>>(t.shift%64) | high<<1<<(^t.shift%64)) ^ t.flip
		if t.or {
			continue
		}
		cells &= passed
		if cells == 0 {
			break
		}
		passed = 0
	}
	return cells
}

// scan finds the cells that pass a test, and counts them. It returns -1 if the anchor's plane is empty.
func (m *Machine) scan(t *test) int {
	var anchors uint64
	count := 0
	anchor, mask := m.bits[t.anchor:][:len(t.found)], t.mask[:len(t.found)]
	for w := range t.found {
		anchors |= anchor[w]
		cells := anchor[w] & mask[w]
		if cells != 0 {
			cells = m.sift(t.terms, w, cells)
			count += bits.OnesCount64(cells)
		}
		t.found[w] = cells
	}
	if anchors == 0 {
		return -1
	}
	return count
}

// apply makes a run's edits for some matches, all in one word, and reports whether that changed anything.
func (m *Machine) apply(r *run, w int, cells uint64) (changed bool) {
	for i := range r.edits {
		e := &r.edits[i]
		word := int(e.word) + w
		flips := m.fill(word, cells<<(e.shift%64), e.fill) | m.fill(word+1, cells>>1>>(^e.shift%64), e.fill)
		if flips != 0 {
			changed = true
			m.layers[e.layer].stirred |= e.move
			m.raise(e.alarm)
		}
	}
	return changed
}

// fill gives some bits of a word the value of the same bits in another, and returns those that it flipped.
func (m *Machine) fill(word int, mask, value uint64) uint64 {
	flips := (m.bits[word] ^ value) & mask
	if flips != 0 {
		m.bits[word] ^= flips
		m.touch(word)
	}
	return flips
}

// spend takes from the turn's allowance of work, and reports whether there was enough.
func (m *Machine) spend(work int) bool {
	m.work -= work
	if m.work < 0 {
		m.halted = true
	}
	return !m.halted
}

func (m *Machine) runRule(index int) (changed bool) {
	r := &m.rules[index]
	alert := &m.alert[uint(index)/64]
	alert.awake &^= 1 << (uint(index) % 64)
	m.spend(m.words)
	count := m.scan(&r.lead.test)
	switch {
	case count < 0:
		m.starve(r.feeding)
		return false
	case count == 0:
		return false
	case len(r.runs) == 1 && !r.rigid && (count == 1 || r.parallel):
		for w, cells := range r.lead.found {
			if cells != 0 {
				changed = m.apply(r.lead, w, cells) || changed
			}
		}
	case !m.findMatches(r):
		return false
	case r.writes:
		changed = m.applyInOrder(r)
	}
	if r.commands != 0 || r.rigid {
		// It has work in every tick in which it matches.
		alert.awake |= 1 << (uint(index) % 64)
		m.commands = m.commands.With(r.commands)
		// Only the failure of a rigid group can take a cancel back.
		m.halted = m.halted || r.commands&program.Cancel != 0 && m.claims == nil
	}
	return changed
}

// findMatches lists the matches of each pattern, in the order in which they are tried. The lead has been scanned.
func (m *Machine) findMatches(r *rule) bool {
	for i := range r.runs {
		if &r.runs[i] != r.lead && (!m.spend(m.words) || m.scan(&r.runs[i].test) <= 0) {
			return false
		}
	}
	for i := range r.patterns {
		p := &r.patterns[i]
		p.at = 0
		if len(p.runs) == 1 {
			p.matches = m.inOrder(p.matches[:0], p.runs[0].found, r.direction)
			continue
		}
		p.matches = p.matches[:0]
		m.cells = m.inOrder(m.cells[:0], p.runs[0].found, r.direction)
		for _, cell := range m.cells {
			m.bridge(p, r.direction, [3]int32{cell}, 1)
		}
		if len(p.matches) == 0 {
			return false
		}
	}
	return !m.halted
}

// inOrder lists cells along rows for a rule that lies along them, and otherwise along columns.
func (m *Machine) inOrder(cells []int32, found []uint64, direction program.Move) []int32 {
	cells = appendCells(cells, found)
	if len(cells) == 1 || direction&(program.Up|program.Down) != 0 {
		return cells
	}
	for i, cell := range cells {
		cells[i] = m.rank[cell]
	}
	slices.Sort(cells)
	for i, rank := range cells {
		cells[i] = m.ranked[rank]
	}
	return cells
}

// bridge adds the matches of a pattern whose first runs are at some cells, by looking past the ellipsis after them.
func (m *Machine) bridge(p *pattern, direction program.Move, cells [3]int32, placed int) {
	last, next := &p.runs[placed-1], &p.runs[placed]
	from, stride := int(cells[placed-1]), m.stride(direction)
	room := m.room(from, direction)
	if len(p.matches) > len(p.runs)*program.MaxMatches {
		m.work = -1
	}
	if !m.spend(room/4 + 1) {
		return
	}
	for steps := last.length - last.lead + next.lead; steps <= room; steps++ {
		cell := uint(from + steps*stride)
		if next.found[cell/64]>>(cell%64)&1 == 0 {
			continue
		}
		cells[placed] = int32(cell)
		if placed+1 < len(p.runs) {
			m.bridge(p, direction, cells, placed+1)
		} else {
			p.matches = append(p.matches, cells[:placed+1]...)
		}
	}
}

// room returns how many cells lie beyond one in a direction.
func (m *Machine) room(cell int, direction program.Move) int {
	x := int(uint32(cell) / uint32(m.height))
	y := cell - x*m.height
	switch direction {
	case program.Up:
		return y
	case program.Down:
		return m.height - 1 - y
	case program.Left:
		return x
	}
	return m.width - 1 - x
}

// applyInOrder applies each combination of the patterns' matches that still holds. The first pattern varies fastest.
func (m *Machine) applyInOrder(r *rule) (changed bool) {
	for m.spend(len(r.runs)) {
		if !changed || m.stillHolds(r) {
			changed = m.applyMatch(r) || changed
		}
		if !nextMatch(r.patterns) {
			break
		}
	}
	return changed
}

func nextMatch(patterns []pattern) bool {
	for i := range patterns {
		p := &patterns[i]
		p.at += len(p.runs)
		if p.at < len(p.matches) {
			return true
		}
		p.at = 0
	}
	return false
}

func (m *Machine) stillHolds(r *rule) bool {
	for i := range r.patterns {
		p := &r.patterns[i]
		for j := range p.runs {
			cell := int(p.matches[p.at+j])
			if !m.has(p.runs[j].anchor, cell) || m.sift(p.runs[j].terms, cell>>6, 1<<(cell&63)) == 0 {
				return false
			}
		}
	}
	return true
}

func (m *Machine) applyMatch(r *rule) (changed bool) {
	for i := range r.patterns {
		p := &r.patterns[i]
		for j := range p.runs {
			cell := int(p.matches[p.at+j])
			changed = m.apply(&p.runs[j], cell>>6, 1<<(cell&63)) || changed
			for _, c := range p.runs[j].claims {
				changed = m.claim(cell+c.offset, c.layers, r.group.rigid) || changed
			}
		}
	}
	return changed
}
