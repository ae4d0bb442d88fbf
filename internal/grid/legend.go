package grid

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cratemill/internal/lazy"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Legend says which symbols a game has for the tiles. A symbol is a character, a number or a word, and in reading
// the others keep their meaning in XSB. As text it is like "wall=1,floor=0,goal=2,crate=3,player=4,ice=5", with the
// names that [tile.Parse] reads. A tile may have several symbols, and is then written with the first.
type Legend struct {
	squares map[string]tile.Square
	// order has the symbols as they were given.
	order []string
}

const (
	xsbSymbols = "# .$@*+"
	// maxSymbols is more than a level of 128 by 128 needs, and keeps a legend's cost small beside a board's.
	maxSymbols = 1024
)

// ErrTwoMeanings is wrapped by the error for a symbol that a legend gives to two tiles.
var ErrTwoMeanings = errors.New("a symbol can't have two meanings")

// Define gives a symbol to the tile with a name such as "wall" or "crate-on-ice".
func (l *Legend) Define(symbol, name string) error {
	symbol = strings.TrimSuffix(symbol, emojiMark)
	square, err := SquareNamed(name)
	other, taken := l.squares[symbol]
	switch {
	case err != nil:
		return fmt.Errorf("the legend's symbol %.20q is not a tile: %w", symbol, err)
	case taken && other != square:
		return fmt.Errorf("the legend gives %.20q to two tiles, and %w: %v and %v",
			symbol, ErrTwoMeanings, other, square)
	case len(l.order) == maxSymbols:
		return fmt.Errorf("the legend has more than %d symbols", maxSymbols)
	}
	l.Set(symbol, square)
	return nil
}

// Set gives a symbol a meaning, in place of any that it had. Copies of a legend share their symbols.
func (l *Legend) Set(symbol string, square tile.Square) {
	if l.squares == nil {
		l.squares = map[string]tile.Square{}
	}
	if _, taken := l.squares[symbol]; !taken {
		l.order = append(slices.Clip(l.order), symbol)
	}
	l.squares[symbol] = square
}

var (
	onInName   = lazy.Regexp(`(?i)[-_]on[-_]`)
	otherKinds = map[string]string{"box": "crate", "target": "goal"}
)

// SquareNamed is like [tile.Parse], and also takes names such as "Box_On_Target". Colours and the names of
// doors stay as they are.
func SquareNamed(name string) (tile.Square, error) {
	if square, err := tile.Parse(name); err == nil {
		return square, nil
	}
	parts := onInName().Split(name, 2)
	for i, part := range parts {
		kind, _, _ := strings.Cut(part, ":")
		parts[i] = cmp.Or(otherKinds[strings.ToLower(kind)], strings.ToLower(kind)) + part[len(kind):]
	}
	return tile.Parse(strings.Join(parts, "-on-"))
}

// Over returns a legend with the symbols of both, in which l outranks under.
func (l Legend) Over(under Legend) Legend {
	if l.Empty() {
		return under
	}
	if under.Empty() {
		return l
	}
	both := Legend{maps.Clone(under.squares), under.order}
	for _, symbol := range l.order {
		both.Set(symbol, l.squares[symbol])
	}
	return both
}

// Empty reports whether the legend has no symbols of its own, and so is that of XSB.
func (l Legend) Empty() bool { return len(l.squares) == 0 }

// Symbols returns the legend's own symbols, as they were given. The caller must not change them.
func (l Legend) Symbols() []string { return l.order }

// Own returns what the legend itself says that a symbol stands for.
func (l Legend) Own(symbol string) (tile.Square, bool) {
	square, ok := l.squares[symbol]
	return square, ok
}

// Has reports whether a symbol is one of the legend's own.
func (l Legend) Has(symbol string) bool {
	_, ok := l.squares[symbol]
	return ok
}

var dottedName = lazy.Regexp(`^[A-Za-z_]\w*((\.|::)[A-Za-z_]\w*)+$`)

// Square returns what a symbol stands for, in the legend or else in XSB. Tile.WALL may be named as WALL, and an empty
// symbol is bare floor.
func (l Legend) Square(symbol string) (tile.Square, bool) {
	if square, ok := l.squares[symbol]; ok {
		return square, true
	}
	switch symbol {
	case "", " ", "-", "_", "\u00a0":
		return tile.Square{}, true
	case "#", ".", "$", "@", "*", "+":
		return tile.Tile(symbol[0]).Square(), true
	}
	if strings.ContainsAny(symbol, ".:") && dottedName().MatchString(symbol) {
		symbol = symbol[strings.LastIndexAny(symbol, ".:")+1:]
	}
	return l.Own(strings.TrimSuffix(symbol, emojiMark))
}

// IsLongSymbol reports whether a text of several characters is one known symbol.
func (l Legend) IsLongSymbol(text string) bool {
	_, known := l.Square(text)
	return known && utf8.RuneCountInString(text) > 1
}

// KnowsEach reports whether every character of a text is a known symbol.
func (l Legend) KnowsEach(text string) bool { return Layer{{Text: text}}.Census(l).Unknown == 0 }

// SymbolOf returns the first symbol that was given to a square.
func (l Legend) SymbolOf(square tile.Square) (string, bool) {
	at := slices.IndexFunc(l.order, func(symbol string) bool { return l.squares[symbol] == square })
	if at < 0 {
		return "", false
	}
	return l.order[at], true
}

// Special returns the part of the legend that a level's own can hold: symbols of one character, beyond XSB's seven.
func (l Legend) Special() (special level.Legend) {
	for symbol, square := range l.squares {
		char, size := utf8.DecodeRuneInString(symbol)
		isOneCharacter := size == len(symbol) && char != utf8.RuneError
		if !isOneCharacter || !unicode.IsPrint(char) || strings.ContainsRune(xsbSymbols, char) {
			continue
		}
		if special == nil {
			special = level.Legend{}
		}
		special[symbol] = square.String()
	}
	return special
}
