package collection

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"cratemill/game"
)

// NewSymbols maps symbols of one version of a game to those that another has for the same objects.
type NewSymbols map[rune]rune

// SymbolsIn returns the symbols that another version of the collection's game spells differently. A symbol is left as
// it is if that version gives it the same objects, or has no symbol for them. It fails if two would become one.
func (c *Collection) SymbolsIn(version game.Game) (NewSymbols, error) {
	if c.Game == nil || version == nil || c.Game == version {
		return nil, nil
	}
	renamed, symbols := NewSymbols{}, version.Palette().Symbols
	var unmatched []rune
	for _, old := range c.Game.Palette().Symbols {
		var chars []rune
		for _, symbol := range symbols {
			if slices.Equal(slices.Sorted(slices.Values(symbol.Objects)), slices.Sorted(slices.Values(old.Objects))) {
				chars = append(chars, unicode.ToLower(symbol.Char))
			}
		}
		switch char := unicode.ToLower(old.Char); {
		case chars == nil:
			unmatched = append(unmatched, char)
		case !slices.Contains(chars, char):
			renamed[char] = chars[0]
		}
	}
	for _, old := range slices.Sorted(maps.Keys(renamed)) {
		if char := renamed[old]; slices.Contains(unmatched, char) && c.uses(char) {
			return nil, fmt.Errorf("%q now stands for what %q did, and no symbol for what it stood for itself; "+
				"rename objects and change symbols in separate steps", unicode.ToUpper(char), unicode.ToUpper(old))
		}
	}
	return renamed, nil
}

// uses reports whether any board has a symbol, which is in lower case.
func (c *Collection) uses(char rune) bool {
	has := func(row string) bool { return strings.ContainsRune(strings.ToLower(row), char) }
	return slices.ContainsFunc(c.boards(), func(rows *[]string) bool { return slices.ContainsFunc(*rows, has) })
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

// Respell rewrites every board of the collection.
func (c *Collection) Respell(n NewSymbols) {
	for _, rows := range c.boards() {
		*rows = n.Respell(*rows)
	}
}

// boards returns the levels' present and earlier rows, and the examples of the runs.
func (c *Collection) boards() (all []*[]string) {
	add := func(boards [][]string) {
		for i := range boards {
			all = append(all, &boards[i])
		}
	}
	for _, l := range c.Levels {
		all = append(all, &l.Rows)
		add(l.Earlier)
	}
	for _, run := range c.Runs {
		add(run.Examples)
	}
	return all
}
