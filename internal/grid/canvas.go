package grid

import (
	"fmt"
	"slices"

	"cratemill/internal/tile"
	"cratemill/level"
)

// canvas is rows of squares, on which more are laid.
type canvas [][]tile.Square

// reach adds floor as far as a cell.
func (c *canvas) reach(at level.Cell) {
	for len(*c) <= at.Y {
		*c = append(*c, nil)
	}
	if row := &(*c)[at.Y]; len(*row) <= at.X {
		*row = append(*row, make([]tile.Square, at.X+1-len(*row))...)
	}
}

func (c canvas) width() (width int) {
	for _, row := range c {
		width = max(width, len(row))
	}
	return width
}

// at returns bare floor for a cell that is off the canvas.
func (c canvas) at(cell level.Cell) tile.Square {
	if cell.Y < 0 || cell.Y >= len(c) || cell.X < 0 || cell.X >= len(c[cell.Y]) {
		return tile.Square{}
	}
	return c[cell.Y][cell.X]
}

func hasPiece(s tile.Square) bool { return s.Player || s.Crate }

// lay puts the floor and the piece of a square on a cell. Bare floor changes nothing.
func (c canvas) lay(at level.Cell, upper tile.Square) error {
	lower := &c[at.Y][at.X]
	if *lower == (tile.Square{}) {
		*lower = upper
		return nil
	}
	floor, piece := *lower, *lower
	if upper.Ground != tile.GroundFloor {
		floor = upper
	}
	if hasPiece(upper) {
		piece = upper
	}
	clash := hasPiece(*lower) && hasPiece(upper) && (lower.Player != upper.Player || lower.Color != upper.Color)
	if clash || hasPiece(piece) && floor.Ground == tile.GroundWall {
		return fmt.Errorf("row %d, column %d: one cell can't be both %v and %v", at.Y+1, at.X+1, *lower, upper)
	}
	*lower = floor.Bare()
	lower.Player, lower.Crate, lower.Color = piece.Player, piece.Crate, piece.Color
	return nil
}

// framed returns the rectangle of a canvas with a wall around it.
func (c canvas) framed() canvas {
	width := c.width()
	edge := slices.Repeat([]tile.Square{tile.Wall.Square()}, width+2)
	framed := canvas{edge}
	for _, row := range c {
		framed = append(framed, slices.Concat(edge[:1], row, make([]tile.Square, width-len(row)), edge[:1]))
	}
	return append(framed, edge)
}
