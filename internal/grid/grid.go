// Package grid holds a board as a game's file stores it, in the game's own symbols, and turns it into a level.
// Every reader of Sokoban files yields grids, and only this package gives their symbols a meaning.
package grid

import (
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/internal/tile"
	"cratemill/level"
)

// Grid is a board as its file stores it.
type Grid struct {
	// Layers are lowest first. Floor in an upper one means nothing there.
	Layers []Layer
	// LayerKeys, if set, name the layers. A legend may then give "things:1" a meaning other than that of "1".
	LayerKeys []string
	// Lists have what the file gives by coordinates.
	Lists []List
	// Size is the width and the height that the file states, for a board that is only lists.
	Size level.Cell
	// Legend is the file's own, which the user's outranks.
	Legend Legend
	// Names has what else the file calls a symbol: a name in its legend that is no tile's, or a layer that has it.
	Names map[string]string
	// EdgeIsWall is set where the format itself says so.
	EdgeIsWall bool
}

// Layer is rows of symbols.
type Layer []Row

// Row has its symbols as Cells, or else as Text with one to a character. An empty cell holds nothing.
type Row struct {
	Line  int
	Text  string
	Cells []string
}

// List is the cells that hold one kind of tile.
type List struct {
	Line   int
	Square tile.Square
	Cells  []level.Cell
	// Order says what the file leaves open about its coordinates.
	Order Order
}

// Order is how a [List] gives its coordinates.
type Order int

// The orders.
const (
	// Pairs are two numbers, of which a game may take either for the row.
	Pairs Order = iota
	// Named pairs say which number is the row.
	Named
	// Drawn cells are not numbered by the file, so no way of counting applies.
	Drawn
	// Indexes have a cell's place in a flat board as X. A reader makes them Drawn, since it knows the width.
	Indexes
)

// LongestBoard is the most bytes that a whole board on one line can take.
const LongestBoard = 8 * level.MaxSide * level.MaxSide

// emojiMark asks for an emoji in colour, and is part of no symbol.
const emojiMark = "\ufe0f"

// Characters splits text into symbols.
func Characters(text string) []string {
	return strings.Split(strings.ReplaceAll(text, emojiMark, ""), "")
}

// Symbols returns the row's symbols, however it has them.
func (r Row) Symbols() []string {
	if r.Cells != nil {
		return r.Cells
	}
	return Characters(r.Text)
}

// Width counts the row's symbols.
func (r Row) Width() int {
	return len(r.Cells) + utf8.RuneCountInString(r.Text) - strings.Count(r.Text, emojiMark)
}

func (r Row) isTooWide() bool {
	return len(r.Cells)+len(r.Text) > level.MaxSide && r.Width() > level.MaxSide
}

// Cells returns the symbols of each row, or nil if there are too many for a board.
func (rows Layer) Cells() [][]string {
	if len(rows) > level.MaxSide || slices.ContainsFunc(rows, Row.isTooWide) {
		return nil
	}
	cells := make([][]string, len(rows))
	for y, row := range rows {
		cells[y] = row.Symbols()
	}
	return cells
}

// CutTo makes rows of a lone one, if the width divides it.
func (rows Layer) CutTo(width int) Layer {
	if len(rows) != 1 || width < 1 || width > level.MaxSide {
		return rows
	}
	if length := rows[0].Width(); length == 0 || length%width != 0 || length/width > level.MaxSide {
		return rows
	}
	var cut Layer
	for cells := range slices.Chunk(rows[0].Symbols(), width) {
		cut = append(cut, Row{Line: rows[0].Line, Cells: cells})
	}
	return cut
}

// Dedent removes the spaces with which all rows of text start.
func (rows Layer) Dedent() {
	indent := LongestBoard
	for _, row := range rows {
		if text := strings.TrimLeft(row.Text, " "); text != "" {
			indent = min(indent, len(row.Text)-len(text))
		}
	}
	for y, row := range rows {
		rows[y].Text = row.Text[min(indent, len(row.Text)):]
	}
}

// Line returns the line at which the grid starts, or 0 if it is empty.
func (g Grid) Line() int {
	switch {
	case len(g.Layers) > 0 && len(g.Layers[0]) > 0:
		return g.Layers[0][0].Line
	case len(g.Lists) > 0:
		return g.Lists[0].Line
	}
	return 0
}
