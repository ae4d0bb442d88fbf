package level

import (
	"maps"
	"slices"
	"strings"

	"cratemill/internal/tile"
)

// MaxSide is the most rows, and the most columns, that a board may have.
const MaxSide = 128

// Grid is a rectangle of squares that need not be a level: a bare room, say, or a maze to walk.
type Grid struct {
	width, height int

	// The floor is as it was built. Grids that differ only by play share it.
	floor []spot
	// grounds has a bit for each kind of floor that there is.
	grounds       uint16
	colors, doors labels
	// plates lists the plates of each door, by the door's number.
	plates [][]Cell
	// symbols are the ones that the grid's maker prefers.
	symbols Legend

	// The pieces, and what play has done to the floor.
	players []Cell
	layout  layout
}

// spot is the floor of a [tile.Square], with its label as a number.
type spot struct {
	ground tile.Ground
	dir    Direction
	label  uint8
}

// labels numbers colours or doors from 1, in sorted order. 0 stands for none.
type labels []string

func (l labels) number(name string) uint8 { return uint8(slices.Index(l, name) + 1) }

func (l labels) name(number uint8) string {
	if number == 0 {
		return ""
	}
	return l[number-1]
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

// Contains reports whether c is on the grid.
func (g *Grid) Contains(c Cell) bool {
	return 0 <= c.X && c.X < g.width && 0 <= c.Y && c.Y < g.height
}

// Start returns the position in which play begins. On a grid that is no level, its player is the first, if any.
func (g *Grid) Start() Position {
	if len(g.players) == 0 {
		return Position{layout: g.layout}
	}
	return Position{g.players[0], g.layout}
}

// Square returns what c holds. Everything off the grid is wall.
func (g *Grid) Square(c Cell) tile.Square {
	at := g.spotAt(g.layout, c)
	s := tile.Square{Ground: at.ground, Dir: at.dir}
	if at.ground == tile.GroundWall {
		return s
	}
	s.Label = g.labelsOf(at.ground).name(at.label)
	color, crate := g.layout.crate(c)
	s.Player, s.Crate, s.Color = slices.Contains(g.players, c), crate, g.colors.name(color)
	return s
}

// spotAt returns the floor of c, as play has left it.
func (g *Grid) spotAt(l layout, c Cell) spot {
	if !g.Contains(c) {
		return spot{ground: tile.GroundWall}
	}
	at := g.floor[g.index(c)]
	if at.ground == tile.GroundHole || at.ground == tile.GroundFragile {
		at.ground = l.ground(c, at.ground)
	}
	return at
}

// Squares returns what every cell holds, row by row. [NewGrid] makes a grid of them again.
func (g *Grid) Squares() [][]tile.Square {
	all := make([]tile.Square, len(g.floor))
	for i := range all {
		all[i] = g.Square(g.cell(i))
	}
	return slices.Collect(slices.Chunk(all, max(g.width, 1)))
}

// Tile returns what c holds, as far as XSB can show it: see [tile.Square.Tile]. Everything off the grid is wall.
func (g *Grid) Tile(c Cell) tile.Tile { return g.Square(c).Tile() }

// Find returns the cells whose tile matches, in reading order.
func (g *Grid) Find(matches func(tile.Tile) bool) []Cell {
	var cells []Cell
	for i := range g.floor {
		if c := g.cell(i); matches(g.Tile(c)) {
			cells = append(cells, c)
		}
	}
	return cells
}

// Classic reports whether the grid was built from the seven tiles of XSB alone.
func (g *Grid) Classic() bool { return g.grounds>>(tile.GroundGoal+1) == 0 && len(g.colors) == 0 }

// Has reports whether the grid was built with any floor of a kind.
func (g *Grid) Has(ground tile.Ground) bool { return g.grounds>>ground&1 != 0 }

// Colors returns the colours of the crates and the goals, sorted.
func (g *Grid) Colors() []string { return slices.Clone(g.colors) }

// Doors returns the names of the doors and the plates, sorted.
func (g *Grid) Doors() []string { return slices.Clone(g.doors) }

// Rows returns the grid in XSB and the symbols of [Grid.Legend], without trailing spaces.
func (g *Grid) Rows() []string {
	rows, row, symbols := make([]string, g.height), make([]rune, g.width), g.specialSymbols()
	for y := range rows {
		for x := range row {
			if s := g.Square(Cell{x, y}); s.Classic() {
				row[x] = rune(s.Tile())
			} else {
				row[x] = symbols[s]
			}
		}
		rows[y] = strings.TrimRight(string(row), " ")
	}
	return rows
}

// Legend returns the meaning of each symbol in [Grid.Rows] that isn't XSB, or nil if there is none. The symbols are
// those that the grid was read or made with, and standard ones for the squares that had none.
func (g *Grid) Legend() Legend {
	symbols := g.specialSymbols()
	if len(symbols) == 0 {
		return nil
	}
	legend := make(Legend, len(symbols))
	for square, symbol := range symbols {
		legend[string(symbol)] = square.String()
	}
	return legend
}

func (g *Grid) specialSymbols() map[tile.Square]rune {
	if g.Classic() {
		return nil
	}
	used := map[tile.Square]bool{}
	for i := range g.floor {
		if s := g.Square(g.cell(i)); !s.Classic() {
			used[s] = true
		}
	}
	byName := func(a, b tile.Square) int { return strings.Compare(a.String(), b.String()) }
	symbols := g.symbols.symbolsFor(slices.SortedFunc(maps.Keys(used), byName))
	maps.DeleteFunc(symbols, func(s tile.Square, _ rune) bool { return !used[s] })
	return symbols
}

// String returns the rows, one a line.
func (g *Grid) String() string { return strings.Join(g.Rows(), "\n") }

func (g *Grid) index(c Cell) int { return c.Y*g.width + c.X }

func (g *Grid) cell(index int) Cell { return Cell{index % g.width, index / g.width} }
