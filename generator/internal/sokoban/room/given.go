package room

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/tile"
	"cratemill/level"
)

// Undecided is the symbol of a sketch's cell that the generator is to decide.
const Undecided = "?"

// Given is a room that somebody else drew.
type Given struct {
	// Draft has floor on every undecided cell that may have it.
	Draft
	// drawn is a designer's own drawing, all of which is to stay, with wall for its undecided cells. It is nil for the
	// room of a level that is to be varied.
	drawn *level.Grid
	// open marks the cells that may be wall or floor.
	open []bool
	// DrawnCrates and DrawnPlayer are where the drawing has them.
	DrawnCrates []level.Cell
	DrawnPlayer *level.Cell
}

// Vary returns the room of a board, for a builder to change a little.
func Vary(b *level.Board) *Given { return &Given{Draft: Of(b)} }

// ReadRoom returns a designer's walls, without the goals and pieces that are drawn among them.
func ReadRoom(rows []string) (*Given, error) {
	drawn, err := level.ParseGrid(rows)
	if err != nil {
		return nil, err
	}
	g, err := enclosed(&drawn, make([]bool, drawn.Width()*drawn.Height()))
	if err != nil {
		return nil, err
	}
	walls := drawn.Squares()
	for _, row := range walls {
		for x, square := range row {
			if square.Ground != tile.GroundWall {
				row[x] = tile.Square{}
			}
		}
	}
	*g.drawn, err = level.NewGrid(walls, nil)
	return g, err
}

// ReadSketch returns a drawing with all its goals, tiles and pieces, and some cells left undecided.
func ReadSketch(rows []string, legend level.Legend) (*Given, error) {
	walled := make([]string, len(rows))
	for y, row := range rows {
		walled[y] = strings.ReplaceAll(row, Undecided, "#")
	}
	drawn, err := legend.ParseGrid(walled)
	if err != nil {
		return nil, err
	}
	open := make([]bool, drawn.Width()*drawn.Height())
	for y, row := range rows {
		for x, symbol := range []rune(row) {
			if string(symbol) == Undecided {
				open[y*drawn.Width()+x] = true
			}
		}
	}
	g, err := enclosed(&drawn, open)
	if err != nil {
		return nil, err
	}
	return g, g.takePieces()
}

// enclosed finds the room of a drawing: the area around the player, or else the largest that walls enclose.
func enclosed(drawn *level.Grid, open []bool) (*Given, error) {
	g := &Given{Draft: solid(drawn.Width(), drawn.Height()), drawn: drawn, open: open}
	// A margin of floor and another of wall join up everything outside, and keep the floods on the grid.
	const margin = 2
	padded := solid(g.width+2*margin, g.height()+2*margin)
	unpadded := func(cell int) level.Cell {
		return level.Cell{X: cell%padded.width - margin, Y: cell/padded.width - margin}
	}
	for cell := range padded.tiles {
		if c := unpadded(cell); !padded.onBorder(cell) && (!drawn.Contains(c) || drawn.Tile(c) != tile.Wall) {
			padded.tiles[cell] = tile.Floor
		}
	}
	hasPlayer := func(cell int) bool { return drawn.Tile(unpadded(cell)).HasPlayer() }
	outside := padded.flood(nil, slices.Index(padded.tiles, tile.Floor))
	if slices.ContainsFunc(outside, hasPlayer) {
		return nil, errors.New("the player's area is not enclosed by walls")
	}
	// An undecided cell beside the outside has to be wall.
	for _, cell := range outside {
		padded.tiles[cell] = tile.Wall
		for _, step := range padded.steps() {
			if c := unpadded(cell + step); drawn.Contains(c) {
				open[g.number(c)] = false
			}
		}
	}
	for cell := range padded.tiles {
		if c := unpadded(cell); drawn.Contains(c) && open[g.number(c)] {
			padded.tiles[cell] = tile.Floor
		}
	}
	var floor []int
	for slices.Contains(padded.tiles, tile.Floor) && !slices.ContainsFunc(floor, hasPlayer) {
		area := padded.flood(nil, slices.Index(padded.tiles, tile.Floor))
		for _, cell := range area {
			padded.tiles[cell] = tile.Wall
		}
		if len(area) > len(floor) || slices.ContainsFunc(area, hasPlayer) {
			floor = area
		}
	}
	if floor == nil {
		return nil, errors.New("its walls enclose no floor")
	}
	for _, cell := range floor {
		g.tiles[g.number(unpadded(cell))] = tile.Floor
	}
	return g, nil
}

