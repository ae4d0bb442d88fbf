package roles

import (
	"slices"

	"cratemill/level"
)

// PlayerIsChance reports whether the proposal's player is more likely something else, such as a crate on a goal: too
// many of the boards whose crates and goals are even don't have it once.
func (p Proposal) PlayerIsChance(boards []Board) bool {
	even, missed := 0, 0
	for _, b := range boards {
		if crates := p.count(b, level.Crate, level.Tile.HasCrate); crates > 0 && crates == p.count(b, level.Goal, level.Tile.HasGoal) {
			if even++; p.count(b, level.Player, level.Tile.HasPlayer) != 1 {
				missed++
			}
		}
	}
	return missed > 0 && 3*missed >= even || missed > 1 && 4*missed >= even
}

// Missing reports what most boards have no symbol and no list for: a player, or else crates and goals that match.
func Missing(boards []Board) (player, cratesOrGoals bool) {
	s := newSurvey(boards)
	even := func(players Proposal) []Proposal {
		return slices.DeleteFunc(s.cratesAndGoals(players), func(p Proposal) bool { return p.SpareCrates })
	}
	players := s.players()
	for _, one := range players {
		if slices.ContainsFunc(even(one), func(p Proposal) bool { return !p.PlayerIsChance(boards) }) {
			return false, false
		}
	}
	if len(even(Proposal{})) > 0 {
		return true, false
	}
	return len(players) == 0, true
}
