// Package spell writes a board in a game's own symbols.
package spell

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/internal/grid"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
)

// Spelling is a board in symbols.
type Spelling struct {
	Rows [][]string
	// Legend has those symbols of the rows that don't mean what they do in XSB.
	Legend grid.Legend
}

// Board writes a board in the layout's legend, or else in its own. With a legend or with cells the rows are all of one
// length, as games expect.
func Board(g *level.Grid, layout draft.Layout) (s Spelling, err error) {
	if !layout.Legend.Empty() {
		return squares(g.Squares(), layout)
	}
	own := g.Legend()
	for _, symbol := range slices.Sorted(maps.Keys(own)) {
		square, _ := tile.Parse(own[symbol]) // a grid's legend is valid
		s.Legend.Set(symbol, square)
	}
	for _, row := range g.Rows() {
		if layout.Cells {
			row += strings.Repeat(" ", g.Width()-utf8.RuneCountInString(row))
		}
		s.Rows = append(s.Rows, strings.Split(row, ""))
	}
	return s, nil
}

// Layers puts the floors in the lowest of some layers, and the pieces in the highest. The rows of all the layers follow
// one another.
func Layers(g *level.Grid, count int, layout draft.Layout) (Spelling, error) {
	if count == 1 {
		return Board(g, layout)
	}
	rows := make([][]tile.Square, count*g.Height())
	for i := range rows {
		rows[i] = make([]tile.Square, g.Width())
	}
	top := rows[(count-1)*g.Height():]
	for y, row := range g.Squares() {
		for x, s := range row {
			rows[y][x], top[y][x] = s.Bare(), Piece(s)
		}
	}
	return squares(rows, layout)
}

// Piece returns a square's piece, if any, on plain floor.
func Piece(s tile.Square) tile.Square {
	return tile.Square{Player: s.Player, Crate: s.Crate, Color: s.Color}
}

func squares(rows [][]tile.Square, layout draft.Layout) (s Spelling, err error) {
	for _, row := range rows {
		symbols := make([]string, len(row))
		for x, square := range row {
			symbols[x], err = symbolOf(square, layout)
			if err != nil {
				return s, err
			}
			if usual, ok := (grid.Legend{}).Square(symbols[x]); !ok || usual != square {
				s.Legend.Set(symbols[x], square)
			}
		}
		s.Rows = append(s.Rows, symbols)
	}
	return s, nil
}

// symbolOf takes a symbol from XSB only for a game that draws its walls as XSB does, and for the blank that is floor to
// most others. A game with a notation all its own would not know any other tile of XSB's.
func symbolOf(square tile.Square, layout draft.Layout) (string, error) {
	if symbol, ok := layout.Legend.SymbolOf(square); ok {
		return symbol, nil
	}
	usual := string(rune(square.Tile()))
	wall, named := layout.Legend.SymbolOf(tile.Wall.Square())
	isUnderstood := !named || wall == "#" || usual == " " && !layout.Cells
	if square.Classic() && !layout.Legend.Has(usual) && isUnderstood {
		return usual, nil
	}
	return "", NoSymbol(square)
}

// NoSymbol returns the error for a tile that a legend lacks.
func NoSymbol(square tile.Square) error {
	return fmt.Errorf("the legend has no symbol for %v", square)
}

// LongSymbol returns a symbol of more than one character, if there is one.
func (s Spelling) LongSymbol() (symbol string, found bool) {
	for _, symbol := range s.Legend.Symbols() {
		if utf8.RuneCountInString(symbol) > 1 {
			return symbol, true
		}
	}
	return "", false
}
