package engine

import (
	"math/bits"
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

// literal asks for a plane's bit, or changes it, at a distance in cell numbers from the start of a run.
type literal struct {
	plane  plane
	offset int
	set    bool
	// or joins it to the next literal. alone is set if it is joined to neither neighbour.
	or, alone bool
	// fixed is set if nothing that it is joined to ever changes, nor it.
	fixed bool
}

// require asks that the bit of at least one of some planes be set, or clear.
func (b *builder) require(offset int, set bool, planes ...plane) {
	if !set && slices.Contains(planes, 0) {
		return
	}
	first, fixed := len(b.literals), true
	for _, p := range planes {
		if p != 0 {
			b.literals = append(b.literals, literal{plane: p, offset: offset, set: set, or: true})
			fixed = fixed && p >= b.fixed
		}
	}
	if len(b.literals) == first {
		b.literals = append(b.literals, literal{plane: b.everywhere, offset: offset})
	}
	clause := b.literals[first:]
	for i := range clause {
		clause[i].alone, clause[i].fixed = len(clause) == 1, fixed
	}
	clause[len(clause)-1].or = false
}

func (b *builder) forbid(offset int, planes ...plane) {
	for _, p := range planes {
		b.require(offset, false, p)
	}
}

func (l literal) term(origin int) term {
	t := term{shifted: shift(l.plane, l.offset-origin), or: l.or}
	if !l.set {
		t.flip = ^uint64(0)
	}
	return t
}

// rarity guesses how seldom a plane has a bit set.
func (b *builder) rarity(p plane) int {
	if p >= b.end && p < b.fixed {
		return 1 // a movement
	}
	count := 0
	for _, word := range b.plane(p) {
		count += bits.OnesCount64(word)
	}
	return -count
}

// anchor returns the literal that is best looked at first. Only one that must be set, and can change, will do.
func (b *builder) anchor() literal {
	best := literal{plane: b.everywhere}
	for _, l := range b.literals {
		if l.alone && l.set && !l.fixed && (best.plane == b.everywhere || b.rarity(l.plane) > b.rarity(best.plane)) {
			best = l
		}
	}
	return best
}

// finishTest turns the literals so far into a test.
func (b *builder) finishTest() test {
	anchor := b.anchor()
	t := test{anchor: anchor.plane, mask: b.newWords(), found: b.newWords()}
	terms := make([]term, 0, len(b.literals))
	for _, l := range b.literals {
		if l.fixed {
			terms = append(terms, l.term(anchor.offset))
		}
	}
	for w, cells := range b.plane(b.everywhere) {
		t.mask[w] = b.sift(terms, w, cells)
	}
	// What must be there is rarer than what mustn't, and so ends a test sooner.
	t.terms = terms[:0]
	for _, set := range [...]bool{true, false} {
		for _, l := range b.literals {
			if !l.fixed && l.set == set && l != anchor {
				t.terms = append(t.terms, l.term(anchor.offset))
			}
		}
	}
	b.literals = b.literals[:0]
	return t
}

func (b *builder) addRules() {
	b.early = b.addPhase(b.scope.Early)
	b.late = b.addPhase(b.scope.Late)
}

func (b *builder) addPhase(groups []program.Group) (phase []stretch) {
	for i, source := range groups {
		if i == 0 || source.Loop != groups[i-1].Loop {
			phase = append(phase, stretch{from: len(b.rules), loops: source.Loop != 0})
		}
		g := &group{from: len(b.rules), rigid: source.Rigid}
		for _, r := range source.Rules {
			b.addRule(r, g)
		}
		g.to = len(b.rules)
		phase[len(phase)-1].to = g.to
	}
	return phase
}

// addRule adds a rule, unless it fits nowhere on this board.
func (b *builder) addRule(source *program.Rule, g *group) {
	r := rule{group: g, direction: source.Direction, commands: source.Commands, rigid: source.Rigid}
	b.watched = b.watched[:0]
	for _, pattern := range source.Patterns {
		for _, cells := range pattern {
			if len(cells) > b.extent(source.Direction) {
				return
			}
			run, parallel := b.lowerRun(cells, source)
			if slices.Max(run.mask) == 0 {
				return
			}
			r.runs = append(r.runs, run)
			r.parallel = parallel
			r.writes = r.writes || len(run.edits)+len(run.claims) > 0
		}
	}
	if !r.writes && r.commands == 0 {
		return
	}
	runs := r.runs
	for _, p := range source.Patterns {
		r.patterns = append(r.patterns, pattern{runs: runs[:len(p)]})
		runs = runs[len(p):]
	}
	r.lead = &r.runs[0]
	for i := range r.runs {
		if b.rarity(r.runs[i].anchor) > b.rarity(r.lead.anchor) {
			r.lead = &r.runs[i]
		}
	}
	r.feeding = b.alarm(r.lead.anchor, true)

	word, bit := alarm(len(b.rules)/64), uint64(1)<<(len(b.rules)%64)
	b.alert[word].awake |= bit
	b.alarms[r.feeding+word].fed |= bit
	for _, a := range b.watched {
		b.alarms[a+word].awake |= bit
	}
	b.rules = append(b.rules, r)
	if r.rigid && b.claims == nil {
		b.claims = make([]uint8, b.width*b.height*len(b.scope.Layers))
	}
}

func (b *builder) extent(direction program.Move) int {
	if direction&(program.Up|program.Down) != 0 {
		return b.height
	}
	return b.width
}

// lowerRun returns a run, and whether its matches can't affect one another.
func (b *builder) lowerRun(cells []program.Cell, source *program.Rule) (r run, parallel bool) {
	stride := b.stride(source.Direction)
	var writes []literal
	for i := range cells {
		b.requireCell(&cells[i], i*stride)
		writes = b.appendWrites(writes, &cells[i].Effect, i*stride)
	}
	origin := b.anchor().offset
	r.lead, r.length = origin/stride, len(cells)
	forward := bits.TrailingZeros8(uint8(source.Direction))
	for i := range cells {
		if i <= r.lead && i > 0 {
			b.require(i*stride, true, b.inner[forward^1])
		}
		if i >= r.lead && i < len(cells)-1 {
			b.require(i*stride, true, b.inner[forward])
		}
		if source.Rigid {
			r.claims = append(r.claims, claim{i*stride - origin, claimedLayers(&cells[i])})
		}
	}
	for _, l := range b.literals {
		b.watched = append(b.watched, b.alarm(l.plane, l.set))
	}
	parallel = true
	for _, w := range writes {
		b.watched = append(b.watched, b.alarm(w.plane, !w.set))
		r.edits = append(r.edits, b.edit(w, origin))
		opposes := func(l literal) bool { return l.plane == w.plane && l.set != w.set && l.offset != w.offset }
		parallel = parallel && (len(cells) == 1 ||
			!slices.ContainsFunc(b.literals, opposes) && !slices.ContainsFunc(writes, opposes))
	}
	r.test = b.finishTest()
	return r, parallel
}

func claimedLayers(cell *program.Cell) (layers []int) {
	for _, put := range cell.Puts {
		if put.Claims {
			layers = append(layers, put.Layer)
		}
	}
	return layers
}

func (b *builder) requireCell(cell *program.Cell, offset int) {
	for _, need := range cell.Needs {
		b.require(offset, true, b.planesOf(need.OneOf)...)
		if need.Move != 0 {
			b.require(offset, true, b.movePlanes(need.Layer, need.Move)...)
		}
		if need.Still {
			b.forbid(offset, b.movePlanes(need.Layer, program.AnyMove)...)
		}
	}
	b.forbid(offset, b.planesOf(cell.Lacks)...)
}

func (b *builder) movePlanes(layer int, moves program.Move) []plane {
	b.planes = b.planes[:0]
	for moves &= b.scope.Moves[layer]; moves != 0; moves &= moves - 1 {
		b.planes = append(b.planes, b.layers[b.layerIndex[layer]].moves[bits.TrailingZeros8(uint8(moves))].plane)
	}
	return b.planes
}

func (b *builder) appendWrites(writes []literal, effect *program.Effect, offset int) []literal {
	add := func(planes []plane, set bool) {
		for _, p := range planes {
			if p != 0 {
				writes = append(writes, literal{plane: p, offset: offset, set: set})
			}
		}
	}
	add(b.planesOf(effect.Loses), false)
	add(b.planesOf(effect.Gains), true)
	for _, steer := range effect.Steers {
		add(b.movePlanes(steer.Layer, steer.Stop), false)
		add(b.movePlanes(steer.Layer, steer.Move), true)
	}
	return writes
}

func (b *builder) edit(w literal, origin int) edit {
	e := edit{shifted: shift(w.plane, w.offset-origin), alarm: b.alarm(w.plane, w.set)}
	if !w.set {
		return e
	}
	e.fill = ^uint64(0)
	for i := range b.layers {
		for way := range b.layers[i].moves {
			if b.layers[i].moves[way].plane == w.plane {
				e.layer, e.move = uint8(i), 1<<way
			}
		}
	}
	return e
}
