package level

import (
	"fmt"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
)

// Board is a level: a grid with one player, a crate for each goal, and walls all around the player's area.
// Whatever lies outside that area is decoration, and never moves.
type Board struct {
	Grid
	inside []bool
	goals  []Cell
	// builtCrates is how many crates there were before any play.
	builtCrates int
}

// Parse reads a classic level from its XSB rows, as [ParseGrid] does, and checks it. Its errors are of type [*Error].
func Parse(rows []string) (*Board, error) { return Rules{}.Parse(rows, nil) }

// Parse reads a level from rows that use a legend, which may be nil, and checks that the rules can play it. Its
// errors are of type [*Error].
func (r Rules) Parse(rows []string, legend Legend) (*Board, error) {
	grid, err := legend.ParseGrid(rows)
	if err != nil {
		return nil, err
	}
	return r.NewBoard(grid)
}

// NewBoard checks that a grid is a level that the rules can play. Its errors are of type [*Error].
func (r Rules) NewBoard(grid Grid) (*Board, error) {
	switch players := grid.players; {
	case len(players) == 0:
		return nil, errorOf("there is no player (@ or +)")
	case len(players) > 1:
		return nil, errorAt(players[1], "there are %d players, and a level has one", len(players))
	}
	b := &Board{Grid: grid, builtCrates: grid.layout.crates()}
	for i, at := range b.floor {
		switch {
		case at.ground == tile.GroundGoal:
			b.goals = append(b.goals, b.cell(i))
		case at.ground == tile.GroundDoor && len(b.plates[at.label]) == 0:
			return nil, errorAt(b.cell(i), "the door has no plate: no cell is %.60q", "plate:"+b.doors.name(at.label))
		}
	}
	if err := r.CheckBoard(b); err != nil {
		return nil, err
	}
	if err := b.markInside(); err != nil {
		return nil, err
	}
	return b, nil
}

// CheckBoard returns an [*Error] if b, though it is a level under some rules, is none under these.
func (r Rules) CheckBoard(b *Board) error {
	crates, goals := b.builtCrates, len(b.goals)
	takeCrates := []tile.Ground{tile.GroundHole, tile.GroundPit, tile.GroundFragile, tile.GroundPlate}
	cratesHaveOtherUses := slices.ContainsFunc(takeCrates, b.Has)
	switch {
	case crates < goals:
		return errorOf("there must be a crate for each goal, not %s and %s",
			counted(crates, "crate"), counted(goals, "goal"))
	case crates == 0:
		return errorOf("there are no crates and no goals")
	case goals == 0 && (r.SpareCrates || cratesHaveOtherUses):
		return errorOf("there are no goals")
	case crates > goals && !r.SpareCrates && !cratesHaveOtherUses:
		return errorOf("%w, not %s and %s", ErrSpareCrates, counted(crates, "crate"), counted(goals, "goal"))
	case !b.Classic() && (r.Chain > 1 || r.Pull || r.Slide):
		return errorOf("special tiles don't combine with chain, pull or slide, and the rules are: %v", r)
	}
	return nil
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// markInside floods the player's area, through all but walls, and fails where it runs off the grid.
func (b *Board) markInside() error {
	b.inside = make([]bool, len(b.floor))
	b.inside[b.index(b.players[0])] = true
	queue := append(make([]Cell, 0, 128), b.players[0]) // of a fixed size, so that it needs no heap in most rooms
	for i := 0; i < len(queue); i++ {
		for _, d := range lurd.Directions() {
			next := queue[i].Next(d)
			if !b.Contains(next) {
				return errorAt(b.gap(queue[:i+1]), "%w", ErrOpenEdge)
			}
			if at := b.index(next); !b.inside[at] && b.floor[at].ground != tile.GroundWall {
				b.inside[at] = true
				queue = append(queue, next)
			}
		}
	}
	return nil
}

// gap returns the cell to blame for a leak, given the cells of a flood up to one on the edge. Going back from there
// over bare floor, that is the first cell between two walls, or else the first beside one.
func (g *Grid) gap(flood []Cell) Cell {
	way := []Cell{flood[len(flood)-1]}
	order := make([]int, len(g.floor))
	for i, c := range flood {
		order[g.index(c)] = len(flood) - i
	}
	for at := way[0]; g.Square(at) == (tile.Square{}); way = append(way, at) {
		from := at
		for _, d := range lurd.Directions() {
			if next := from.Next(d); g.Contains(next) && order[g.index(next)] > order[g.index(at)] {
				at = next
			}
		}
	}
	way = way[:max(len(way)-1, 1)]
	wall := func(c Cell, d Direction) bool { return g.Contains(c.Next(d)) && g.Tile(c.Next(d)) == tile.Wall }
	between := func(c Cell) bool { return wall(c, Left) && wall(c, Right) || wall(c, Up) && wall(c, Down) }
	beside := func(c Cell) bool { return wall(c, Left) || wall(c, Right) || wall(c, Up) || wall(c, Down) }
	if i := slices.IndexFunc(way, between); i >= 0 {
		return way[i]
	}
	return way[max(slices.IndexFunc(way, beside), 0)]
}

// Inside reports whether c is in the player's area: the cells that no wall cuts off from the player.
func (b *Board) Inside(c Cell) bool { return b.Contains(c) && b.inside[b.index(c)] }

// Goals returns the cells of the goals, in reading order.
func (b *Board) Goals() []Cell { return slices.Clone(b.goals) }

// Won reports whether every goal is covered in p.
func (b *Board) Won(p Position) bool {
	for _, goal := range b.goals {
		color, found := p.layout.crate(goal)
		if wanted := b.floor[b.index(goal)].label; !found || wanted != 0 && wanted != color {
			return false
		}
	}
	return true
}

// At returns the same level with p as the start, and copies no cells to do so. The position must come from play on b.
func (b *Board) At(p Position) *Board {
	moved := *b
	moved.players, moved.layout = []Cell{p.Player}, p.layout
	return &moved
}
