package mutate

import (
	"image"
	"slices"

	"cratemill/game"
	"cratemill/internal/events"
)

// startsInMotion reports whether most first keys change one same cell, as they do if a crate starts in mid-air.
func startsInMotion(p game.Puzzle) bool {
	changed := map[image.Point]int{}
	for _, key := range p.Keys() {
		story := events.Of(p, string(key))
		for cell := range story.Touched {
			if story.Events != nil && slices.Contains(story.Events[0].Cells, cell) {
				changed[cell]++
			}
			if changed[cell] > len(p.Keys())/2 {
				return true
			}
		}
	}
	return false
}

// stillWins reports whether a solution wins a puzzle on its last key. If it does so without a rule or a piece, that is
// likely to be of no use.
func stillWins(p game.Puzzle, solution string) bool {
	play, _ := game.Replay(p, solution) // a key that can't be played is no win
	return play.Won && len(play.Moves) == len(solution)
}

// parts can't fail, since a [Script] is PuzzleScript.
func parts(p game.Puzzle) game.Separable { return p.(game.Separable) }
