package format

import (
	"fmt"
	"slices"

	"cratemill/level"
)

// canvas is rows of squares, on which more are laid.
type canvas [][]level.Square

// reach adds floor as far as a cell.
func (c *canvas) reach(at level.Cell) {
	for len(*c) <= at.Y {
		*c = append(*c, nil)
	}
	if row := &(*c)[at.Y]; len(*row) <= at.X {
		*row = append(*row, make([]level.Square, at.X+1-len(*row))...)
	}
}

func (c canvas) width() (width int) {
	for _, row := range c {
		width = max(width, len(row))
	}
	return width
}

func hasPiece(s level.Square) bool { return s.Player || s.Crate }

// lay puts the floor and the piece of a square on a cell. Bare floor changes nothing.
func (c canvas) lay(at level.Cell, upper level.Square) error {
	lower := &c[at.Y][at.X]
	if *lower == (level.Square{}) {
		*lower = upper
		return nil
	}
	floor, piece := *lower, *lower
	if upper.Ground != level.GroundFloor {
		floor = upper
	}
	if hasPiece(upper) {
		piece = upper
	}
	clash := hasPiece(*lower) && hasPiece(upper) && (lower.Player != upper.Player || lower.Color != upper.Color)
	if clash || hasPiece(piece) && floor.Ground == level.GroundWall {
		return fmt.Errorf("row %d, column %d: one cell can't be both %v and %v", at.Y+1, at.X+1, *lower, upper)
	}
	*lower = floor.Bare()
	lower.Player, lower.Crate, lower.Color = piece.Player, piece.Crate, piece.Color
	return nil
}

// layListed is lay for a cell that the file gives by its coordinates. Those may extend the canvas, unless it is drawn.
func (c *canvas) layListed(at level.Cell, upper level.Square, drawn bool) error {
	if min(at.X, at.Y) < 0 || max(at.X, at.Y) >= level.MaxSide || drawn && (at.Y >= len(*c) || at.X >= c.width()) {
		return fmt.Errorf("the %v at %v is off the board", upper, at)
	}
	c.reach(at)
	if (*c)[at.Y][at.X].Ground == level.GroundWall && upper.Ground != level.GroundWall {
		return fmt.Errorf("the %v at %v is in a wall", upper, at)
	}
	return c.lay(at, upper)
}

// count returns how many cells have the kind of piece that a square has, or else its floor.
func (c canvas) count(kind level.Square) (n int) {
	for _, row := range c {
		for _, s := range row {
			if kind.Player && s.Player || kind.Crate && s.Crate || !hasPiece(kind) && s.Ground == kind.Ground {
				n++
			}
		}
	}
	return n
}

// walledSquares returns the rectangle of a canvas with a wall around it.
func walledSquares(c canvas) canvas {
	wall, width := level.Wall.Square(), c.width()
	edge := slices.Repeat([]level.Square{wall}, width+2)
	framed := canvas{edge}
	for _, row := range c {
		framed = append(framed, slices.Concat(edge[:1], row, make([]level.Square, width-len(row)), edge[:1]))
	}
	return append(framed, edge)
}

// inCells moves a board that is only lists to the origin if it lies beyond that, and divides coordinates that are in
// pixels. Walls stand side by side, so the greatest step that they and the rest all keep to is one cell.
func (g grid) inCells() (_ grid, moved bool) {
	var cells []level.Cell
	walls := 0
	for _, list := range g.lists {
		if cells = append(cells, list.cells...); list.square.Ground == level.GroundWall {
			walls += len(list.cells)
		}
	}
	if walls < leastWalls || len(g.layers) > 0 {
		return g, false
	}
	least, step := cells[0], 0
	for _, c := range cells {
		least.X, least.Y = min(least.X, c.X), min(least.Y, c.Y)
		step = commonDivisor(commonDivisor(step, c.X-cells[0].X), c.Y-cells[0].Y)
	}
	const leastPixels = 4
	if step < leastPixels {
		if step = 1; min(least.X, least.Y) >= 0 || g.size != (level.Cell{}) {
			return g, false
		}
	}
	g.size, g.lists = level.Cell{}, slices.Clone(g.lists)
	for i, list := range g.lists {
		g.lists[i].cells = make([]level.Cell, len(list.cells))
		for j, c := range list.cells {
			g.lists[i].cells[j] = level.Cell{X: (c.X - least.X) / step, Y: (c.Y - least.Y) / step}
		}
	}
	return g, true
}

func commonDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
