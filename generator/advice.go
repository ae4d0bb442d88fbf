package generator

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cratemill/generator/internal/room"
	"cratemill/solver"
)

// commonest passes over the reasons that no setting is to blame for.
func commonest(dropped map[string]int) string {
	commonest := ""
	for _, reason := range slices.Sorted(maps.Keys(dropped)) {
		if dropped[reason] > dropped[commonest] && !isAmong(reason, []flaw{cramped, outOfStyle}) {
			commonest = reason
		}
	}
	return commonest
}

// Explain returns the ending for a message about slots that failed. It names the commonest of their reasons, as in
// [Outcome.Dropped], and on a second line says which settings to loosen.
func (g *Generator) Explain(dropped map[string]int) string {
	reason := commonest(dropped)
	advice := "\nTry " + strings.Join(g.remedies(reason), ", or ")
	if reason == "" {
		return advice
	}
	return fmt.Sprintf(" (commonest reason: %s)%s", reason, advice)
}

// remedies lists the changes that would help with a reason, and that the settings leave open.
func (g *Generator) remedies(reason string) (remedies []string) {
	s, ownCrates := &g.settings, g.original == nil
	ampleSpace := 3*(snugFloor(s.Crates)+room.SpecialCells(g.kinds))/2 + s.MinPar/2
	for _, remedy := range []struct {
		words string
		open  bool
		cures []flaw
	}{
		{"a higher --max-par", s.MaxPar > 0, []flaw{parTooHigh, tooEasy, tooShallow, lacksMotif}},
		{"a lower --min-par", s.MinPar > 0, []flaw{parTooLow, tooHard}},
		{"a larger --budget", true, []flaw{overBudget}},
		{"a larger --game-budget", true, []flaw{overGameBudget}},
		{"another --motif", true, []flaw{lacksMotif}},
		{"fewer kinds of --tiles", len(s.Tiles) > 1, []flaw{idleTile}},
		{"fewer --crates", ownCrates && s.Crates > 1, []flaw{tooHard, parTooHigh, overBudget, overGameBudget, tooVast, idleCrate, uncleanStart, otherGoals}},
		{"a larger --size", g.given == nil && g.space < ampleSpace && min(s.Width, s.Height) < largestSide,
			[]flaw{tooEasy, tooShallow, parTooLow, idleCrate, idleTile, uncleanStart, otherGoals, duplicate}},
		{"more --crates", ownCrates && s.Crates < mostCrates && g.space >= floorACrate*(s.Crates+1),
			[]flaw{tooEasy, tooShallow, parTooLow, idleTile, duplicate}},
		{"a lower --difficulty", s.Difficulty != "" && s.Difficulty != solver.Easy, []flaw{tooEasy, tooShallow, parTooHigh, overGameBudget}},
		{"a higher --difficulty", s.Difficulty != "" && s.Difficulty != solver.Expert, []flaw{tooHard, parTooLow}},
	} {
		if remedy.open && isAmong(reason, remedy.cures) {
			remedies = append(remedies, remedy.words)
		}
	}
	switch {
	case s.Room != nil:
		return append(remedies, "another --room")
	case g.original != nil:
		return append(remedies, "another level to start from")
	case remedies == nil:
		return []string{"other --crates", "a looser --difficulty or par"}
	}
	return remedies
}

func isAmong(reason string, flaws []flaw) bool {
	return slices.ContainsFunc(flaws, func(f flaw) bool { return f.reason == reason })
}
