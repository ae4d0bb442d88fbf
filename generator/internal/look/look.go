// Package look names what a person sees in a level at a glance, before any play.
package look

import (
	"slices"

	"cratemill/level"
)

// Traits are the looks of one board. Only the player's area counts.
type Traits struct {
	// Figure means that the goals are [Joined] or [Symmetric].
	Figure bool
	// Symmetric means that the room is, whatever lies in it.
	Symmetric bool
	// Islands counts the pieces of wall that don't touch the outer wall, even at a corner.
	Islands int
	// CleanStart means that neither a crate nor the player starts on a goal.
	CleanStart bool
	// Floor counts the cells of the room, and Width and Height are its outer size.
	Floor, Width, Height int
}

// Of returns the traits of a board.
func Of(b *level.Board) Traits {
	var floor, goals []level.Cell
	clean, tiles := true, slices.Repeat([]level.Tile{level.Wall}, b.Width()*b.Height())
	for y := range b.Height() {
		for x := range b.Width() {
			c := level.Cell{X: x, Y: y}
			if !b.Inside(c) {
				continue
			}
			floor, tiles[y*b.Width()+x] = append(floor, c), level.Floor
			if tile := b.Tile(c); tile.HasGoal() {
				goals, clean = append(goals, c), clean && !tile.HasCrate() && !tile.HasPlayer()
			}
		}
	}
	low, high := Bounds(floor)
	return Traits{
		Figure: Figure(goals), Symmetric: Symmetric(floor), Islands: OutlineOf(tiles, b.Width()).Islands,
		CleanStart: clean,
		Floor:      len(floor), Width: high.X - low.X + 3, Height: high.Y - low.Y + 3,
	}
}

// Figure reports whether some goals read as one shape.
func Figure(goals []level.Cell) bool { return Joined(goals) || Symmetric(goals) }

// Joined reports whether some cells are all in one piece, side to side.
func Joined(cells []level.Cell) bool {
	cells = slices.Clone(cells)
	joined := min(len(cells), 1)
	for i := 0; i < joined; i++ {
		for j := joined; j < len(cells); j++ {
			if dx, dy := cells[i].X-cells[j].X, cells[i].Y-cells[j].Y; dx*dx+dy*dy == 1 {
				cells[joined], cells[j] = cells[j], cells[joined]
				joined++
			}
		}
	}
	return joined == len(cells)
}

// Symmetric reports whether some cells have a mirror line, which may be a diagonal, or look the same after a half turn.
func Symmetric(cells []level.Cell) bool {
	if len(cells) == 0 {
		return true
	}
	low, high := Bounds(cells)
	keeps := func(image func(x, y int) (int, int)) bool {
		return !slices.ContainsFunc(cells, func(c level.Cell) bool {
			x, y := image(c.X-low.X, c.Y-low.Y)
			return !slices.Contains(cells, level.Cell{X: low.X + x, Y: low.Y + y})
		})
	}
	right, bottom := high.X-low.X, high.Y-low.Y
	return keeps(func(x, y int) (int, int) { return right - x, y }) ||
		keeps(func(x, y int) (int, int) { return x, bottom - y }) ||
		keeps(func(x, y int) (int, int) { return right - x, bottom - y }) ||
		keeps(func(x, y int) (int, int) { return y, x }) ||
		keeps(func(x, y int) (int, int) { return bottom - y, right - x })
}

// Bounds returns the corners of the least rectangle that holds some cells.
func Bounds(cells []level.Cell) (low, high level.Cell) {
	low, high = cells[0], cells[0]
	for _, c := range cells {
		low = level.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}
		high = level.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
	}
	return low, high
}
