package engine

import (
	"cratemill/game/puzzlescript/internal/program"
)

// Start returns the position in which any machine starts.
func Start() []byte { return []byte{0} }

// Begin returns a machine for a level, and how the rules that run at its start have ended.
func Begin(p *program.Program, level program.Board) (*Machine, program.Outcome) {
	start := program.Position{Board: level, Saved: level}
	m := build(p.ScopeOf(start), start)
	m.work = program.MaxWork
	if p.RulesAtStart {
		m.tick(0, atStart, m.remember(0))
	}
	outcome := m.settle()
	m.rebase()
	return m, outcome
}

// Reduced returns a machine that plays on from a position with only what bears on a win.
func Reduced(p *program.Program, from program.Position) *Machine {
	m := build(p.ScopeOf(from).Reduced(), from)
	m.rebase()
	return m
}

type builder struct {
	*Machine
	planes []*plane
	// everywhere has all cells, and inner has those with a neighbour in each direction.
	everywhere *plane
	inner      [4]*plane
	// layerOf has each of the program's layers, or nil if nothing can move on it.
	layerOf []*layer

	// literals are those of the test that is being built, and writes those of the run.
	literals, writes []literal
	// watched are the alarms that wake the rule that is being built. It can't match without each of needed.
	watched []*alarm
	needed  []*plane
	// provisos are the alarms that its runs with no edits watch.
	provisos []*alarm
	chosen   []*plane

	// Memory for the machine's many small parts is taken from these.
	spareWords    []uint64
	spareTerms    []term
	spareEdits    []edit
	spareRuns     []run
	sparePatterns []pattern
	spareRules    []rule
	sparePlanes   []plane
}

// take cuts some items off spare memory, which it renews as need be.
func take[T any](spare *[]T, count int) []T {
	if len(*spare) < count {
		*spare = make([]T, max(8, 4*count))
	}
	taken := (*spare)[:count:count]
	*spare = (*spare)[count:]
	return taken
}

func build(scope *program.Scope, from program.Position) *Machine {
	b := builder{Machine: &Machine{scope: scope, width: from.Board.Width, height: from.Board.Height}}
	b.words = (from.Board.Cells() + 63) / 64
	b.addLayers()
	b.layOutPlanes()
	b.drawGrid()
	b.drawObjects(from)
	b.findOpenWays()
	b.addRules()
	b.addConditions()
	return b.Machine
}

func (b *builder) addLayers() {
	for number, moves := range b.scope.Moves {
		if moves != 0 {
			b.layers = append(b.layers, layer{number: number})
		}
	}
	b.layerOf = make([]*layer, len(b.scope.Layers))
	for i := range b.layers {
		b.layerOf[b.layers[i].number] = &b.layers[i]
	}
}

// used returns how many words the planes so far take, with the slack before them.
func (b *builder) used() int { return b.first + len(b.planes)*b.words }

func (b *builder) newPlane(kind plane) *plane {
	p := &take(&b.sparePlanes, 1)[0]
	*p = kind
	p.at = b.used()
	b.planes = append(b.planes, p)
	return p
}

func (b *builder) addObjects(fixed bool) {
	for object, exists := range b.scope.Exists {
		if exists && b.scope.Changes[object] != fixed {
			b.objects[object] = b.newPlane(plane{layer: b.layerOf[b.scope.LayerOf[object]], fixed: fixed})
		}
	}
}

