package format

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/level"
)

// spelling is a board in symbols.
type spelling struct {
	rows [][]string
	// legend has those symbols of the rows that don't mean what they do in XSB.
	legend Legend
}

// spell writes a board in the layout's legend, or else in its own. With a legend or with cells the rows are all of one
// length, as games expect.
func (layout Layout) spell(g *level.Grid) (s spelling, err error) {
	if layout.Legend.isXSB() {
		own := g.Legend()
		for _, symbol := range slices.Sorted(maps.Keys(own)) {
			square, _ := level.ParseSquare(own[symbol]) // a grid's legend is valid
			s.legend.set(symbol, square)
		}
		for _, row := range g.Rows() {
			if layout.Cells {
				row += strings.Repeat(" ", g.Width()-utf8.RuneCountInString(row))
			}
			s.rows = append(s.rows, strings.Split(row, ""))
		}
		return s, nil
	}
	return layout.spellSquares(g.Squares())
}

func (layout Layout) spellSquares(rows [][]level.Square) (s spelling, err error) {
	for _, squares := range rows {
		row := make([]string, len(squares))
		for x, square := range squares {
			if row[x], err = layout.symbol(square); err != nil {
				return s, err
			}
			if usual, ok := (Legend{}).square(row[x]); !ok || usual != square {
				s.legend.set(row[x], square)
			}
		}
		s.rows = append(s.rows, row)
	}
	return s, nil
}

// symbol falls back on XSB only for a game that draws its walls as XSB does, and for the blank that is floor to most
// others. A game with a notation all its own would not know any other tile of XSB's.
func (layout Layout) symbol(square level.Square) (string, error) {
	if symbol, ok := layout.Legend.symbolOf(square); ok {
		return symbol, nil
	}
	usual := string(rune(square.Tile()))
	_, taken := layout.Legend.squares[usual]
	wall, renamed := layout.Legend.symbolOf(level.Wall.Square())
	if square.Classic() && !taken && (!renamed || wall == "#" || usual == " " && !layout.Cells) {
		return usual, nil
	}
	return "", noSymbolFor(square)
}

func noSymbolFor(square level.Square) error {
	if square.Ground == level.GroundGoal && square != square.Bare() {
		return fmt.Errorf("--legend has no symbol for %v (generate --clean-start makes levels that need none)", square)
	}
	return fmt.Errorf("--legend has no symbol for %v", square)
}

// spellLayers puts the floors in the lowest of some layers, and the pieces in the highest. The rows of all the layers
// follow one another.
func (layout Layout) spellLayers(g *level.Grid, count int) (spelling, error) {
	if count == 1 {
		return layout.spell(g)
	}
	rows := make([][]level.Square, count*g.Height())
	for i := range rows {
		rows[i] = make([]level.Square, g.Width())
	}
	for y, squares := range g.Squares() {
		for x, s := range squares {
			rows[y][x], rows[(count-1)*g.Height()+y][x] = s.Bare(), pieceOf(s)
		}
	}
	return layout.spellSquares(rows)
}

// pieceOf returns a square's piece, if any, on plain floor.
func pieceOf(s level.Square) level.Square {
	return level.Square{Player: s.Player, Crate: s.Crate, Color: s.Color}
}

// longSymbol returns a symbol of more than one character, if there is one.
func (s spelling) longSymbol() (symbol string, found bool) {
	for _, symbol := range s.legend.order {
		if utf8.RuneCountInString(symbol) > 1 {
			return symbol, true
		}
	}
	return "", false
}
