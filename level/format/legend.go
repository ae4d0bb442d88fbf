package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cratemill/level"
)

// Legend says which symbols a game has for the tiles. In reading, others keep their meaning in XSB.
// As text it is like "wall=1,floor=0,goal=2,crate=3,player=4,crate-on-goal=5,player-on-goal=6".
// A tile may have several symbols, and is then written with the first.
type Legend struct {
	tiles   map[string]tile
	symbols map[tile]string
}

// tile is what a symbol stands for: a floor and a piece, by their names. The zero tile is bare floor.
type tile struct{ floor, piece string }

const xsbSymbols = "# .$@*+"

var (
	classicNames = []string{"wall", "floor", "goal", "crate", "player", "crate-on-goal", "player-on-goal"}
	classicTiles = []tile{{"wall", ""}, {}, {"goal", ""}, {"", "crate"}, {"", "player"}, {"goal", "crate"}, {"goal", "player"}}
)

func (t tile) xsb() level.Tile { return level.Tile(xsbSymbols[slices.Index(classicTiles, t)]) }

var otherTileNames = strings.NewReplacer("_", "-", "box", "crate", "target", "goal")

// legendEntry lets a symbol be a comma or an equals sign.
var legendEntry = regexp.MustCompile(`^ *([\w:-]+)=(.[^,]*)(?:,|$)`)

// UnmarshalText adds the entries of a legend.
func (l *Legend) UnmarshalText(text []byte) error {
	for rest := string(text); rest != ""; {
		entry := legendEntry.FindStringSubmatch(rest)
		if entry == nil {
			return fmt.Errorf("a legend is like wall=X,floor=.,goal=o, and %q is not", rest)
		}
		if err := l.define(entry[2], entry[1]); err != nil {
			return err
		}
		rest = rest[len(entry[0]):]
	}
	return nil
}

// define gives a symbol to the tile with a name such as "wall" or "crate-on-goal".
func (l *Legend) define(symbol, name string) error {
	at := slices.Index(classicNames, otherTileNames.Replace(strings.ToLower(name)))
	if at < 0 {
		return fmt.Errorf("%q is not a tile (the tiles are %s)", name, strings.Join(classicNames, ", "))
	}
	t := classicTiles[at]
	if other, taken := l.tiles[symbol]; taken && other != t {
		return fmt.Errorf("the legend gives %q to two tiles", symbol)
	}
	if l.tiles == nil {
		l.tiles, l.symbols = map[string]tile{}, map[tile]string{}
	}
	if l.tiles[symbol] = t; l.symbols[t] == "" {
		l.symbols[t] = symbol
	}
	return nil
}

func (l Legend) isXSB() bool { return len(l.tiles) == 0 }

func (l Legend) tile(symbol string) (tile, bool) {
	if t, ok := l.tiles[symbol]; ok {
		return t, true
	}
	switch {
	case symbol == "\u00a0" || len(symbol) <= 1 && madeOf(symbol, floorTiles):
		return tile{}, true
	case len(symbol) == 1 && madeOf(symbol, xsbSymbols):
		return classicTiles[strings.Index(xsbSymbols, symbol)], true
	}
	return tile{}, false
}

// symbol returns how a tile is written. A game with a legend of its own would not know a tile from XSB.
func (l Legend) symbol(xsb level.Tile) (string, error) {
	at := strings.IndexByte(xsbSymbols, byte(xsb))
	if symbol, ok := l.symbols[classicTiles[at]]; ok {
		return symbol, nil
	}
	if !l.isXSB() {
		return "", fmt.Errorf("--legend has no symbol for %s, which these levels need", classicNames[at])
	}
	return string(rune(xsb)), nil
}
