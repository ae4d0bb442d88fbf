package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cratemill/level"
)

// Layout describes a game's own JSON, where the usual keys and tiles don't fit it. Its zero value is the usual.
type Layout struct {
	// LevelsKey holds the levels. In reading it may be a path, such as "worlds.stages", which leads through arrays.
	LevelsKey string
	// BoardKey, ParKey and TitleKey are keys of one level.
	BoardKey, ParKey, TitleKey string
	Legend                     Legend
	// Cells writes each row as an array of cells, in which a number is unquoted. Reading needs no telling.
	Cells bool
}

// Legend says which symbols a game has for the tiles. In reading, others keep their meaning in XSB.
// As text it is like "wall=1,floor=0,goal=2,crate=3,player=4,crate-on-goal=5,player-on-goal=6".
// A tile may have several symbols, and is then written with the first.
type Legend struct {
	tiles   map[string]level.Tile
	symbols map[level.Tile]string
}

const namedTiles = "# .$@*+"

var tileNames = []string{"wall", "floor", "goal", "crate", "player", "crate-on-goal", "player-on-goal"}

var otherTileNames = strings.NewReplacer("_", "-", "box", "crate", "target", "goal")

// legendEntry lets a symbol be a comma or an equals sign.
var legendEntry = regexp.MustCompile(`^ *([\w-]+)=(.[^,]*)(?:,|$)`)

// UnmarshalText adds the entries of a legend.
func (l *Legend) UnmarshalText(text []byte) error {
	if l.tiles == nil {
		l.tiles, l.symbols = map[string]level.Tile{}, map[level.Tile]string{}
	}
	for rest := string(text); rest != ""; {
		entry := legendEntry.FindStringSubmatch(rest)
		if entry == nil {
			return fmt.Errorf("a legend is like wall=X,floor=.,goal=o, and %q is not", rest)
		}
		at := slices.Index(tileNames, otherTileNames.Replace(strings.ToLower(entry[1])))
		if at < 0 {
			return fmt.Errorf("%q is not a tile (the tiles are %s)", entry[1], strings.Join(tileNames, ", "))
		}
		tile, symbol := level.Tile(namedTiles[at]), entry[2]
		if other, taken := l.tiles[symbol]; taken && other != tile {
			return fmt.Errorf("the legend gives %q to two tiles", symbol)
		}
		if l.tiles[symbol] = tile; l.symbols[tile] == "" {
			l.symbols[tile] = symbol
		}
		rest = rest[len(entry[0]):]
	}
	return nil
}

func (l Legend) isXSB() bool { return len(l.tiles) == 0 }

func (l Legend) tile(symbol string) (level.Tile, bool) {
	if tile, ok := l.tiles[symbol]; ok {
		return tile, true
	}
	switch {
	case symbol == "\u00a0" || len(symbol) == 1 && madeOf(symbol, floorTiles):
		return level.Floor, true
	case len(symbol) == 1 && madeOf(symbol, xsbTiles):
		return level.Tile(symbol[0]), true
	}
	return 0, false
}

// symbol returns how a tile is written. A game with a legend of its own would not know a tile from XSB.
func (l Legend) symbol(tile level.Tile) (string, error) {
	if symbol, ok := l.symbols[tile]; ok {
		return symbol, nil
	}
	if !l.isXSB() {
		return "", fmt.Errorf("--legend has no symbol for %s, which these levels need", tileNames[strings.IndexByte(namedTiles, byte(tile))])
	}
	return string(rune(tile)), nil
}
