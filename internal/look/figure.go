package look

import (
	"slices"

	"cratemill/level"
)

// Figure reports whether some cells read as one shape.
func Figure(cells []level.Cell) bool { return Joined(cells) || Symmetric(cells) }

// Joined reports whether some cells are all in one piece, side to side.
func Joined(cells []level.Cell) bool { return linked(cells, 1) }

// linked reports whether some cells are all in one piece, by steps whose length has the given square.
func linked(cells []level.Cell, square int) bool {
	cells = append(make([]level.Cell, 0, 16), cells...)
	joined := min(len(cells), 1)
	for i := 0; i < joined; i++ {
		for j := joined; j < len(cells); j++ {
			if dx, dy := cells[i].X-cells[j].X, cells[i].Y-cells[j].Y; dx*dx+dy*dy == square {
				cells[joined], cells[j] = cells[j], cells[joined]
				joined++
			}
		}
	}
	return joined == len(cells)
}

// Symmetric reports whether some cells have a mirror line, which may be a diagonal, or a half turn.
func Symmetric(cells []level.Cell) bool {
	return len(cells) == 0 || len(Symmetries(make([]Turn, 0, 5), cells)) > 0
}

// Turn mirrors or rotates the cells of a board.
type Turn struct{ xx, xy, x0, yx, yy, y0 int }

// Keeps reports whether some cells look the same after the turn.
func (t Turn) Keeps(cells []level.Cell) bool {
	for _, c := range cells {
		if !slices.Contains(cells, level.Cell{X: t.xx*c.X + t.xy*c.Y + t.x0, Y: t.yx*c.X + t.yy*c.Y + t.y0}) {
			return false
		}
	}
	return true
}

// Symmetries appends the mirror lines and the half turn that keep some cells as they are. There must be a cell.
func Symmetries(turns []Turn, cells []level.Cell) []Turn {
	low, high := Bounds(cells)
	for _, t := range [...]Turn{
		{-1, 0, low.X + high.X, 0, 1, 0},
		{1, 0, 0, 0, -1, low.Y + high.Y},
		{-1, 0, low.X + high.X, 0, -1, low.Y + high.Y},
		{0, 1, low.X - low.Y, 1, 0, low.Y - low.X},
		{0, -1, low.X + high.Y, -1, 0, low.X + high.Y},
	} {
		if t.Keeps(cells) {
			turns = append(turns, t)
		}
	}
	return turns
}

// Compact reports whether some cells lie close enough together to be seen as one thing: in a small box, or dotted
// along a line.
func Compact(cells []level.Cell) bool {
	const widest = 2
	low, high := Bounds(cells)
	across, down := high.X-low.X, high.Y-low.Y
	return max(across, down) <= max(widest, len(cells)/2) || min(across, down) == 0 && across+down <= 2*len(cells)-2
}

// Tidy reports whether some cells look placed on purpose: in a compact symmetric figure, in one line, or corner to
// corner as on a chessboard.
func Tidy(cells []level.Cell) bool {
	const cornerToCorner = 2
	low, high := Bounds(cells)
	return Compact(cells) && (low.X == high.X || low.Y == high.Y || Symmetric(cells)) || linked(cells, cornerToCorner)
}

// Shifted reports whether two lists of as many cells have the same shape, and lie the same way.
func Shifted(one, other []level.Cell) bool {
	from, _ := Bounds(one)
	to, _ := Bounds(other)
	return len(one) == len(other) && !slices.ContainsFunc(one, func(c level.Cell) bool {
		return !slices.Contains(other, level.Cell{X: c.X + to.X - from.X, Y: c.Y + to.Y - from.Y})
	})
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

// Floor returns the cells of the player's area.
func Floor(b *level.Board) (cells []level.Cell) {
	for y := range b.Height() {
		for x := range b.Width() {
			if c := (level.Cell{X: x, Y: y}); b.Inside(c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}
