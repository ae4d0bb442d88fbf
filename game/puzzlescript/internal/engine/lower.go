package engine

import (
	"math/bits"
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

func (b *builder) addRules() {
	rules := 0
	for range b.scope.Rules {
		rules++
	}
	b.rules = make([]*rule, 0, rules)
	b.alert = make([]ruleSet, (rules+63)/64)
	b.early = b.addPhase(b.scope.Early)
	b.late = b.addPhase(b.scope.Late)
	b.alert = b.alert[:(len(b.rules)+63)/64]
}

func (b *builder) addPhase(sources []program.Group) (phase []stretch) {
	groups := make([]group, len(sources))
	for i, source := range sources {
		g := &groups[i]
		g.from, g.rigid = uint(len(b.rules)), source.Rigid
		for _, r := range source.Rules {
			b.addRule(r, g)
		}
		g.to = uint(len(b.rules))
		if i == 0 || source.Loop != sources[i-1].Loop {
			phase = append(phase, stretch{from: g.from, loops: source.Loop != 0})
		}
		phase[len(phase)-1].to = g.to
	}
	return slices.DeleteFunc(phase, func(s stretch) bool { return s.from == s.to && !s.loops })
}

// addRule adds a rule, unless it fits nowhere on this board or does nothing.
func (b *builder) addRule(source *program.Rule, g *group) {
	r := &take(&b.spareRules, 1)[0]
	*r = rule{group: g, direction: source.Direction, commands: source.Commands, rigid: source.Rigid}
	r.simple = !r.rigid
	r.patterns = take(&b.sparePatterns, len(source.Patterns))
	b.watched, b.needed, b.provisos = b.watched[:0], b.needed[:0], b.provisos[:0]
	for i, runs := range source.Patterns {
		r.patterns[i].runs = take(&b.spareRuns, len(runs))
		r.simple = r.simple && len(runs) == 1
		for j, cells := range runs {
			if len(cells) > b.extent(source.Direction) || !b.addRun(r, &r.patterns[i].runs[j], cells, source) {
				return
			}
		}
	}
	if r.writer != nil {
		breaksProviso := func(e edit) bool { return slices.Contains(b.provisos, e.plane.alarm(e.fill == 0)) }
		r.simple = r.simple && !slices.ContainsFunc(r.writer.edits, breaksProviso)
	}
	if r.writer != nil || r.commands != 0 {
		b.enlist(r)
	}
}

// addRun fills in one run of a rule, and reports whether it fits anywhere.
func (b *builder) addRun(r *rule, added *run, cells []program.Cell, source *program.Rule) bool {
	watched := len(b.watched)
	added.crowd = crowd(b.describeRun(added, cells, source))
	if len(added.edits)+len(added.claims) > 0 {
		r.simple = r.simple && r.writer == nil
		r.writer, r.parallel = added, b.isParallel()
	} else {
		b.provisos = append(b.provisos, b.watched[watched:]...)
	}
	added.test = b.finishTest()
	switch {
	case r.lead == nil:
		r.lead = added
	case added.crowd < r.lead.crowd:
		r.others = append(r.others, r.lead)
		r.lead = added
	default:
		r.others = append(r.others, added)
	}
	return !isEmpty(added.mask)
}

// enlist adds a rule, and has the alarms that it watches alert it.
func (b *builder) enlist(r *rule) {
	r.set, r.bit = &b.alert[len(b.rules)/64], 1<<(len(b.rules)%64)
	b.rules = append(b.rules, r)
	r.set.awake |= r.bit
	r.set.fed |= r.bit
	for _, a := range b.watched {
		a.add(r.set, ruleSet{awake: r.bit})
	}
	if i := slices.IndexFunc(b.needed, func(p *plane) bool { return p.move != 0 }); i >= 0 {
		b.needed[i].setting.add(r.set, ruleSet{stirred: r.bit})
	} else {
		r.set.stirred |= r.bit
	}
	// An object that isn't there at the start is mostly a passing one, and so is each of several forms of the player.
	isRare := func(p *plane) bool { return crowd(p) == 0 || p.player && len(b.playerPlanes) > 1 }
	if i := slices.IndexFunc(b.needed, isRare); i >= 0 {
		r.food = b.needed[i]
		r.food.setting.add(r.set, ruleSet{fed: r.bit})
	}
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

// describeRun fills in all of a run but its test, whose literals it gathers. It returns the anchor's plane.
func (b *builder) describeRun(r *run, cells []program.Cell, source *program.Rule) *plane {
	stride := b.stride(source.Direction)
	b.writes = b.writes[:0]
	for i := range cells {
		b.requireCell(&cells[i], i*stride)
		b.addWrites(&cells[i].Effect, i*stride)
	}
	anchor := b.anchor()
	r.lead, r.length = anchor.offset/stride, len(cells)
	forward := bits.TrailingZeros8(uint8(source.Direction))
	for i := range cells {
		// From the anchor outward, each cell must have a neighbour.
		if i <= r.lead && i > 0 {
			b.require(i*stride, true, b.inner[forward^1])
		}
		if i >= r.lead && i < len(cells)-1 {
			b.require(i*stride, true, b.inner[forward])
		}
		if source.Rigid {
			r.claims = append(r.claims, claim{i*stride - anchor.offset, claimedLayers(&cells[i])})
		}
	}
	for _, l := range b.literals {
		if !l.plane.fixed {
			b.watched = append(b.watched, l.plane.alarm(l.set))
		}
		if !l.plane.fixed && l.set && l.alone {
			b.needed = append(b.needed, l.plane)
		}
	}
	r.edits = take(&b.spareEdits, len(b.writes))
	for i, w := range b.writes {
		b.watched = append(b.watched, w.plane.alarm(!w.set))
		r.edits[i] = w.edit(anchor.offset)
	}
	return anchor.plane
}

// isParallel reports whether no match of the run can undo the test or the work of another.
func (b *builder) isParallel() bool {
	for _, w := range b.writes {
		opposes := func(l literal) bool { return l.plane == w.plane && l.set != w.set && l.offset != w.offset }
		if slices.ContainsFunc(b.literals, opposes) || slices.ContainsFunc(b.writes, opposes) {
			return false
		}
	}
	return true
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

func (b *builder) addWrites(effect *program.Effect, offset int) {
	add := func(planes []*plane, set bool) {
		for _, p := range planes {
			if p != nil {
				b.writes = append(b.writes, literal{plane: p, offset: offset, set: set})
			}
		}
	}
	add(b.planesOf(effect.Loses), false)
	add(b.planesOf(effect.Gains), true)
	for _, steer := range effect.Steers {
		add(b.movePlanes(steer.Layer, steer.Stop), false)
		add(b.movePlanes(steer.Layer, steer.Move), true)
	}
}