// takePieces copies the drawing's goals, tiles and pieces into the room.
func (g *Given) takePieces() error {
	for cell := range g.tiles {
		c := g.cell(cell)
		square := g.drawn.Square(c)
		g.open[cell] = g.open[cell] && g.isFloor(cell)
		switch {
		case square.Ground == tile.GroundWall || square == tile.Square{}:
			continue
		case !g.isFloor(cell):
			return fmt.Errorf("the %v at %s is not enclosed with the rest of the room", square, place(c))
		case square.Player && g.DrawnPlayer != nil:
			return fmt.Errorf("there is a second player at %s, and a level has one", place(c))
		case square.Player:
			g.DrawnPlayer = &c
		case square.Crate:
			g.DrawnCrates = append(g.DrawnCrates, c)
		}
		g.tiles[cell] = g.tileFor(square.Bare())
	}
	swallowed := oneIf(g.drawn.Has(tile.GroundPit))
	for cell := range g.tiles {
		swallowed += oneIf(g.square(cell).Ground == tile.GroundHole)
	}
	if g.Goals() > 0 && (swallowed > 0 || g.drawn.Has(tile.GroundPlate) || g.drawn.Has(tile.GroundFragile)) {
		swallowed = max(len(g.DrawnCrates)-g.Goals(), oneIf(len(g.DrawnCrates) < g.Goals())*swallowed)
	}
	g.spares = make([]string, swallowed)
	return nil
}

func place(c level.Cell) string { return fmt.Sprintf("row %d, column %d", c.Y+1, c.X+1) }

// Spares counts the crates that the drawn tiles call for, beyond those for the goals.
func (g *Given) Spares() int { return len(g.spares) }

// Undecided counts the cells that may be wall or floor.
func (g *Given) Undecided() (count int) {
	for _, open := range g.open {
		count += oneIf(open)
	}
	return count
}

// CratesOnGoals counts the crates that are drawn on a goal. They need not move.
func (g *Given) CratesOnGoals() (count int) {
	if g == nil {
		return 0
	}
	for _, crate := range g.DrawnCrates {
		count += oneIf(g.drawn.Square(crate).Covered())
	}
	return count
}

// CheckPushes names a drawn crate that could never be pushed, or a goal that none could be pushed onto, even with floor
// on every undecided cell.
func (g *Given) CheckPushes() error {
	for cell, tile := range g.tiles {
		if !g.isFloor(cell) {
			continue
		}
		steps, crate := g.steps(), g.drawn.Square(g.cell(cell)).Crate
		through := func(step int) bool { return g.isFloor(cell-step) && g.isFloor(cell+step) }
		onto := func(step int) bool { return g.isFloor(cell+step) && g.isFloor(cell+2*step) }
		switch {
		case crate && !g.isGoal(tile) && !slices.ContainsFunc(steps[:], through):
			return fmt.Errorf("the crate at %s is in a corner, so it can never be pushed", place(g.cell(cell)))
		case !crate && g.isGoal(tile) && !slices.ContainsFunc(steps[:], onto):
			return fmt.Errorf("no crate can be pushed onto the goal at %s", place(g.cell(cell)))
		}
	}
	return nil
}

// allows reports whether a cell may hold a floor and a piece. Bare floor may get any, and only undecided cells a wall.
func (g *Given) allows(cell int, s tile.Square) bool {
	drawn := g.drawn.Square(g.cell(cell))
	switch {
	case g.open[cell] || !g.isFloor(cell):
		return true
	case drawn == tile.Square{}:
		return s.Ground != tile.GroundWall
	case drawn.Crate || drawn.Player:
		return s == drawn
	}
	return s.Bare() == drawn
}

// KeptIn reports whether a level has all that was drawn.
func (g *Given) KeptIn(b *level.Board) bool {
	for cell := 0; g != nil && g.drawn != nil && cell < len(g.tiles); cell++ {
		if !g.allows(cell, b.Square(g.cell(cell))) {
			return false
		}
	}
	return true
}

// floorKeptIn is like [Given.KeptIn] for a draft, which has no pieces yet.
func (g *Given) floorKeptIn(d Draft) bool {
	for cell := 0; g != nil && g.drawn != nil && cell < len(g.tiles); cell++ {
		if d.tiles[cell] == g.tiles[cell] {
			continue
		}
		if !g.open[cell] && (!d.isFloor(cell) || g.drawn.Square(g.cell(cell)) != tile.Square{}) {
			return false
		}
	}
	return true
}

// Touched returns the percentage of a board's floor that the player or a crate enters in some play.
func Touched(rules level.Rules, b *level.Board, play level.Play) int {
	d, touched := Of(b), 0
	for _, used := range d.usedCells(rules, b, play) {
		touched += oneIf(used)
	}
	return 100 * touched / d.Area()
}
