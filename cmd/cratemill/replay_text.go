package main

import (
	"slices"
	"strings"
	"unicode"

	"cratemill/game"
)

// redraw returns a position as rows of symbols, for a person to read. A cell gets the symbol that the level draws for
// the same objects, or else the palette's. Where there is neither, it gets a spare letter, and the legend names its
// objects, as in "player and key".
func redraw(p game.Puzzle, s game.State) game.Drawing {
	const and = " and "
	palette := p.Game().Palette()
	symbols, taken := map[string]rune{}, map[rune]bool{}
	for _, symbol := range slices.Backward(palette.Symbols) {
		symbols[strings.Join(symbol.Objects, and)], taken[unicode.ToLower(symbol.Char)] = symbol.Char, true
	}
	for _, row := range p.Drawing().Rows {
		for _, char := range row { // keeps the author's choice among synonyms, and of capitals
			same := func(symbol game.Symbol) bool { return unicode.ToLower(symbol.Char) == unicode.ToLower(char) }
			if i := slices.IndexFunc(palette.Symbols, same); i >= 0 {
				symbols[strings.Join(palette.Symbols[i].Objects, and)] = char
			}
		}
	}
	drawing, spare := game.Drawing{Legend: map[string]string{}}, 'a'
	for _, cells := range p.Frame(s) {
		row := make([]rune, len(cells))
		for x, objects := range cells {
			name := strings.Join(objects, and)
			if symbols[name] == 0 && len(objects) > 1 { // a symbol may leave out the background
				symbols[name] = symbols[strings.Join(objects[1:], and)]
			}
			for ; symbols[name] == 0; spare++ {
				if unicode.IsLower(spare) && !taken[spare] {
					symbols[name], drawing.Legend[string(spare)] = spare, name
				}
			}
			row[x] = symbols[name]
		}
		drawing.Rows = append(drawing.Rows, string(row))
	}
	return drawing
}
