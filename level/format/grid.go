package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/level"
)

// grid is a board as its file stores it. Every reader yields grids, and only this file turns symbols into tiles.
type grid struct {
	// layers are lowest first. Floor in an upper one means nothing there.
	layers []layer
	// layerKeys, if set, name the layers. A legend may then give "things:1" a meaning other than that of "1".
	layerKeys []string
	// lists have what the file gives by coordinates.
	lists []cellList
	// size is the width and the height that the file states, for a board that is only lists.
	size level.Cell
	// legend is the file's own, which the layout's outranks.
	legend Legend
	// misnamed has the entries of that legend whose names are unknown.
	misnamed map[string]string
	// edgeIsWall is set where the format itself says so.
	edgeIsWall bool
}

type layer []symbolRow

// symbolRow has its symbols as cells, or else as text with one to a character. An empty cell holds nothing.
type symbolRow struct {
	line  int
	text  string
	cells []string
}

func (r symbolRow) symbols() []string {
	if r.cells != nil {
		return r.cells
	}
	return characters(r.text)
}

func (r symbolRow) width() int {
	return len(r.cells) + utf8.RuneCountInString(r.text) - strings.Count(r.text, emojiMark)
}

// cellList is the cells that hold one kind of tile.
type cellList struct {
	line   int
	square level.Square
	cells  []level.Cell
	// usual is set if the list was found by a usual key. It then only counts where the layers fall short of it.
	usual bool
	// named is set if the file says which number is the row.
	named bool
}

// addGrid adds the level that a grid stands for. A grid that is no level makes an invalid one.
func (b *builder) addGrid(l Level, g grid) error {
	if l.Err == nil {
		if fault := g.oversize(l.Line); fault != nil {
			l.Err = fault
		} else if b.sketches != nil {
			b.sketches.add(g, b.Format)
			l.Err = errorAt(l.Line, "the symbols have no meaning yet")
		} else {
			b.layout.setBoard(&l, g, b.rules())
		}
	}
	return b.add(l)
}

func (g grid) oversize(line int) *Error {
	for _, rows := range g.layers {
		if len(rows) > level.MaxSide {
			return errorAt(line, "the board has more than %d rows, which is the limit", level.MaxSide)
		}
		for y, row := range rows {
			if row.width() > level.MaxSide {
				return errorAt(row.line, "row %d: the row has more than %d columns, which is the limit", y+1, level.MaxSide)
			}
		}
	}
	return nil
}

// lineOf returns the line of a row that counts from 1, or else the given one.
func (g grid) lineOf(row, otherwise int) int {
	if len(g.layers) > 0 && 0 < row && row <= len(g.layers[0]) {
		return g.layers[0][row-1].line
	}
	return otherwise
}

// setBoard gives a level its rows, and its board or its error.
func (layout Layout) setBoard(l *Level, g grid, rules level.Rules) {
	legend := layout.Legend.over(g.legend)
	if rows := g.plainRows(legend); rows != nil {
		if board, err := rules.Parse(rows, nil); err == nil {
			l.Rows, l.Puzzle = rows, board
			return
		}
	}
	g, moved := g.inCells()
	squares, fault := g.squares(legend)
	if fault != nil {
		l.Err = fault
		return
	}
	edgeIsWall := g.edgeIsWall || layout.EdgeIsWall
	err := setSquares(l, squares, legend, rules)
	if errors.Is(err, level.ErrOpenEdge) && !moved { // which loses the place of the edge
		framed := *l
		if framedErr := setSquares(&framed, walledSquares(squares), legend, rules); edgeIsWall {
			*l, err = framed, framedErr
		} else if framedErr == nil {
			err = fmt.Errorf("%w (if the edge of the grid stops the player, say so with --edge-is-wall)", err)
		}
	}
	if errors.Is(err, level.ErrSpareCrates) && setSquares(new(Level), walledSquares(squares), legend, level.Rules{SpareCrates: true}) == nil {
		err = fmt.Errorf("%w (if crates may be left over, say so with --spare-crates)", err)
	}
	if invalid, ok := errors.AsType[*level.Error](err); ok {
		l.Err = &Error{Line: g.lineOf(invalid.Row, l.Line), Cause: err.Error()}
	}
}

