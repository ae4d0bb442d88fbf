package level

import (
	"maps"
	"slices"
	"unicode/utf8"

	"cratemill/internal/tile"
)

// maxLabels is the most colours, and the most names of doors, in one level.
const maxLabels = 8

// ParseGrid reads XSB rows, checking only their tiles and their size. It takes '-' and '_' for floor too, and pads
// short rows with floor. Its errors are of type [*Error].
func ParseGrid(rows []string) (Grid, error) { return Legend(nil).ParseGrid(rows) }

// ParseGrid is like the function [ParseGrid], for rows that use the legend. The legend may give '-' and '_' a meaning.
func (l Legend) ParseGrid(rows []string) (Grid, error) {
	meanings, err := l.meanings()
	if err != nil {
		return Grid{}, err
	}
	g, err := emptyGrid(len(rows), func(y int) int { return utf8.RuneCountInString(rows[y]) }, l)
	if err != nil {
		return Grid{}, err
	}
	for y, row := range rows {
		c := Cell{0, y}
		for _, symbol := range row {
			if tile.IsXSB(symbol) {
				square := tile.Tile(symbol).Square()
				g.put(c, &square)
			} else if meaning, ok := meanings[symbol]; ok || symbol == '-' || symbol == '_' {
				g.put(c, &meaning)
			} else {
				return Grid{}, l.unknownSymbol(c, symbol)
			}
			c.X++
		}
	}
	return g.finish()
}

func (l Legend) unknownSymbol(c Cell, symbol rune) error {
	if len(l) > 0 {
		return errorAt(c, "%q %w, and the legend doesn't name it", symbol, ErrUnknownSymbol)
	}
	return errorAt(c, "%q %w (tiles are # @ + $ * . and space)", symbol, ErrUnknownSymbol)
}

// NewGrid makes a grid from rows of squares, and pads short rows with floor. Its rows will be written in the given
// symbols where they serve, and otherwise in standard ones; symbols may be nil. Its errors are of type [*Error].
func NewGrid(rows [][]tile.Square, symbols Legend) (Grid, error) {
	g, err := emptyGrid(len(rows), func(y int) int { return len(rows[y]) }, symbols)
	if err != nil {
		return Grid{}, err
	}
	for y, row := range rows {
		for x, s := range row {
			if err := s.Check(); err != nil {
				return Grid{}, errorAt(Cell{x, y}, "%v", err)
			}
			g.put(Cell{x, y}, &s)
		}
	}
	return g.finish()
}

// gridBuilder takes squares in reading order. Labels can be numbered only once all of them are known.
type gridBuilder struct {
	Grid
	crates   []byte
	labelled []labelledSquare
}

type labelledSquare struct {
	tile.Square
	at Cell
}

func emptyGrid(height int, columns func(y int) int, symbols Legend) (gridBuilder, error) {
	if height > MaxSide {
		return gridBuilder{}, errorOf("the board has %d rows, and the limit is %d", height, MaxSide)
	}
	width := 0
	for y := range height {
		width = max(width, columns(y))
		if width > MaxSide {
			return gridBuilder{}, errorAt(Cell{-1, y}, "the row has %d columns, and the limit is %d", width, MaxSide)
		}
	}
	if width == 0 {
		return gridBuilder{}, errorOf("the board is empty")
	}
	grid := Grid{width: width, height: height, floor: make([]spot, width*height), symbols: maps.Clone(symbols)}
	return gridBuilder{Grid: grid}, nil
}

func (g *gridBuilder) put(c Cell, s *tile.Square) {
	g.floor[g.index(c)] = spot{ground: s.Ground, dir: s.Dir}
	g.grounds |= 1 << s.Ground
	if s.Player {
		g.players = append(g.players, c)
	}
	if s.Crate {
		g.crates = appendEntry(g.crates, c, 0)
	}
	if s.Label != "" || s.Color != "" {
		g.labelled = append(g.labelled, labelledSquare{*s, c})
	}
}

func (g *gridBuilder) finish() (Grid, error) {
	g.layout = layout(g.crates)
	for _, s := range g.labelled {
		g.colors.add(s.Color)
		g.labelsOf(s.Ground).add(s.Label)
		if len(g.colors) > maxLabels || len(g.doors) > maxLabels {
			return Grid{}, errorAt(s.at, "%.60q is one too many: a level has up to %d colours and %[2]d names of doors",
				s, maxLabels)
		}
	}
	if len(g.doors) > 0 {
		g.plates = make([][]Cell, len(g.doors)+1)
	}
	for _, s := range g.labelled {
		label := g.labelsOf(s.Ground).number(s.Label)
		g.floor[g.index(s.at)].label = label
		if s.Ground == tile.GroundPlate {
			g.plates[label] = append(g.plates[label], s.at)
		}
		if s.Color != "" {
			g.layout = g.layout.with(s.at, g.colors.number(s.Color))
		}
	}
	return g.Grid, nil
}

// labelsOf returns the labels that a kind of floor may have.
func (g *Grid) labelsOf(ground tile.Ground) *labels {
	if ground.Wired() {
		return &g.doors
	}
	return &g.colors
}

func (l *labels) add(name string) {
	if at, found := slices.BinarySearch(*l, name); !found && name != "" {
		*l = slices.Insert(*l, at, name)
	}
}
