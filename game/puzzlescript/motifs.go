package puzzlescript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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

// FindRules returns the rule that has a name or is on a line, or else all the rules that have some words in them.
// If there is none, the error lists the game's rules.
func (g *Game) FindRules(called string) ([]game.Rule, error) {
	words := spaced(called)
	line, _ := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(words, " line ")))
	var found []game.Rule
	var all strings.Builder
	for _, rule := range g.rules() {
		if spaced(rule.Name) == words || rule.Line == line {
			return []game.Rule{rule}, nil
		}
		if strings.Contains(spaced(rule.Text), words) {
			found = append(found, rule)
		}
		fmt.Fprintf(&all, "\n  %s, line %d: %s", rule.Name, rule.Line, rule.Text)
	}
	if found == nil {
		return nil, fmt.Errorf("no rule of the game has the name, the line or the words %q%s", called, &all)
	}
	return found, nil
}

var signSpacer = strings.NewReplacer("[", " [ ", "]", " ] ", "|", " | ", "->", " -> ")

// spaced puts text in lower case, with one space on each side of every word and sign.
func spaced(text string) string {
	return " " + strings.Join(strings.Fields(signSpacer.Replace(strings.ToLower(text))), " ") + " "
}
