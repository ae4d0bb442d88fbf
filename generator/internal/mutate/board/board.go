// Package board holds a level of any game as a grid of symbols. It learns what a game's examples have in common, and
// makes random changes to a board. It plays nothing.
package board

import (
	"image"
	"slices"
)

// Open marks a cell of a sketch that is to be decided.
const Open = '?'

// Board is a level in the making.
type Board struct {
	*Alphabet
	Width, Height int
	// Cells are in rows, from the top.
	Cells []Cell
}

// Cell is one place on a board.
type Cell struct {
	Symbol Symbol
	// Drawn is the character of a cell that must stay, as in a border or a sketch, or else 0. Drawn floor may take
	// pieces.
	Drawn rune
}

// Item is one piece or player on a board.
type Item struct {
	Cell int
	Kind Symbol
}

var steps = [...]image.Point{{X: -1}, {Y: -1}, {X: 1}, {Y: 1}}

// Read takes the rows of a valid level. The first gives the width, and a shorter one goes on with its last symbol.
func (a *Alphabet) Read(rows []string) Board {
	b := Board{Alphabet: a, Width: len([]rune(rows[0])), Height: len(rows)}
	for _, row := range rows {
		chars := []rune(row)
		for x := range b.Width {
			s, _ := a.Symbol(chars[min(x, len(chars)-1)])
			b.Cells = append(b.Cells, Cell{Symbol: s})
		}
	}
	return b
}

// Rows spells the board.
func (b Board) Rows() []string {
	rows := make([]string, b.Height)
	chars := make([]rune, b.Width)
	for y := range rows {
		for x := range chars {
			i := y*b.Width + x
			chars[x] = b.Char(b.Cells[i].Symbol)
			if b.asDrawn(i) {
				chars[x] = b.Cells[i].Drawn
			}
		}
		rows[y] = string(chars)
	}
	return rows
}

func (b Board) asDrawn(cell int) bool {
	if b.Cells[cell].Drawn == 0 {
		return false
	}
	drawn, _ := b.Symbol(b.Cells[cell].Drawn)
	return drawn == b.Cells[cell].Symbol
}

// IsFixed reports whether a cell can't change at all.
func (b Board) IsFixed(cell int) bool { return b.Cells[cell].Symbol != b.Floor && b.asDrawn(cell) }

// Clone returns a board that shares no cells with b.
func (b Board) Clone() Board {
	b.Cells = slices.Clone(b.Cells)
	return b
}

// Point returns the column and the row of a cell.
func (b Board) Point(cell int) image.Point { return image.Pt(cell%b.Width, cell/b.Width) }

// Next returns the cell that is a step away, if that is on the board.
func (b Board) Next(cell int, step image.Point) (int, bool) {
	p := b.Point(cell).Add(step)
	return p.Y*b.Width + p.X, p.In(image.Rect(0, 0, b.Width, b.Height))
}

// CountAround counts the neighbours of a cell that fit.
func (b Board) CountAround(cell int, fits func(cell int) bool) (count int) {
	for _, step := range steps {
		if next, ok := b.Next(cell, step); ok && fits(next) {
			count++
		}
	}
	return count
}

// Items returns the pieces and players.
func (b Board) Items() (items []Item) {
	for i, cell := range b.Cells {
		for _, kind := range b.Parts(cell.Symbol) {
			items = append(items, Item{i, kind})
		}
	}
	return items
}

// Counts returns how many there are of each kind, under its symbol.
func (b Board) Counts() []int {
	counts := make([]int, len(b.letters))
	for _, cell := range b.Cells {
		for _, kind := range b.Parts(cell.Symbol) {
			counts[kind]++
		}
	}
	return counts
}

func (b Board) has(cell int, s Symbol) bool {
	return b.Cells[cell].Symbol == s || slices.Contains(b.Parts(b.Cells[cell].Symbol), s)
}

// Take removes an item.
func (b Board) Take(item Item) {
	b.Cells[item.Cell].Symbol = b.Without(b.Cells[item.Cell].Symbol, item.Kind)
}

// put adds an item, if its cell can hold it.
func (b Board) put(item Item) bool {
	both, ok := b.With(b.Cells[item.Cell].Symbol, item.Kind)
	if !ok || b.IsFixed(item.Cell) {
		return false
	}
	b.Cells[item.Cell].Symbol = both
	return true
}

// Area counts the cells that aren't solid.
func (b Board) Area() (area int) {
	for _, cell := range b.Cells {
		if !b.IsSolid(cell.Symbol) {
			area++
		}
	}
	return area
}

// Corners counts the turns in the outline of the walls. Walls that meet only at a point count several times.
func (b Board) Corners() (corners int) {
	const pinch = 5
	solid := func(cell int) bool { return b.IsSolid(b.Cells[cell].Symbol) }
	for i := range len(b.Cells) - b.Width {
		if (i+1)%b.Width == 0 {
			continue
		}
		nw, ne, sw, se := solid(i), solid(i+1), solid(i+b.Width), solid(i+b.Width+1)
		switch {
		case (nw != ne) != (sw != se):
			corners++
		case nw == se && ne == sw && nw != ne:
			corners += pinch
		}
	}
	return corners
}
