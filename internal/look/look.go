// Package look names what a person sees in a level at a glance, before any play.
package look

import (
	"slices"

	"cratemill/internal/tile"
	"cratemill/level"
)

// Traits are the looks of one board. Only the player's area counts.
type Traits struct {
	// Figure means that the goals are [Joined] or [Symmetric].
	Figure bool
	// Symmetric means that the room is, whatever lies in it.
	Symmetric bool
	// Islands counts the pieces of wall that don't touch the outer wall, even at a corner.
	Islands int
	// CleanStart means that neither a crate nor the player starts on a goal.
	CleanStart bool
	// Floor counts the cells of the room, and Width and Height are its outer size.
	Floor, Width, Height int
}

// Of returns the traits of a board.
func Of(b *level.Board) Traits {
	var floor, goals []level.Cell
	clean, tiles := true, slices.Repeat([]tile.Tile{tile.Wall}, b.Width()*b.Height())
	for y := range b.Height() {
		for x := range b.Width() {
			c := level.Cell{X: x, Y: y}
			if !b.Inside(c) {
				continue
			}
			floor, tiles[y*b.Width()+x] = append(floor, c), tile.Floor
			if t := b.Tile(c); t.HasGoal() {
				goals, clean = append(goals, c), clean && !t.HasCrate() && !t.HasPlayer()
			}
		}
	}
	low, high := Bounds(floor)
	return Traits{
		Figure: Figure(goals), Symmetric: Symmetric(floor), Islands: OutlineOf(tiles, b.Width()).Islands,
		CleanStart: clean,
		Floor:      len(floor), Width: high.X - low.X + 3, Height: high.Y - low.Y + 3,
	}
}
