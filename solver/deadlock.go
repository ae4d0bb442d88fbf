package solver

import (
	"slices"

	"cratemill/level"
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
// position that can be won, but it misses some that can't: [Hint] is exact. Under custom rules, of which it can
// assume nothing, it flags nothing. Goroutines may share it.
type DeadlockCheck struct {
	board *level.Board
	rules level.Rules
	live  cellMarks // where a crate may still reach a goal
}

// NewDeadlockCheck prepares the check for every position of b.
func NewDeadlockCheck(b *level.Board, rules level.Rules) *DeadlockCheck {
	check := &DeadlockCheck{b, rules, newCellMarks(&b.Grid)}
	queue := b.Find(level.Tile.HasGoal)
	for _, goal := range queue {
		check.live.set(goal, true)
	}
	// A slide or a chain moves each crate through cells that single pushes would, so one backward flood serves all.
	for i := 0; i < len(queue); i++ {
		for _, d := range level.Directions() {
			to, from := queue[i], queue[i].Next(d.Opposite())
			if !b.Inside(to) || !b.Inside(from) || check.live.has(from) {
				continue
			}
			if b.Inside(from.Next(d.Opposite())) || rules.Pull && b.Inside(to.Next(d)) {
				check.live.set(from, true)
				queue = append(queue, from)
			}
		}
	}
	return check
}

// DeadCells returns the cells of the player's area from which a crate can reach no goal, in reading order.
func (c *DeadlockCheck) DeadCells() []level.Cell {
	if !c.rules.Traits(c.board).CratesNeeded {
		return nil
	}
	everywhere := c.board.Find(func(level.Tile) bool { return true })
	return slices.DeleteFunc(everywhere, func(cell level.Cell) bool { return !c.board.Inside(cell) || c.live.has(cell) })
}

// Stuck returns the crates of p that can never reach a goal, in reading order. If there are any, p is lost.
func (c *DeadlockCheck) Stuck(p level.Position) []StuckCrate {
	if !c.rules.Traits(c.board).CratesNeeded {
		return nil
	}
	var stuck []StuckCrate
	crates := p.Crates()
	frozen := c.frozen(crates)
	for _, crate := range crates {
		switch {
		case c.board.Tile(crate).HasGoal():
		case !c.live.has(crate) && c.walled(crate, level.Left) && c.walled(crate, level.Up):
			stuck = append(stuck, StuckCrate{crate, Corner})
		case !c.live.has(crate):
			stuck = append(stuck, StuckCrate{crate, DeadCell})
		case frozen.has(crate):
			stuck = append(stuck, StuckCrate{crate, Frozen})
		}
	}
	return stuck
}

// walled reports whether a wall touches cell on the axis of d.
func (c *DeadlockCheck) walled(cell level.Cell, d level.Direction) bool {
	return c.board.Tile(cell.Next(d)) == level.Wall || c.board.Tile(cell.Next(d.Opposite())) == level.Wall
}

// frozen takes away each crate that could move, until none can. Of those left, none can be the first to move:
//
//	######
//	# $$ #   each crate blocks the other, and the wall blocks both
//	#    #
func (c *DeadlockCheck) frozen(crates []level.Cell) cellMarks {
	left := newCellMarks(&c.board.Grid)
	for _, crate := range crates {
		left.set(crate, true)
	}
	for thawed := true; thawed; {
		thawed = false
		for _, crate := range crates {
			if left.has(crate) && c.canMove(crate, left) {
				left.set(crate, false)
				thawed = true
			}
		}
	}
	return left
}

// canMove reports whether crate could move without losing, if the player could get to any free cell.
func (c *DeadlockCheck) canMove(crate level.Cell, crates cellMarks) bool {
	free := func(cell level.Cell) bool { return c.board.Inside(cell) && !crates.has(cell) }
	for _, d := range level.Directions() {
		front, ahead := crates.pastRow(crate, d)
		back, behind := crates.pastRow(crate, d.Opposite())
		if !free(front) || !c.live.has(front) {
			continue
		}
		canPush := free(back) && behind+1+ahead <= max(c.rules.Chain, 1)
		canPull := c.rules.Pull && ahead == 0 && free(front.Next(d))
		if canPush || canPull {
			return true
		}
	}
	return false
}

// cellMarks is a set of cells of one grid.
type cellMarks struct {
	grid   *level.Grid
	marked []bool
}

func newCellMarks(g *level.Grid) cellMarks { return cellMarks{g, make([]bool, g.Width()*g.Height())} }

func (m cellMarks) has(c level.Cell) bool {
	return m.grid.Contains(c) && m.marked[c.Y*m.grid.Width()+c.X]
}

func (m cellMarks) set(c level.Cell, marked bool) { m.marked[c.Y*m.grid.Width()+c.X] = marked }

// pastRow returns the first unmarked cell beyond c in direction d, and how many marked ones lie between.
func (m cellMarks) pastRow(c level.Cell, d level.Direction) (end level.Cell, between int) {
	for end = c.Next(d); m.has(end); end = end.Next(d) {
		between++
	}
	return end, between
}
