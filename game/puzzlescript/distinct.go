package puzzlescript

import (
	"slices"

	"cratemill/game"
	"cratemill/game/puzzlescript/internal/sokoban"
)

// DistinctRules returns the rules that set the game apart from plain Sokoban. That is all of them, but for those that
// only decorate and those that only let the player push something.
func (g *Game) DistinctRules() []game.Rule {
	scope := g.program.ScopeOfAnyLevel()
	play := scope.Reduced()
	distinct := map[int]bool{}
	for rule := range scope.Filter(scope.Substance().Has).Rules {
		distinct[rule.Line] = distinct[rule.Line] || !sokoban.IsPush(rule, play)
	}
	return slices.DeleteFunc(g.Rules(), func(rule game.Rule) bool { return !distinct[rule.Line] })
}