// plainRows returns a grid that is nothing but XSB, as most are, or nil. It saves looking up each symbol.
func (g grid) plainRows(legend Legend) []string {
	if len(g.layers) != 1 || len(g.lists) > 0 || slices.ContainsFunc(legend.order, func(symbol string) bool { return madeOf(symbol, xsbSymbols) }) {
		return nil
	}
	rows := make([]string, len(g.layers[0]))
	for y, row := range g.layers[0] {
		if rows[y] = strings.TrimRight(row.text, " "); row.cells != nil || !madeOf(row.text, xsbSymbols) {
			return nil
		}
	}
	return rows
}

// setSquares drops the floor at the end of each row of a level, where it means nothing. Other rows keep it, since a
// maze without walls ends where its floor does.
func setSquares(l *Level, squares [][]level.Square, legend Legend, rules level.Rules) error {
	trimmed := make([][]level.Square, len(squares))
	var symbols level.Legend
	for y, row := range squares {
		for len(row) > 0 && row[len(row)-1] == (level.Square{}) {
			row = row[:len(row)-1]
		}
		if trimmed[y] = row; symbols == nil && slices.ContainsFunc(row, func(s level.Square) bool { return !s.Classic() }) {
			symbols = legend.Special()
		}
	}
	tiles, err := level.NewGrid(trimmed, symbols)
	if err != nil {
		return err
	}
	l.Rows, l.Legend = tiles.Rows(), tiles.Legend()
	board, err := rules.NewBoard(tiles)
	if err == nil {
		l.Puzzle = board
	} else {
		for y, row := range squares {
			l.Rows[y] += strings.Repeat(" ", len(row)-len(trimmed[y]))
		}
	}
	return err
}

// squares lays the layers and then the lists on top of each other.
func (g grid) squares(legend Legend) (squares canvas, fault *Error) {
	for i, rows := range g.layers {
		for y, row := range rows {
			squares.reach(level.Cell{X: row.width() - 1, Y: y})
			for x, symbol := range row.symbols() {
				square, known := legend.square(symbol)
				if i < len(g.layerKeys) {
					if own, ok := legend.squares[g.layerKeys[i]+":"+symbol]; ok {
						square, known = own, true
					}
				}
				if !known {
					return nil, errorAt(row.line, "row %d, column %d: %s", y+1, x+1, g.whyNoTile(symbol))
				}
				if err := squares.lay(level.Cell{X: x, Y: y}, square); err != nil {
					return nil, errorAt(row.line, "%v", err)
				}
			}
		}
	}
	if len(g.layers) == 0 && min(g.size.X, g.size.Y) > 0 && max(g.size.X, g.size.Y) <= level.MaxSide {
		squares.reach(level.Cell{X: g.size.X - 1, Y: g.size.Y - 1})
	}
	for _, list := range g.lists {
		if list.usual && squares.count(list.square) >= len(list.cells) {
			continue
		}
		for _, c := range list.cells {
			if err := squares.layListed(c, list.square, len(g.layers) > 0); err != nil {
				return nil, errorAt(list.line, "%v (--row-first and --from-one say how a file counts)", err)
			}
		}
	}
	return squares, nil
}

func (g grid) whyNoTile(symbol string) string {
	if name, ok := g.misnamed[symbol]; ok {
		return new(Legend).define(symbol, name).Error()
	}
	quoted := fmt.Sprintf("%.20q", symbol)
	if char, size := utf8.DecodeRuneInString(symbol); size == len(symbol) {
		quoted = fmt.Sprintf("%q", char)
	}
	return quoted + " is not a tile (tiles are # @ + $ * . and space), and no --legend names it"
}
