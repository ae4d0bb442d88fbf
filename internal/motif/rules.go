package motif

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cratemill/game"
)

// Names reports whether a motif, as a person types it, is a rule's name, its line, or some of its words in a row.
func (m Motif) Names(rule game.Rule) bool {
	words, line := spaced(string(m)), strconv.Itoa(rule.Line)
	return slices.Contains([]string{spaced(rule.Name), spaced(line), spaced("line " + line)}, words) ||
		strings.Contains(spaced(rule.Text), words)
}

// Among returns those of a game's rules that a motif names. If there is none, the error lists them all.
func (m Motif) Among(rules []game.Rule) ([]game.Rule, error) {
	named := slices.DeleteFunc(slices.Clone(rules), func(rule game.Rule) bool { return !m.Names(rule) })
	if len(named) > 0 {
		return named, nil
	}
	var list strings.Builder
	for _, rule := range rules {
		fmt.Fprintf(&list, "\n  %s, line %d: %s", rule.Name, rule.Line, rule.Text)
	}
	return nil, fmt.Errorf("no rule of the game has the name, the line or the words %q%s", m, &list)
}

var signSpacer = strings.NewReplacer("[", " [ ", "]", " ] ", "|", " | ", "->", " -> ")

// spaced puts text in lower case, with one space on each side of every word and sign.
func spaced(text string) string {
	return " " + strings.Join(strings.Fields(signSpacer.Replace(strings.ToLower(text))), " ") + " "
}
