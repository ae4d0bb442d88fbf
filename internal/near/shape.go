package near

import (
	"hash/maphash"
	"image"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Shape is what is compared of a level: its cells and the pushes of its solution. The player's place is left out.
type Shape struct {
	grid
	// pushes is the same for solutions that make the same pushes, in any order and orientation. It is 0 for none.
	pushes uint64
}

// grid is the player's area of a board. Its points count from the top left of the goals, so that two boards with the
// same goals lie over each other.
type grid struct {
	bounds image.Rectangle
	cells  []content
}

// content is what a cell holds: from the lowest bit up, a crate, a colour, a direction and the kind of floor plus 1.
// Wall, and all that the player can't reach, is 0.
type content uint8

const (
	hasCrate content = 1 << iota
	hasColor
	directionShift, groundShift = 2, 4
)

// ShapeOf returns the shape of a board. The solution may be empty, or one that doesn't replay: then only cells count.
func ShapeOf(b *level.Board, rules level.Rules, solution string) Shape {
	g := grid{bounds: image.Rect(0, 0, b.Width(), b.Height()), cells: make([]content, b.Width()*b.Height())}
	for i := range g.cells {
		if c := (level.Cell{X: i % b.Width(), Y: i / b.Width()}); b.Inside(c) {
			g.cells[i] = contentOf(b.Square(c))
		}
	}
	s := Shape{grid: g.turned(orientations[0])}
	if play, err := rules.Replay(b, solution); err == nil {
		s.pushes = hashPushes(pushesOf(play))
	}
	return s
}

func contentOf(s tile.Square) content {
	c := content(s.Ground+1)<<groundShift | content(s.Dir)<<directionShift
	if s.Crate {
		c |= hasCrate
	}
	if s.Color != "" || s.Ground == tile.GroundGoal && s.Label != "" {
		c |= hasColor
	}
	return c
}

func (c content) is(ground tile.Ground) bool { return c>>groundShift == content(ground+1) }

// orientation is one of the eight ways to turn and mirror a board.
type orientation struct {
	x, y int
	swap bool
}

var orientations = [...]orientation{
	{1, 1, false}, {-1, 1, false}, {1, -1, false}, {-1, -1, false},
	{1, 1, true}, {-1, 1, true}, {1, -1, true}, {-1, -1, true},
}

func (o orientation) point(p image.Point) image.Point {
	if o.swap {
		p.X, p.Y = p.Y, p.X
	}
	return image.Pt(o.x*p.X, o.y*p.Y)
}

// content turns an arrow or a gate.
func (o orientation) content(c content) content {
	if !c.is(tile.GroundArrow) && !c.is(tile.GroundGate) {
		return c
	}
	const directionBits = 3 << directionShift
	turned := o.point(step(lurd.Direction(c & directionBits >> directionShift)))
	for _, d := range lurd.Directions() {
		if step(d) == turned {
			c = c&^directionBits | content(d)<<directionShift
		}
	}
	return c
}

func step(d lurd.Direction) image.Point { return image.Point(level.Cell{}.Next(d)) }

func cellAt(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

// each visits the cells that aren't wall.
func (g grid) each(visit func(image.Point, content)) {
	rest := g.cells
	for y := g.bounds.Min.Y; y < g.bounds.Max.Y; y++ {
		for x, c := range rest[:g.bounds.Dx()] {
			if c != 0 {
				visit(image.Pt(g.bounds.Min.X+x, y), c)
			}
		}
		rest = rest[g.bounds.Dx():]
	}
}

func (g grid) offset(p image.Point) int {
	return (p.Y-g.bounds.Min.Y)*g.bounds.Dx() + p.X - g.bounds.Min.X
}

func (g grid) at(p image.Point) content {
	if !p.In(g.bounds) {
		return 0
	}
	return g.cells[g.offset(p)]
}

// turned returns the grid in another orientation, cropped to its floor.
func (g grid) turned(o orientation) grid {
	var floor, goals image.Rectangle
	g.each(func(p image.Point, c content) {
		floor = floor.Union(cellAt(o.point(p)))
		if c.is(tile.GroundGoal) {
			goals = goals.Union(cellAt(o.point(p)))
		}
	})
	if goals.Empty() {
		goals = floor
	}
	turned := grid{bounds: floor.Sub(goals.Min), cells: make([]content, floor.Dx()*floor.Dy())}
	g.each(func(p image.Point, c content) { turned.cells[turned.offset(o.point(p).Sub(goals.Min))] = o.content(c) })
	return turned
}

// resembles reports whether two grids, as they lie, have the same goals and differ in few cells.
func (g grid) resembles(other grid) bool {
	differ := 0
	compare := func(one, two content) {
		if one.is(tile.GroundGoal) != two.is(tile.GroundGoal) {
			differ += mostCells
		}
		if one != two {
			differ++
		}
	}
	g.each(func(p image.Point, c content) { compare(c, other.at(p)) })
	other.each(func(p image.Point, c content) {
		if g.at(p) == 0 {
			compare(0, c)
		}
	})
	return differ <= mostCells
}

// seed differs from one process to the next. Hashes of 64 bits are only tested for equality, so no answer does.
var seed = maphash.MakeSeed()

// push is a cell and a step from it.
type push [2]image.Point

func pushesOf(play level.Play) (pushes []push) {
	for at, move := range []lurd.Move(play.Moves) {
		if move.MovesCrate() {
			pushes = append(pushes, push{image.Point(play.Positions[at].Player), step(move.Direction())})
		}
	}
	return pushes
}

// hashPushes sums a hash of each push, so that their order is of no account, and takes the least of all orientations.
func hashPushes(pushes []push) (least uint64) {
	for i, o := range orientations {
		var bounds image.Rectangle
		for _, p := range pushes {
			bounds = bounds.Union(cellAt(o.point(p[0])))
		}
		var sum uint64
		for _, p := range pushes {
			sum += maphash.Comparable(seed, push{o.point(p[0]).Sub(bounds.Min), o.point(p[1])})
		}
		if i == 0 || sum < least {
			least = sum
		}
	}
	return least
}
