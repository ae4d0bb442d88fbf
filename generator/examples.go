package generator

import (
	"cratemill/game"
	"cratemill/game/puzzlescript"
)

// ExamplesOf returns the rows of the levels that came with a game's source, if any did.
func ExamplesOf(g game.Game) (examples [][]string) {
	if script, ok := g.(*puzzlescript.Game); ok {
		for _, l := range script.Levels() {
			examples = append(examples, l.Rows)
		}
	}
	return examples
}
