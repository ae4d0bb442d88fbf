package collection

import (
	"slices"
	"strings"
	"unicode"

	"cratemill/game"
)

// NewSymbols maps symbols of one version of a game to those that another has for the same objects.
type NewSymbols map[rune]rune

// SymbolsIn returns the symbols that another version of the collection's game spells differently. A symbol is left as
// it is if that version gives it the same objects, or has no symbol for them.
func (c *Collection) SymbolsIn(version game.Game) NewSymbols {
	if c.Game == nil || version == nil || c.Game == version {
		return nil
	}
	renamed, symbols := NewSymbols{}, version.Palette().Symbols
	for _, old := range c.Game.Palette().Symbols {
		var chars []rune
		for _, symbol := range symbols {
			if slices.Equal(slices.Sorted(slices.Values(symbol.Objects)), slices.Sorted(slices.Values(old.Objects))) {
				chars = append(chars, unicode.ToLower(symbol.Char))
			}
		}
		if char := unicode.ToLower(old.Char); chars != nil && !slices.Contains(chars, char) {
			renamed[char] = chars[0]
		}
	}
	return renamed
}

// Respell returns rows in the new symbols.
func (n NewSymbols) Respell(rows []string) []string {
	if len(n) == 0 {
		return rows
	}
	rows = slices.Clone(rows)
	for y, row := range rows {
		rows[y] = strings.Map(func(char rune) rune {
			if renamed, ok := n[unicode.ToLower(char)]; ok {
				return unicode.ToUpper(renamed)
			}
			return char
		}, row)
	}
	return rows
}

// respell rewrites every board of the collection.
func (c *Collection) respell(n NewSymbols) {
	each := func(boards [][]string) {
		for i := range boards {
			boards[i] = n.Respell(boards[i])
		}
	}
	for _, l := range c.Levels {
		l.Rows = n.Respell(l.Rows)
		each(l.Earlier)
	}
	for _, run := range c.Runs {
		each(run.Examples)
	}
}
