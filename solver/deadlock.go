package solver

import (
	"slices"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver/internal/engine"
)

// Deadlock is a reason why a crate can never reach a goal.
type Deadlock string

const (
	// Corner is a dead cell with a wall on each axis.
	Corner Deadlock = "corner"
	// DeadCell is any other cell from which no sequence of steps takes a crate to a goal.
	DeadCell Deadlock = "dead-cell"
	// Frozen is a crate off its goal that walls and other crates hold fast, or let go only onto a dead cell.
	Frozen Deadlock = "frozen"
)

// StuckCrate is a crate that makes a position lost.
type StuckCrate struct {
	Cell   level.Cell `json:"cell"`
	Reason Deadlock   `json:"reason"`
}

// DeadlockCheck finds stuck crates without searching, cheaply enough to run after every move. It never flags a
// position that can be won, but it misses some that can't: [Hint] is exact. Goroutines may share it.
type DeadlockCheck struct {
	board  *level.Board
	traits level.Traits
	// inside is nil if nothing can be told.
	inside engine.Deadlocks
}

// NewDeadlockCheck prepares the check for every position of b. Under rules that can't be played, it flags nothing.
func NewDeadlockCheck(b *level.Board, rules level.Rules) *DeadlockCheck {
	if rules.Check() != nil {
		return &DeadlockCheck{}
	}
	return &DeadlockCheck{b, rules.Traits(b), engine.NewDeadlocks(b, rules)}
}

// DeadCells returns the cells of the player's area where a crate loses the level, in reading order. There are none
// in a level with crates to spare.
func (c *DeadlockCheck) DeadCells() []level.Cell {
	if c.inside == nil || !c.traits.CratesNeeded {
		return nil
	}
	everywhere := c.board.Find(func(tile.Tile) bool { return true })
	return slices.DeleteFunc(everywhere, func(cell level.Cell) bool { return !c.inside.Dead(cell) })
}

// Stuck returns the crates of p that can never cover a goal, in reading order. If there are any, p is lost: spare
// crates count only once too few others are left.
func (c *DeadlockCheck) Stuck(p level.Position) []StuckCrate {
	if c.inside == nil {
		return nil
	}
	var stuck []StuckCrate
	dead, frozen := c.inside.Stuck(p)
	for _, crate := range p.Crates() {
		stray := c.traits.CratesNeeded && !c.board.Inside(crate) && !c.board.Square(crate).Covered()
		switch {
		case slices.Contains(frozen, crate):
			stuck = append(stuck, StuckCrate{crate, Frozen})
		case !stray && !slices.Contains(dead, crate):
		case c.walled(crate, lurd.Left) && c.walled(crate, lurd.Up):
			stuck = append(stuck, StuckCrate{crate, Corner})
		default:
			stuck = append(stuck, StuckCrate{crate, DeadCell})
		}
	}
	return stuck
}

// walled reports whether a wall touches cell on the axis of d.
func (c *DeadlockCheck) walled(cell level.Cell, d lurd.Direction) bool {
	return c.board.Tile(cell.Next(d)) == tile.Wall || c.board.Tile(cell.Next(d.Opposite())) == tile.Wall
}