func (b *builder) layOutPlanes() {
	b.first = b.words + 1
	b.objects = make([]*plane, len(b.scope.Objects))
	b.addObjects(false)
	b.saved = b.used()
	for _, p := range b.planesOf(b.scope.Player.Objects) {
		if p != nil {
			p.player = true
			b.playerPlanes = append(b.playerPlanes, p)
		}
	}
	if b.scope.Commands&program.Restart != 0 {
		for range b.planes {
			b.newPlane(plane{})
		}
	}
	b.end = b.used()
	for i := range b.layers {
		l := &b.layers[i]
		for moves := b.scope.Moves[l.number]; moves != 0; moves &= moves - 1 {
			l.lowest(moves).plane = b.newPlane(plane{layer: l, move: moves & -moves})
		}
	}
	b.addObjects(true)
	b.everywhere = b.newPlane(plane{fixed: true})
	for way := range b.inner {
		b.inner[way] = b.newPlane(plane{fixed: true})
	}

	b.bits = make([]uint64, b.used()+b.first)
	for _, p := range b.planes {
		p.words = b.bits[p.at:][:b.words]
	}
	b.marks = make([]marks, (b.end+63)/64)
	b.owners = make([]*plane, b.end)
	for word := b.first; word < b.end; word++ {
		b.owners[word] = b.planes[(word-b.first)/b.words]
	}
}

func (b *builder) drawGrid() {
	b.rank = make([]int32, b.width*b.height)
	b.ranked = make([]int32, b.width*b.height)
	for x := range b.width {
		for y := range b.height {
			cell := uint(x*b.height + y)
			b.rank[cell] = int32(y*b.width + x)
			b.ranked[y*b.width+x] = int32(cell)
			b.everywhere.flip(cell)
		}
	}
	for _, p := range b.inner {
		copy(p.words, b.everywhere.words)
	}
	up, down, left, right := b.inner[0], b.inner[1], b.inner[2], b.inner[3]
	for x := range b.width {
		up.flip(uint(x * b.height))
		down.flip(uint((x+1)*b.height - 1))
	}
	for y := range b.height {
		left.flip(uint(y))
		right.flip(uint((b.width-1)*b.height + y))
	}
}

func (b *builder) drawObjects(from program.Position) {
	for cell := range from.Board.Cells() {
		for _, object := range from.Board.At(cell) {
			if object != program.None && b.objects[object] != nil {
				b.objects[object].flip(uint(cell))
			}
		}
		if b.end == b.saved {
			continue
		}
		for _, object := range from.Saved.At(cell) {
			if object != program.None && b.objects[object] != nil && !b.objects[object].fixed {
				b.owners[b.objects[object].at+b.saved-b.first].flip(uint(cell))
			}
		}
	}
}

func (b *builder) findOpenWays() {
	for i := range b.layers {
		l := &b.layers[i]
		var obstacles []*plane
		for _, p := range b.planesOf(b.scope.Layers[l.number]) {
			switch {
			case p == nil:
			case p.fixed:
				obstacles = append(obstacles, p)
			default:
				l.objects = append(l.objects, p)
			}
		}
		for way, inner := range b.inner {
			move := &l.moves[way]
			move.stride = b.stride(1 << way)
			b.require(0, true, inner)
			b.forbid(move.stride, obstacles...)
			move.open = b.finishTest().mask
		}
	}
}

func (b *builder) addConditions() {
	b.requireSelected(b.scope.Player, true)
	b.player = b.finishTest()
	b.wins = make([]condition, len(b.scope.Wins))
	for i, win := range b.scope.Wins {
		c := &b.wins[i]
		c.quantifier = win.Quantifier
		b.requireSelected(win.Subject, true)
		b.requireSelected(win.On, win.Quantifier != program.All)
		c.witnesses = b.finishTest()
		b.requireSelected(win.Subject, true)
		c.subject = b.finishTest()
		b.requireSelected(win.On, true)
		b.requireSelected(win.Subject, false)
		c.spare = b.finishTest()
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
func (b *builder) planesOf(objects []program.Object) []*plane {
	b.chosen = b.chosen[:0]
	for _, object := range objects {
		b.chosen = append(b.chosen, b.objects[object])
	}
	return b.chosen
}

// movePlanes is like planesOf, for the movements of a layer.
func (b *builder) movePlanes(layer int, moves program.Move) []*plane {
	b.chosen = b.chosen[:0]
	for moves &= b.scope.Moves[layer]; moves != 0; moves &= moves - 1 {
		b.chosen = append(b.chosen, b.layerOf[layer].lowest(moves).plane)
	}
	return b.chosen
}
