package grid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/internal/record"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Reading is what the user says about a game's grids.
type Reading struct {
	Legend Legend
	// RowFirst is set if a coordinate gives the row before the column, and FromOne if it counts from 1.
	RowFirst, FromOne bool
	// EdgeIsWall reads a board as if there were a wall around it.
	EdgeIsWall bool
	// SpareCrates lets a level have more crates than goals.
	SpareCrates bool
}

// Drawing is a grid in XSB and the standard symbols. It has Rows even where they are no valid level: a bare room, say.
type Drawing struct {
	Rows   []string
	Legend level.Legend
	// Board is nil unless the rows are a valid level.
	Board *level.Board
}

// Draw gives a grid's symbols their meaning. The error says why they are no level. Its line is 0 if no row is at fault.
func (how Reading) Draw(g Grid) (Drawing, *record.Error) {
	if fault := g.Oversize(); fault != nil {
		return Drawing{}, fault
	}
	how.Legend = how.Legend.Over(g.Legend)
	if rows := g.plainRows(how.Legend); rows != nil {
		if board, err := how.rules().Parse(rows, nil); err == nil {
			return Drawing{Rows: rows, Board: board}, nil
		}
	}
	g, moved := how.counted(g).inCells()
	squares, fault := g.squares(how.Legend)
	if fault != nil {
		return Drawing{}, fault
	}
	drawing, err := how.drawSquares(squares)
	var fixes []record.Fix
	if errors.Is(err, level.ErrOpenEdge) && !moved { // moving loses the place of the edge
		framed, framedErr := how.drawSquares(squares.framed())
		if g.EdgeIsWall || how.EdgeIsWall {
			drawing, err = framed, framedErr
		} else if framedErr == nil {
			fixes = []record.Fix{{Setting: "EdgeIsWall"}}
		}
	}
	if errors.Is(err, level.ErrSpareCrates) {
		if _, err := (Reading{SpareCrates: true}).drawSquares(squares.framed()); err == nil {
			fixes = []record.Fix{{Setting: "SpareCrates"}}
		}
	}
	if err == nil {
		return drawing, nil
	}
	return drawing, &record.Error{Line: g.lineOf(err), Cause: err.Error(), Fixes: fixes}
}

func (how Reading) rules() level.Rules { return level.Rules{SpareCrates: how.SpareCrates} }

// Oversize returns an error if the grid is larger than a level may be.
func (g Grid) Oversize() *record.Error {
	for _, rows := range g.Layers {
		if len(rows) > level.MaxSide {
			return record.ErrorAt(0, "the board has more than %d rows, which is the limit", level.MaxSide)
		}
		for y, row := range rows {
			if row.isTooWide() {
				const cause = "row %d: the row has more than %d columns, which is the limit"
				return record.ErrorAt(row.Line, cause, y+1, level.MaxSide)
			}
		}
	}
	return nil
}

// lineOf returns the line of the row that an error is about, or 0.
func (g Grid) lineOf(err error) int {
	invalid, ok := errors.AsType[*level.Error](err)
	if ok && len(g.Layers) > 0 && 0 < invalid.Row && invalid.Row <= len(g.Layers[0]) {
		return g.Layers[0][invalid.Row-1].Line
	}
	return 0
}

// plainRows returns a grid that is nothing but XSB, as most are, or nil. It saves looking up each symbol.
func (g Grid) plainRows(legend Legend) []string {
	isXSB := func(text string) bool { return strings.TrimLeft(text, xsbSymbols) == "" }
	if len(g.Layers) != 1 || len(g.Lists) > 0 || g.LayerKeys != nil || slices.ContainsFunc(legend.order, isXSB) {
		return nil
	}
	rows := make([]string, len(g.Layers[0]))
	for y, row := range g.Layers[0] {
		if row.Cells != nil || !isXSB(row.Text) {
			return nil
		}
		rows[y] = strings.TrimRight(row.Text, " ")
	}
	return rows
}

// drawSquares drops the floor at the end of each row of a level, where it means nothing. Other rows keep it, since a
// maze without walls ends where its floor does.
func (how Reading) drawSquares(squares canvas) (d Drawing, err error) {
	trimmed := make([][]tile.Square, len(squares))
	var symbols level.Legend
	for y, row := range squares {
		for len(row) > 0 && row[len(row)-1] == (tile.Square{}) {
			row = row[:len(row)-1]
		}
		trimmed[y] = row
		if symbols == nil && slices.ContainsFunc(row, func(s tile.Square) bool { return !s.Classic() }) {
			symbols = how.Legend.Special()
		}
	}
	tiles, err := level.NewGrid(trimmed, symbols)
	if err != nil {
		return d, err
	}
	d.Rows, d.Legend = tiles.Rows(), tiles.Legend()
	d.Board, err = how.rules().NewBoard(tiles)
	if err != nil {
		for y, row := range squares {
			d.Rows[y] += strings.Repeat(" ", len(row)-len(trimmed[y]))
		}
	}
	return d, err
}

// squares lays the layers and then the lists on top of each other.
func (g Grid) squares(legend Legend) (squares canvas, fault *record.Error) {
	for i, rows := range g.Layers {
		for y, row := range rows {
			squares.reach(level.Cell{X: row.Width() - 1, Y: y})
			for x, symbol := range row.Symbols() {
				square, known := g.square(legend, i, symbol)
				if !known {
					return nil, g.unknownSymbol(row.Line, level.Cell{X: x, Y: y}, symbol)
				}
				if err := squares.lay(level.Cell{X: x, Y: y}, square); err != nil {
					return nil, record.ErrorAt(row.Line, "%v", err)
				}
			}
		}
	}
	if len(g.Layers) == 0 && min(g.Size.X, g.Size.Y) > 0 && max(g.Size.X, g.Size.Y) <= level.MaxSide {
		squares.reach(level.Cell{X: g.Size.X - 1, Y: g.Size.Y - 1})
	}
	return squares, squares.layLists(g.Lists, len(g.Layers) > 0)
}

// square returns what a symbol stands for in one layer.
func (g Grid) square(legend Legend, layer int, symbol string) (tile.Square, bool) {
	if layer < len(g.LayerKeys) {
		if own, ok := legend.Own(g.LayerKeys[layer] + ":" + symbol); ok {
			return own, true
		}
	}
	return legend.Square(symbol)
}

func (g Grid) unknownSymbol(line int, at level.Cell, symbol string) *record.Error {
	quoted := fmt.Sprintf("%.20q", symbol)
	if char, size := utf8.DecodeRuneInString(symbol); size == len(symbol) {
		quoted = fmt.Sprintf("%q", char)
	}
	why := "tiles are # @ + $ * . and space"
	if name := g.Names[symbol]; name != "" {
		why = fmt.Sprintf("the file calls it %.40q", name)
	}
	fault := record.ErrorAt(line, "row %d, column %d: %s is not a tile (%s)", at.Y+1, at.X+1, quoted, why)
	fault.Fixes = []record.Fix{{Setting: "Legend", Value: fmt.Sprintf("TILE=%.20s", cmp.Or(symbol, "SYMBOL"))}}
	return fault
}
