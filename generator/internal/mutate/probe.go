package mutate

import (
	"image"
	"slices"

	"cratemill/game"
	"cratemill/internal/events"
)

// stirs reports whether something happens in one same cell whatever the first key is, as when a crate starts in mid-air.
func stirs(p game.Puzzle) bool {
	var cells []image.Point
	for i, key := range p.Keys() {
		story := events.Of(p, string(key))
		if story.Events == nil {
			return false
		}
		if i == 0 {
			cells = story.Events[0].Cells
		}
		cells = slices.DeleteFunc(cells, func(cell image.Point) bool { return !slices.Contains(story.Events[0].Cells, cell) })
	}
	return len(cells) > 0
}

// stillWins reports whether a solution wins a puzzle on its last key. If it does so without a rule or a piece, that is
// likely to be of no use.
func stillWins(p game.Puzzle, solution string) bool {
	play, _ := game.Replay(p, solution) // a key that can't be played is no win
	return play.Won && len(play.Moves) == len(solution)
}

// parts can't fail, since a [Script] is PuzzleScript.
func parts(p game.Puzzle) game.Separable { return p.(game.Separable) }
