package sokoban

import (
	"maps"
	"slices"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/tier"
)

// InDoubt reports whether the settings hinder a tier in any way.
func (m *Maker) InDoubt() bool {
	const ampleFloor = 25
	s, t := &m.settings, recipes[m.tier()]
	if s.Plain || s.Vary != nil && s.Difficulty == "" {
		return false
	}
	filtered := s.MaxPar > 0 || s.MinPar > 0 || s.GameBudget > 0 || s.Budget < backwardBudget || len(s.Motifs) > 0
	hampered := s.Rules.Slide || m.given != nil || len(s.Tiles) > 1 && s.Ramp == 0
	oddCrates := m.crates < t.usualCrates || s.Difficulty == tier.Easy && m.crates > 2*t.usualCrates
	small := m.space < max(ampleFloor, floorPerCrate*m.crates, 2*t.leastFloor)+room.SpecialCells(m.kinds)
	if s.Style == slot.Journey && s.Original() == nil {
		hampered = hampered || m.space < 4*journeyFloor(m.crates)/3
		if s.FillsSize() && !filtered && !hampered {
			return false // a trial would take as long as a level
		}
	}
	return filtered || hampered || oddCrates || small
}

// MaySucceed holds for a search that has yet to get deep enough, which can be slow. It doesn't for one that keeps
// overshooting, or stays far from the par.
func (m *Maker) MaySucceed(t slot.Trial) bool {
	s, overshoots := &m.settings, []flaw{tooHard, overGameBudget, overBudget}
	if s.Difficulty == tier.Easy || s.Room != nil || s.Sketch != nil {
		// A longer climb would only end in a harder level, or in the same room.
		overshoots = append(overshoots, idleCrate, tooVast, unlikeSketch, noStartInStyle)
	}
	return t.CameNear || !isAmong(commonest(t.Dropped), overshoots) && s.MinPar == 0 && s.MaxPar == 0
}

// Explain names the commonest reason that the settings are to blame for, and the changes that would help with it.
func (m *Maker) Explain(dropped map[string]int) (reason string, remedies []slot.Remedy) {
	reason = commonest(dropped)
	for _, c := range m.cures() {
		if c.possible && isAmong(reason, c.flaws) {
			remedies = append(remedies, slot.Remedy{Change: c.change, Setting: c.setting})
		}
	}
	switch {
	case m.settings.Room != nil:
		remedies = append(remedies, slot.Remedy{Change: "another", Setting: "Room"})
	case m.settings.Sketch != nil:
		remedies = append(remedies, slot.Remedy{Change: "leaving more cells of the sketch undecided"})
	case m.original != nil:
		remedies = append(remedies, slot.Remedy{Change: "another level to start from"})
	case remedies == nil:
		remedies = []slot.Remedy{{Change: "other", Setting: "Crates"}, {Change: "another", Setting: "Difficulty"}}
	}
	return reason, remedies
}

// cure is a change to one setting, whether the settings leave it possible, and the flaws that it helps with.
type cure struct {
	change, setting string
	possible        bool
	flaws           []flaw
}

func (m *Maker) cures() []cure {
	s, ownCrates := &m.settings, m.original == nil
	ampleSpace := 3*(snugFloor(m.crates)+room.SpecialCells(m.kinds))/2 + s.MinPar/2
	return []cure{
		{"a higher", "MaxPar", s.MaxPar > 0, []flaw{parTooHigh, tooEasy, tooShallow, lacksMotif}},
		{"a lower", "MinPar", s.MinPar > 0, []flaw{parTooLow, tooHard}},
		{"a larger", "Budget", true, []flaw{overBudget}},
		{"a larger", "GameBudget", true, []flaw{overGameBudget}},
		{"another", "Style", s.Style != "", []flaw{noStartInStyle}},
		{"adding", "Bounds", !s.Bounds && !s.Plain, []flaw{overBudget}},
		{"another", "Motifs", true, []flaw{lacksMotif}},
		{"fewer kinds of", "Tiles", len(s.Tiles) > 1, []flaw{idleTile}},
		{"fewer", "Crates", ownCrates && m.crates > 1,
			[]flaw{tooHard, parTooHigh, overBudget, overGameBudget, tooVast, idleCrate, uncleanStart, otherGoals}},
		{"a larger", "Size", m.given == nil && m.space < ampleSpace && min(m.width, m.height) < largestSide,
			[]flaw{tooEasy, tooShallow, parTooLow, idleCrate, idleTile, uncleanStart, otherGoals,
				noStartInStyle, duplicate}},
		{"more", "Crates", ownCrates && m.crates < mostCrates && m.space >= floorPerCrate*(m.crates+1),
			[]flaw{tooEasy, tooShallow, parTooLow, idleTile, duplicate}},
		{"a lower", "Difficulty", s.Difficulty != "" && s.Difficulty != tier.Easy,
			[]flaw{tooEasy, tooShallow, parTooHigh, overGameBudget}},
		{"a higher", "Difficulty", s.Difficulty != "" && s.Difficulty != tier.Expert, []flaw{tooHard, parTooLow}},
	}
}

// commonest passes over the reasons that no setting is to blame for.
func commonest(dropped map[string]int) string {
	commonest := ""
	for _, reason := range slices.Sorted(maps.Keys(dropped)) {
		if dropped[reason] > dropped[commonest] && !isAmong(reason, []flaw{cramped, outOfShape, chore}) {
			commonest = reason
		}
	}
	return commonest
}

func isAmong(reason string, flaws []flaw) bool {
	return slices.ContainsFunc(flaws, func(f flaw) bool { return f.reason == reason })
}
