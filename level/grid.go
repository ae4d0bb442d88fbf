package level

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// MaxSide is the most rows, and the most columns, that a board may have.
const MaxSide = 128

// Tile is what one cell holds, as its XSB character.
type Tile byte

// The seven tiles.
const (
	Wall         Tile = '#'
	Floor        Tile = ' '
	Goal         Tile = '.'
	Crate        Tile = '$'
	CrateOnGoal  Tile = '*'
	Player       Tile = '@'
	PlayerOnGoal Tile = '+'
)

// HasGoal reports whether the tile is a goal, covered or not.
func (t Tile) HasGoal() bool { return t == Goal || t == CrateOnGoal || t == PlayerOnGoal }

// HasCrate reports whether a crate stands on the tile.
func (t Tile) HasCrate() bool { return t == Crate || t == CrateOnGoal }

// HasPlayer reports whether the player stands on the tile.
func (t Tile) HasPlayer() bool { return t == Player || t == PlayerOnGoal }

// Error says why some rows are not a board. A reader of files turns Row into a line of its file.
type Error struct {
	Row    int // from 1; 0 when the board as a whole is at fault
	Column int // from 1; 0 when a whole row is at fault
	Cause  string
}

func (e *Error) Error() string {
	switch {
	case e.Row == 0:
		return e.Cause
	case e.Column == 0:
		return fmt.Sprintf("row %d: %s", e.Row, e.Cause)
	}
	return fmt.Sprintf("row %d, column %d: %s", e.Row, e.Column, e.Cause)
}

func errorAt(c Cell, format string, args ...any) *Error {
	return &Error{Row: c.Y + 1, Column: c.X + 1, Cause: fmt.Sprintf(format, args...)}
}

// Grid is a rectangle of tiles that need not be a level: a bare room, say, or a maze to walk.
type Grid struct {
	width, height int
	tiles         []Tile
}

// ParseGrid reads XSB rows, checking only their tiles and their size. It takes '-' and '_' for floor too, and pads
// short rows with floor. Its errors are of type [*Error].
func ParseGrid(rows []string) (Grid, error) {
	if len(rows) > MaxSide {
		return Grid{}, &Error{Cause: fmt.Sprintf("the board has %d rows, and the limit is %d", len(rows), MaxSide)}
	}
	width := 0
	for y, row := range rows {
		columns := utf8.RuneCountInString(row)
		if columns > MaxSide {
			return Grid{}, &Error{Row: y + 1, Cause: fmt.Sprintf("the row has %d columns, and the limit is %d", columns, MaxSide)}
		}
		width = max(width, columns)
	}
	if width == 0 {
		return Grid{}, &Error{Cause: "the board is empty"}
	}
	g := Grid{width, len(rows), make([]Tile, width*len(rows))}
	for i := range g.tiles {
		g.tiles[i] = Floor
	}
	for y, row := range rows {
		// Tiles are single bytes, so x is the column of the first character that isn't one.
		for x, char := range row {
			switch char {
			case '#', '.', '$', '*', '@', '+':
				g.tiles[y*width+x] = Tile(char)
			case ' ', '-', '_':
			default:
				return Grid{}, errorAt(Cell{x, y}, "%q is not a tile (tiles are # @ + $ * . and space)", char)
			}
		}
	}
	return g, nil
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

// Contains reports whether c is on the grid.
func (g *Grid) Contains(c Cell) bool {
	return 0 <= c.X && c.X < g.width && 0 <= c.Y && c.Y < g.height
}

// Tile returns what c holds. Everything off the grid is wall.
func (g *Grid) Tile(c Cell) Tile {
	if !g.Contains(c) {
		return Wall
	}
	return g.tiles[g.index(c)]
}

// Find returns the cells whose tile matches, in reading order. For example, Find(Tile.HasGoal).
func (g *Grid) Find(matches func(Tile) bool) []Cell {
	var cells []Cell
	for i, tile := range g.tiles {
		if matches(tile) {
			cells = append(cells, g.cell(i))
		}
	}
	return cells
}

// Rows returns the grid in XSB, without trailing spaces.
func (g *Grid) Rows() []string {
	rows := make([]string, g.height)
	for y := range rows {
		rows[y] = strings.TrimRight(string(g.tiles[y*g.width:(y+1)*g.width]), " ")
	}
	return rows
}

// String returns the rows, one a line.
func (g *Grid) String() string { return strings.Join(g.Rows(), "\n") }

func (g *Grid) index(c Cell) int { return c.Y*g.width + c.X }

func (g *Grid) cell(index int) Cell { return Cell{index % g.width, index / g.width} }
