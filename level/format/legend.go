package format

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cratemill/level"
)

// Legend says which symbols a game has for the tiles. A symbol is a character, a number or a word, and in reading
// the others keep their meaning in XSB. As text it is like "wall=1,floor=0,goal=2,crate=3,player=4,ice=5", with the
// names that [level.ParseSquare] reads. A tile may have several symbols, and is then written with the first.
type Legend struct {
	squares map[string]level.Square
	// order has the symbols as they were given.
	order []string
}

// legendEntry lets a symbol be a comma or an equals sign.
var legendEntry = pattern(`^ *([^=, ]+)=(.[^,]*)(?:,|$)`)

// UnmarshalText adds the entries of a legend.
func (l *Legend) UnmarshalText(text []byte) error {
	for rest := string(text); rest != ""; {
		entry := legendEntry().FindStringSubmatch(rest)
		if entry == nil {
			return fmt.Errorf("a legend is like wall=X,floor=.,goal=o, and %.60q is not", rest)
		}
		if err := l.define(entry[2], entry[1]); err != nil {
			return err
		}
		rest = rest[len(entry[0]):]
	}
	return nil
}

// MarshalText writes what UnmarshalText reads.
func (l Legend) MarshalText() ([]byte, error) {
	entries := make([]string, len(l.order))
	for i, symbol := range l.order {
		entries[i] = l.squares[symbol].String() + "=" + symbol
	}
	return []byte(strings.Join(entries, ",")), nil
}

// UnmarshalJSON adds the entries of a legend that is a string, or an object like {"~": "ice"} or {"wall": [1, 8]}.
func (l *Legend) UnmarshalJSON(data []byte) error {
	d := newDocument(data)
	v, err := d.valueAt(0)
	if err != nil {
		return err
	}
	return errors.Join(l.defineFrom(d, v)...)
}

// defineFrom goes on after a faulty entry, and returns a fault for each.
func (l *Legend) defineFrom(d *document, v value) (faults []error) {
	switch d.kind(v) {
	case '"':
		return []error{l.UnmarshalText([]byte(d.scalar(v)))}
	case '{':
	default:
		return []error{errors.New(`a legend is an object that names each symbol, such as {"~": "ice"}`)}
	}
	for _, entry := range d.children(v) {
		_, notName := squareNamed(entry.key)
		if _, err := squareNamed(d.scalar(entry)); err == nil || notName != nil {
			faults = append(faults, l.define(entry.key, d.scalar(entry)))
			continue
		}
		symbols := d.children(entry)
		if symbols == nil {
			symbols = members{entry}
		}
		for _, symbol := range symbols {
			faults = append(faults, l.define(d.symbol(symbol), entry.key))
		}
	}
	return faults
}

var errTwoMeanings = errors.New("a symbol can't have two meanings")

// maxSymbols is more than a level of 128 by 128 needs, and keeps a legend's cost small beside a board's.
const maxSymbols = 1024

// define gives a symbol to the tile with a name such as "wall" or "crate-on-ice".
func (l *Legend) define(symbol, name string) error {
	symbol = strings.TrimSuffix(symbol, emojiMark)
	square, err := squareNamed(name)
	switch other, taken := l.squares[symbol]; {
	case err != nil:
		return fmt.Errorf("the legend's symbol %.20q is not a tile: %w", symbol, err)
	case taken && other != square:
		return fmt.Errorf("the legend gives %.20q to two tiles, and %w: %v and %v", symbol, errTwoMeanings, other, square)
	case len(l.order) == maxSymbols:
		return fmt.Errorf("the legend has more than %d symbols", maxSymbols)
	}
	l.set(symbol, square)
	return nil
}

func (l *Legend) set(symbol string, square level.Square) {
	if l.squares == nil {
		l.squares = map[string]level.Square{}
	}
	if _, taken := l.squares[symbol]; !taken {
		l.order = append(slices.Clip(l.order), symbol)
	}
	l.squares[symbol] = square
}

var (
	onInName   = pattern(`(?i)[-_]on[-_]`)
	otherKinds = map[string]string{"box": "crate", "target": "goal"}
)

// squareNamed is lenient about how a kind is spelt, and leaves colours and the names of doors as they are.
func squareNamed(name string) (level.Square, error) {
	if square, err := level.ParseSquare(name); err == nil {
		return square, nil
	}
	parts := onInName().Split(name, 2)
	for i, part := range parts {
		kind, _, _ := strings.Cut(part, ":")
		parts[i] = cmp.Or(otherKinds[strings.ToLower(kind)], strings.ToLower(kind)) + part[len(kind):]
	}
	return level.ParseSquare(strings.Join(parts, "-on-"))
}

// over returns a legend with the symbols of both, in which l outranks under.
func (l Legend) over(under Legend) Legend {
	if l.isXSB() {
		return under
	}
	if under.isXSB() {
		return l
	}
	both := Legend{maps.Clone(under.squares), under.order}
	for _, symbol := range l.order {
		both.set(symbol, l.squares[symbol])
	}
	return both
}

// Special returns the part of the legend that a level's own can hold: symbols of one character, beyond XSB's seven.
func (l Legend) Special() (special level.Legend) {
	for symbol, square := range l.squares {
		if char, size := utf8.DecodeRuneInString(symbol); size == len(symbol) && char != utf8.RuneError && unicode.IsPrint(char) && !strings.ContainsRune(xsbSymbols, char) {
			if special == nil {
				special = level.Legend{}
			}
			special[symbol] = square.String()
		}
	}
	return special
}

const xsbSymbols = "# .$@*+"

func (l Legend) isXSB() bool { return len(l.squares) == 0 }

var dottedName = pattern(`^[A-Za-z_]\w*((\.|::)[A-Za-z_]\w*)+$`)

// square returns what a symbol stands for. Tile.WALL may be named as WALL, and an empty symbol is bare floor.
func (l Legend) square(symbol string) (level.Square, bool) {
	if square, ok := l.squares[symbol]; ok {
		return square, true
	}
	switch {
	case symbol == "\u00a0" || len(symbol) <= 1 && madeOf(symbol, floorTiles):
		return level.Square{}, true
	case len(symbol) == 1 && madeOf(symbol, xsbSymbols):
		return level.Tile(symbol[0]).Square(), true
	}
	if strings.ContainsAny(symbol, ".:") && dottedName().MatchString(symbol) {
		symbol = symbol[strings.LastIndexAny(symbol, ".:")+1:]
	}
	square, ok := l.squares[strings.TrimSuffix(symbol, emojiMark)]
	return square, ok
}

// symbolOf returns the first symbol that was given to a square.
func (l Legend) symbolOf(square level.Square) (string, bool) {
	at := slices.IndexFunc(l.order, func(symbol string) bool { return l.squares[symbol] == square })
	if at < 0 {
		return "", false
	}
	return l.order[at], true
}
