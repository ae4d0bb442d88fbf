package level

import (
	"fmt"
	"slices"
)

// Board is a level: a grid with one player, as many crates as goals, and walls all around the player's area.
// Whatever lies outside that area is decoration, and never moves.
type Board struct {
	Grid
	inside []bool
	start  Position
	goals  cellSet
}

// Parse reads a level from its XSB rows, as [ParseGrid] does, and checks it. Its errors are of type [*Error].
func Parse(rows []string) (*Board, error) {
	grid, err := ParseGrid(rows)
	if err != nil {
		return nil, err
	}
	players, crates, goals := grid.Find(Tile.HasPlayer), grid.Find(Tile.HasCrate), grid.Find(Tile.HasGoal)
	switch {
	case len(players) == 0:
		return nil, &Error{Cause: "there is no player (@ or +)"}
	case len(players) > 1:
		return nil, errorAt(players[1], "there are %d players, and a level has one", len(players))
	case len(crates) != len(goals):
		return nil, &Error{Cause: fmt.Sprintf("there must be as many crates as goals, not %s and %s",
			counted(len(crates), "crate"), counted(len(goals), "goal"))}
	case len(crates) == 0:
		return nil, &Error{Cause: "there are no crates and no goals"}
	}
	b := &Board{Grid: grid, start: Position{players[0], newCellSet(crates)}, goals: newCellSet(goals)}
	if err := b.markInside(); err != nil {
		return nil, err
	}
	return b, nil
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// markInside floods the player's area, through crates, and fails where it runs off the grid.
func (b *Board) markInside() error {
	b.inside = make([]bool, len(b.tiles))
	b.inside[b.index(b.start.Player)] = true
	queue := append(make([]Cell, 0, len(b.tiles)/2), b.start.Player)
	for i := 0; i < len(queue); i++ {
		for _, d := range Directions() {
			next := queue[i].Next(d)
			if !b.Contains(next) {
				return errorAt(queue[i], "the player's area is not enclosed by walls")
			}
			if at := b.index(next); !b.inside[at] && b.tiles[at] != Wall {
				b.inside[at] = true
				queue = append(queue, next)
			}
		}
	}
	return nil
}

// Inside reports whether c is in the player's area: the floor that could be walked if there were no crates.
func (b *Board) Inside(c Cell) bool { return b.Contains(c) && b.inside[b.index(c)] }

// Start returns the position in which play begins.
func (b *Board) Start() Position { return b.start }

// Won reports whether every crate of p is on a goal.
func (b *Board) Won(p Position) bool { return p.crates == b.goals }

// At returns the same room and goals with p as the start. The position must come from play on b.
func (b *Board) At(p Position) *Board {
	moved := *b
	moved.start, moved.tiles = p, slices.Clone(b.tiles)
	moved.place(b.start, Floor, Goal, Floor, Goal)
	moved.place(p, Crate, CrateOnGoal, Player, PlayerOnGoal)
	return &moved
}

func (b *Board) place(p Position, crate, crateOnGoal, player, playerOnGoal Tile) {
	set := func(c Cell, onFloor, onGoal Tile) {
		if tile := &b.tiles[b.index(c)]; tile.HasGoal() {
			*tile = onGoal
		} else {
			*tile = onFloor
		}
	}
	for _, c := range p.Crates() {
		set(c, crate, crateOnGoal)
	}
	set(p.Player, player, playerOnGoal)
}
