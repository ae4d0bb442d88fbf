package level

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cratemill/internal/tile"

	json "github.com/go-json-experiment/json/v1"
)

// Legend gives the meaning of the symbols beyond XSB's seven, as in {"~": "ice", "I": "crate-on-ice"}. A symbol is one
// character, and a meaning is a name that [tile.Parse] reads. The nil legend is that of classic levels.
type Legend map[string]string

// Check returns an error if a name is unknown, or if a symbol is not one character or has another meaning in XSB.
// Its errors are of type [*Error].
func (l Legend) Check() error {
	_, err := l.meanings()
	return err
}

func (l Legend) meanings() (map[rune]tile.Square, error) {
	if len(l) == 0 {
		return nil, nil
	}
	meanings := make(map[rune]tile.Square, len(l))
	for _, text := range slices.Sorted(maps.Keys(l)) {
		symbol, ok := symbolOf(text)
		if !ok {
			return nil, errorOf("the legend's symbol %.20q must be one visible character", text)
		}
		square, err := tile.Parse(l[text])
		if err != nil {
			return nil, errorOf("the legend's symbol %q: %v", text, err)
		}
		if tile.IsXSB(symbol) && square != tile.Tile(symbol).Square() {
			return nil, errorOf("the legend's symbol %q has two meanings: %v, and %v as in every level",
				text, square, tile.Tile(symbol).Square())
		}
		meanings[symbol] = square
	}
	return meanings, nil
}

func symbolOf(text string) (rune, bool) {
	symbol, size := utf8.DecodeRuneInString(text)
	return symbol, size == len(text) && symbol != utf8.RuneError && unicode.IsPrint(symbol)
}

// UnmarshalJSON reads a legend, and refuses a symbol that it gives two meanings. [Legend.Check] finds the other faults.
func (l *Legend) UnmarshalJSON(data []byte) error {
	var read map[string]string
	if json.Unmarshal(data, &read) != nil {
		return errors.New(`a legend is an object that names each symbol, such as {"~": "ice"}`)
	}
	// The map has only the last meaning of each symbol.
	tokens := json.NewDecoder(bytes.NewReader(data))
	for _, err := tokens.Token(); err == nil && tokens.More(); {
		key, _ := tokens.Token()
		symbol, _ := key.(string)
		var name string
		err = tokens.Decode(&name)
		if err == nil && name != read[symbol] {
			return fmt.Errorf("the legend's symbol %.20q has two meanings: %.60q and %.60q", symbol, name, read[symbol])
		}
	}
	*l = read
	return nil
}

// symbolsFor gives each special square a symbol: the legend's own if it has one, then the usual one if that is free,
// and then any that is free.
func (l Legend) symbolsFor(squares []tile.Square) map[tile.Square]rune {
	symbols, taken := make(map[tile.Square]rune, len(squares)), map[rune]bool{}
	for _, text := range slices.Sorted(maps.Keys(l)) {
		symbol, ok := symbolOf(text)
		if square, err := tile.Parse(l[text]); ok && err == nil && !tile.IsXSB(symbol) && symbols[square] == 0 {
			symbols[square] = symbol
		}
		taken[symbol] = true
	}
	for _, s := range squares {
		if usual := usualSymbol(s); symbols[s] == 0 && usual != 0 && !taken[usual] {
			symbols[s], taken[usual] = usual, true
		}
	}
	spare := 'A'
	for _, s := range squares {
		for ; symbols[s] == 0; spare++ {
			if unicode.IsLetter(spare) && !taken[spare] && !strings.ContainsRune(reservedLetters, spare) {
				symbols[s] = spare
			}
		}
	}
	return symbols
}

// reservedLetters would mislead as spare symbols, since they usually mean something else.
const reservedLetters = "BGIPRYbgnopruvxy"

// usualSymbol returns 0 if s has none. No symbol is a digit, '-', '_' or '|', which mean something in plain text.
func usualSymbol(s tile.Square) rune {
	initial := func(word string, toCase func(rune) rune) rune {
		if letter := rune(word[0]); letter <= unicode.MaxASCII && unicode.IsLetter(letter) {
			return toCase(letter)
		}
		return 0
	}
	switch {
	case s == tile.Square{Ground: tile.GroundIce, Crate: true}:
		return 'I'
	case s.Color != "" && s.Ground == tile.GroundFloor:
		return initial(s.Color, unicode.ToUpper)
	case s.Player || s.Crate:
		return 0
	case s.Ground == tile.GroundDoor:
		return initial(s.Label, unicode.ToUpper)
	case s.Label != "":
		return initial(s.Label, unicode.ToLower)
	case s.Ground == tile.GroundArrow:
		return rune("<^>v"[s.Dir])
	case s.Ground == tile.GroundGate:
		return rune("(n)u"[s.Dir])
	}
	return map[tile.Ground]rune{
		tile.GroundIce: '~', tile.GroundCrateIce: '=',
		tile.GroundHole: 'o', tile.GroundPit: 'x', tile.GroundFragile: ':',
	}[s.Ground]
}
