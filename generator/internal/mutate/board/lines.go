package board

import (
	"errors"
	"fmt"
	"slices"
)

// Line is the cells of one row or column.
type Line []int

// Lines returns the rows and then the columns.
func (b Board) Lines() []Line {
	lines := make([]Line, b.Height+b.Width)
	for i := range b.Cells {
		p := b.Point(i)
		lines[p.Y] = append(lines[p.Y], i)
		lines[b.Height+p.X] = append(lines[b.Height+p.X], i)
	}
	return lines
}

// IsBorder reports whether a line is all drawn.
func (b Board) IsBorder(line Line) bool {
	return !slices.ContainsFunc(line, func(cell int) bool { return b.Cells[cell].Drawn == 0 })
}

// WithoutLine takes out one of [Board.Lines], unless it is the only row or column.
func (b Board) WithoutLine(index int) Board {
	if index < b.Height && b.Height == 1 || index >= b.Height && b.Width == 1 {
		return b.Clone()
	}
	return b.repeatLine(index, 0)
}

// repeatLine has one of [Board.Lines] so many times. The copies have only its scenery.
func (b Board) repeatLine(index, times int) Board {
	next := Board{Alphabet: b.Alphabet, Width: b.Width + times - 1, Height: b.Height}
	if index < b.Height {
		next.Width, next.Height = b.Width, b.Height+times-1
	}
	next.Cells = make([]Cell, next.Width*next.Height)
	for i := range next.Cells {
		from := next.Point(i)
		along, line := &from.X, index-b.Height
		if index < b.Height {
			along, line = &from.Y, index
		}
		isCopy := *along > line && *along < line+times
		if *along >= line {
			*along = max(*along-times+1, line)
		}
		next.Cells[i] = b.Cells[from.Y*b.Width+from.X]
		if isCopy {
			next.Cells[i] = b.bare(next.Cells[i])
		}
	}
	return next
}

// Mirrored returns the board with its columns in reverse, its rows in reverse, or both.
func (b Board) Mirrored(columns, rows bool) Board {
	next := b.Clone()
	for i := range next.Cells {
		from := b.Point(i)
		if columns {
			from.X = b.Width - 1 - from.X
		}
		if rows {
			from.Y = b.Height - 1 - from.Y
		}
		next.Cells[i] = b.Cells[from.Y*b.Width+from.X]
	}
	return next
}

// bare returns a cell without its pieces, which in a border leave a wall.
func (b Board) bare(cell Cell) Cell {
	switch {
	case b.Role(cell.Symbol) == Scenery:
		return cell
	case cell.Drawn != 0 && b.Wall != None:
		return Cell{b.Wall, b.Char(b.Wall)}
	}
	return Cell{Symbol: b.Floor}
}

// sides returns the first and the last row and column.
func (b Board) sides() []Line {
	lines := b.Lines()
	return []Line{lines[0], lines[b.Height-1], lines[b.Height], lines[len(lines)-1]}
}

// Bordered fills the floor that lies outside a level's walls, and then fixes each side that has no floor.
func (b Board) Bordered() Board {
	b = b.Clone()
	for _, cell := range slices.Concat(b.sides()...) {
		for _, outside := range b.emptyArea(cell) {
			b.Cells[outside].Symbol = b.Wall
		}
	}
	for _, side := range b.sides() {
		isFloor := func(cell int) bool { return b.Cells[cell].Symbol == b.Floor }
		isSolid := func(cell int) bool { return b.IsSolid(b.Cells[cell].Symbol) }
		if !slices.ContainsFunc(side, isFloor) && slices.ContainsFunc(side, isSolid) {
			for _, cell := range side {
				b.Cells[cell].Drawn = b.Char(b.Cells[cell].Symbol)
			}
		}
	}
	return b
}

// emptyArea returns the floor that is joined to a cell, unless a piece or a player is joined to it too.
func (b Board) emptyArea(cell int) []int {
	if b.Wall == None || b.Cells[cell].Symbol != b.Floor {
		return nil
	}
	area, seen := []int{cell}, map[int]bool{cell: true}
	for i := 0; i < len(area); i++ {
		if b.Cells[area[i]].Symbol != b.Floor {
			return nil
		}
		for _, step := range steps {
			if next, ok := b.Next(area[i], step); ok && !seen[next] && !b.IsSolid(b.Cells[next].Symbol) {
				area, seen[next] = append(area, next), true
			}
		}
	}
	return area
}

// ReadSketch fixes every cell of a sketch that isn't [Open]. The open ones start as floor, except on a side where the
// model has its border.
func (a *Alphabet) ReadSketch(rows []string, model Board) (Board, error) {
	if len(rows) == 0 || rows[0] == "" {
		return Board{}, errors.New("the sketch is empty")
	}
	b := Board{Alphabet: a, Width: len([]rune(rows[0])), Height: len(rows)}
	for y, row := range rows {
		if width := len([]rune(row)); width != b.Width {
			return Board{}, fmt.Errorf("row %d of the sketch has %d cells, and the first has %d", y+1, width, b.Width)
		}
		for _, char := range row {
			s, known := a.Symbol(char)
			switch {
			case char == Open:
				b.Cells = append(b.Cells, Cell{Symbol: a.Floor})
			case known:
				b.Cells = append(b.Cells, Cell{s, char})
			default:
				return Board{}, fmt.Errorf("in row %d of the sketch, %q is no symbol of the game", y+1, string(char))
			}
		}
	}
	for i, side := range b.sides() {
		for _, cell := range side {
			if b.Cells[cell].Drawn == 0 && a.Wall != None && model.IsBorder(model.sides()[i]) {
				b.Cells[cell] = Cell{a.Wall, a.Char(a.Wall)}
			}
		}
	}
	return b, nil
}
