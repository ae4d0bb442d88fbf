package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/record"
	"cratemill/internal/tile"
	"cratemill/level"
)

// counted returns a grid whose coordinates give the column first, and count from 0.
func (how Reading) counted(g Grid) Grid {
	return g.withCells(func(c level.Cell, order Order) level.Cell {
		if how.RowFirst && order == Pairs {
			c.X, c.Y = c.Y, c.X
		}
		if how.FromOne && order != Drawn {
			c.X, c.Y = c.X-1, c.Y-1
		}
		return c
	})
}

// withCells returns a copy of the grid in which each listed cell is moved.
func (g Grid) withCells(move func(level.Cell, Order) level.Cell) Grid {
	g.Lists = slices.Clone(g.Lists)
	for i, list := range g.Lists {
		g.Lists[i].Cells = make([]level.Cell, len(list.Cells))
		for j, c := range list.Cells {
			g.Lists[i].Cells[j] = move(c, list.Order)
		}
	}
	return g
}

// inCells moves a board that is only lists to the origin if it lies beyond that, and divides coordinates that are in
// pixels. Walls stand side by side, so the greatest step that they and the rest all keep to is one cell.
func (g Grid) inCells() (_ Grid, moved bool) {
	var cells []level.Cell
	walls := 0
	for _, list := range g.Lists {
		cells = append(cells, list.Cells...)
		if list.Square.Ground == tile.GroundWall {
			walls += len(list.Cells)
		}
	}
	if walls < LeastWalls || len(g.Layers) > 0 {
		return g, false
	}
	least, step := cells[0], 0
	for _, c := range cells {
		least.X, least.Y = min(least.X, c.X), min(least.Y, c.Y)
		step = commonDivisor(commonDivisor(step, c.X-cells[0].X), c.Y-cells[0].Y)
	}
	const leastPixels = 4
	if step < leastPixels {
		if min(least.X, least.Y) >= 0 || g.Size != (level.Cell{}) {
			return g, false
		}
		step = 1
	}
	g.Size = level.Cell{}
	return g.withCells(func(c level.Cell, _ Order) level.Cell {
		return level.Cell{X: (c.X - least.X) / step, Y: (c.Y - least.Y) / step}
	}), true
}

func commonDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// layLists adds each list to the canvas, floors first. Lists may extend the canvas, unless it is drawn.
func (c *canvas) layLists(lists []List, drawn bool) *record.Error {
	fault := func(list List, err error) *record.Error {
		fixes := []record.Fix{{Setting: "RowFirst"}, {Setting: "FromOne"}}
		return &record.Error{Line: list.Line, Cause: err.Error(), Fixes: fixes}
	}
	for _, list := range lists {
		if c.showsOtherwise(list) {
			return fault(list, fmt.Errorf("each listed %v is a drawn one only if they count another way", list.Square))
		}
	}
	rank := func(list List) int { return strings.IndexByte("#. $*+@", byte(list.Square.Tile())) }
	slices.SortStableFunc(lists, func(a, b List) int { return cmp.Compare(rank(a), rank(b)) })
	for _, list := range lists {
		for _, at := range list.Cells {
			if err := c.layListed(at, list.Square, drawn); err != nil {
				return fault(list, err)
			}
		}
	}
	return nil
}

// showsOtherwise reports whether a list repeats pieces or goals that are drawn, in coordinates that count another way.
// Adding it would double them.
func (c canvas) showsOtherwise(list List) bool {
	agrees := func(how Reading) bool {
		cells := how.counted(Grid{Lists: []List{list}}).Lists[0].Cells
		return !slices.ContainsFunc(cells, func(at level.Cell) bool { return !shows(c.at(at), list.Square) })
	}
	others := []Reading{{RowFirst: true}, {FromOne: true}, {RowFirst: true, FromOne: true}}
	return list.Square.Ground != tile.GroundWall && !agrees(Reading{}) && slices.ContainsFunc(others, agrees)
}

// shows reports whether a square has the kind of piece that another has, or else its floor.
func shows(s, kind tile.Square) bool {
	if hasPiece(kind) {
		return s.Player == kind.Player && s.Crate == kind.Crate
	}
	return s.Ground == kind.Ground
}

func (c *canvas) layListed(at level.Cell, upper tile.Square, drawn bool) error {
	if min(at.X, at.Y) < 0 || max(at.X, at.Y) >= level.MaxSide || drawn && (at.Y >= len(*c) || at.X >= c.width()) {
		return fmt.Errorf("the %v at %v is off the board", upper, at)
	}
	c.reach(at)
	lower := c.at(at)
	isOnGoal := upper.Tile() == tile.CrateOnGoal || upper.Tile() == tile.PlayerOnGoal
	switch {
	case lower.Ground == tile.GroundWall && upper.Ground != tile.GroundWall:
		return fmt.Errorf("the %v at %v is in a wall", upper, at)
	case shows(lower, upper) && upper.Classic() && !isOnGoal:
		return nil // the list agrees with the drawing, which may say more, such as a colour
	case lower.Ground != tile.GroundFloor && upper.Ground != tile.GroundFloor && lower.Ground != upper.Ground:
		return fmt.Errorf("the %v at %v is on a %v", upper, at, lower.Bare())
	}
	return c.lay(at, upper)
}
