package engine

import (
	"math/bits"
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

// Begin returns a machine for a level, and the position in which play starts.
func Begin(p *program.Program, level program.Board) (*Machine, []byte, program.Outcome) {
	start := program.Position{Board: level, Saved: level}
	m := build(p.ScopeOf(start), start)
	m.work = program.MaxWork
	if p.RulesAtStart {
		m.tick(0, atStart, m.remember(0))
	}
	outcome := m.settle()
	return m, m.rebase(), outcome
}

// Reduced returns a machine that plays on from a position with only what bears on a win, and that position.
func (m *Machine) Reduced(state []byte) (*Machine, []byte) {
	from := m.Position(state)
	reduced := build(m.scope.ScopeOf(from).Reduced(), from)
	return reduced, reduced.rebase()
}

type builder struct {
	*Machine
	// free is the first plane that has no use yet, and fixed is the first that never changes.
	free, fixed plane
	// everywhere has all cells, and inner has those with a neighbour in each direction.
	everywhere plane
	inner      [4]plane
	// layerIndex has the index in layers of each of the program's layers, or -1.
	layerIndex []int
	// spare is memory for the masks.
	spare []uint64
	// literals are those of the test that is being built, and watched are the alarms that wake the rule.
	literals []literal
	watched  []alarm
	planes   []plane
}

func build(scope *program.Scope, from program.Position) *Machine {
	b := builder{Machine: &Machine{scope: scope, width: from.Board.Width, height: from.Board.Height}}
	b.words = (from.Board.Cells() + 63) / 64
	b.layOutPlanes()
	b.drawPlanes(from)
	b.addLayers()
	b.addRules()
	b.addConditions()
	return b.Machine
}

func (b *builder) newPlane() plane {
	b.free += plane(b.words)
	return b.free - plane(b.words)
}

// newWords returns room for a bit a cell, outside the planes.
func (b *builder) newWords() []uint64 {
	if len(b.spare) < b.words {
		b.spare = make([]uint64, 32*b.words)
	}
	words := b.spare[:b.words:b.words]
	b.spare = b.spare[b.words:]
	return words
}

func (m *Machine) changes(p plane) bool { return m.first <= p && p < m.saved }

func (b *builder) layOutPlanes() {
	s := b.scope
	b.objects = make([]plane, len(s.Objects))
	addObjects := func(changing bool) {
		for object := range b.objects {
			if s.Exists[object] && s.Changes[object] == changing {
				b.objects[object] = b.newPlane()
			}
		}
	}
	b.first = plane(2 * b.words)
	b.free = b.first
	addObjects(true)
	b.saved = b.free
	if s.Commands&program.Restart != 0 {
		b.free += b.saved - b.first
	}
	b.end = b.free
	b.bandShift = uint8(bits.Len(uint(b.end-1) / 64))

	b.layerIndex = slices.Repeat([]int{-1}, len(s.Layers))
	for number, moves := range s.Moves {
		if moves == 0 {
			continue
		}
		l := layer{number: number}
		for way := range l.moves {
			if moves>>way&1 != 0 {
				l.moves[way].plane = b.newPlane()
			}
		}
		b.layerIndex[number] = len(b.layers)
		b.layers = append(b.layers, l)
	}

	b.fixed = b.free
	addObjects(false)
	b.everywhere = b.newPlane()
	for way := range b.inner {
		b.inner[way] = b.newPlane()
	}
	b.bits = make([]uint64, b.free+b.first)

	rules := 0
	for range s.Rules {
		rules++
	}
	b.rules = make([]rule, 0, rules)
	b.alert = slices.Repeat([]ruleSet{{fed: ^uint64(0)}}, (rules+63)/64)
	b.alarms = make([]ruleSet, b.alarm(b.free, false))
	b.clearing = make([]alarm, b.end)
	for word := range b.clearing {
		b.clearing[word] = b.alarm(plane(word), false)
	}
}

func (b *builder) drawPlanes(from program.Position) {
	b.rank = make([]int32, from.Board.Cells())
	b.ranked = make([]int32, from.Board.Cells())
	for x := range b.width {
		for y := range b.height {
			cell := from.Board.Index(x, y)
			b.rank[cell] = int32(y*b.width + x)
			b.ranked[y*b.width+x] = int32(cell)
			b.set(b.everywhere, cell)
			for way, inner := range [...]bool{y > 0, y < b.height-1, x > 0, x < b.width-1} {
				if inner {
					b.set(b.inner[way], cell)
				}
			}
			for _, object := range from.Board.At(cell) {
				if object != program.None && b.objects[object] != 0 {
					b.set(b.objects[object], cell)
				}
			}
			for _, object := range from.Saved.At(cell) {
				if b.end > b.saved && object != program.None && b.changes(b.objects[object]) {
					b.set(b.objects[object]+b.saved-b.first, cell)
				}
			}
		}
	}
}

func (b *builder) addLayers() {
	for i := range b.layers {
		l := &b.layers[i]
		var obstacles []plane
		for _, object := range b.scope.Layers[l.number] {
			if p := b.objects[object]; b.changes(p) {
				l.objects = append(l.objects, movable{p, b.alarm(p, true), b.alarm(p, false)})
			} else {
				obstacles = append(obstacles, p)
			}
		}
		for way := range l.moves {
			move := &l.moves[way]
			move.setting, move.clearing = b.alarm(move.plane, true), b.alarm(move.plane, false)
			if way >= len(b.inner) {
				continue
			}
			move.stride = b.stride(1 << way)
			b.require(0, true, b.inner[way])
			b.forbid(move.stride, obstacles...)
			move.open = b.finishTest().mask
		}
	}
}

func (b *builder) addConditions() {
	b.requireSelected(b.scope.Player, true)
	b.player = b.finishTest()
	b.started = slices.Clone(b.plane(b.everywhere))
	for _, object := range b.scope.Player.Objects {
		if b.objects[object] != 0 {
			b.players = append(b.players, playerPlane{b.objects[object], &b.layers[b.layerIndex[b.scope.LayerOf[object]]]})
		}
	}
	for _, win := range b.scope.Wins {
		c := condition{quantifier: win.Quantifier}
		b.requireSelected(win.Subject, true)
		b.requireSelected(win.On, win.Quantifier != program.All)
		c.witnesses = b.finishTest()
		b.requireSelected(win.Subject, true)
		c.subject = b.finishTest()
		b.requireSelected(win.On, true)
		b.requireSelected(win.Subject, false)
		c.spare = b.finishTest()
		b.wins = append(b.wins, c)
	}
}

// requireSelected asks for the cells that a selector picks, or for the others.
func (b *builder) requireSelected(s program.Selector, picked bool) {
	planes := b.planesOf(s.Objects)
	if s.All != picked {
		b.require(0, picked, planes...)
		return
	}
	for _, p := range planes {
		b.require(0, picked, p)
	}
}

// planesOf returns the planes of some objects, in memory that the next call uses again.
func (b *builder) planesOf(objects []program.Object) []plane {
	b.planes = b.planes[:0]
	for _, object := range objects {
		b.planes = append(b.planes, b.objects[object])
	}
	return b.planes
}
