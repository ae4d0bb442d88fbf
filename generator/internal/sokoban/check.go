package sokoban

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/motif"
)

const (
	largestSide = 64
	mostCrates  = 12
)

// checkFields refuses settings that are wrong for Sokoban, whatever the defaults turn out to be.
func checkFields(s *slot.Settings) error {
	_, badSymmetry := room.ParseSymmetry(s.Symmetry)
	_, badTiles := room.ParseKinds(s.Tiles)
	faults := []error{s.Rules.Check(), badSymmetry, badTiles}
	for _, m := range s.Motifs {
		_, err := motif.Parse(string(m))
		faults = append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	badSide := func(side int) bool { return side != 0 && (side < room.SmallestSide || side > largestSide) }
	switch {
	case badSide(s.Width) || badSide(s.Height):
		return fmt.Errorf("the size, walls included, is from %[1]dx%[1]d to %[2]dx%[2]d, not %dx%d",
			room.SmallestSide, largestSide, s.Width, s.Height)
	case s.Crates < 0 || s.Crates > mostCrates:
		return fmt.Errorf("the number of crates is from 1 to %d, not %d", mostCrates, s.Crates)
	case !slices.Contains([]string{"", goalsMixed, goalsInFigure, goalsScattered}, s.Goals):
		return fmt.Errorf("the goals are figure, scattered or mixed, not %q", s.Goals)
	}
	return checkTogether(s)
}

// checkTogether refuses settings that contradict each other.
func checkTogether(s *slot.Settings) error {
	shapesRoom := s.Width != 0 || s.Height != 0 || s.Symmetry != "" && s.Symmetry != noSymmetry
	laysGoals := s.Goals != "" && s.Goals != goalsMixed
	styled := s.Style != "" && s.Style != slot.Mixed
	switch {
	case (s.Room != nil || s.Sketch != nil) && shapesRoom:
		return errors.New("a room or a sketch keeps its own walls, so it takes no size and no symmetry")
	case s.Original() != nil && (shapesRoom || s.Room != nil || len(s.Tiles) > 0 || laysGoals || styled):
		return errors.New("levels that are made from another take its room, " +
			"so they take no size, style, symmetry, room, goals or tiles")
	case len(s.Tiles) > 0 && (s.Rules.Chain > 1 || s.Rules.Pull || s.Rules.Slide):
		return fmt.Errorf("special tiles don't combine with chain, pull or slide, and the rules are: %v", s.Rules)
	}
	return nil
}

// checkFit refuses settings, with their defaults filled in, that no level on so much floor can meet.
func (m *Maker) checkFit(floor int) error {
	s, oneAtATime := &m.settings, m.settings.Rules.Chain <= 1
	goals := m.crates - room.Spares(m.kinds)
	switch made := m.original == nil; {
	case made && m.crates < room.FewestCrates(m.kinds):
		return fmt.Errorf("these tiles need at least %d crates, not %d", room.FewestCrates(m.kinds), m.crates)
	case made && floor < room.TightestFloor(m.crates)+room.SpecialCells(m.kinds):
		return fmt.Errorf("%d cells of floor leave no room to push %d crates: use fewer crates or a larger size",
			floor, m.crates)
	case s.Goals == goalsScattered && goals < 3:
		return fmt.Errorf("fewer than 3 goals always make a figure, and these levels have %d: use more crates", goals)
	case m.crates == 1 && slices.ContainsFunc(s.Motifs, needsTwoCrates):
		return fmt.Errorf("the motif %s needs at least 2 crates", s.Motifs[slices.IndexFunc(s.Motifs, needsTwoCrates)])
	case s.MaxPar > 0 && s.MaxPar < m.crates && oneAtATime && s.Ramp == 0:
		return fmt.Errorf("each of %d crates has to move, so par can't be as low as %d", m.crates, s.MaxPar)
	case int64(s.MinPar) >= mostPositions(floor, m.crates):
		return fmt.Errorf("par can't be as high as %d on %d cells of floor: use a larger size or more crates",
			s.MinPar, floor)
	case s.Budget < m.crates && oneAtATime:
		return fmt.Errorf("each of %d crates has to move, so a budget of %d can prove no level", m.crates, s.Budget)
	case s.GameBudget > 0 && s.GameBudget <= max(s.MinPar, m.crates):
		return fmt.Errorf("a game's budget of %d positions is too small for any such level", s.GameBudget)
	}
	return m.checkTier(floor)
}

// checkTier refuses settings that leave too little for the tier.
func (m *Maker) checkTier(floor int) error {
	s, t := &m.settings, recipes[m.settings.Difficulty]
	switch {
	case s.Difficulty == "" || m.original != nil:
	case m.crates < t.fewestCrates:
		return fmt.Errorf("%s levels need at least %d crates: use more, or a lower difficulty",
			s.Difficulty, t.fewestCrates)
	case floor < t.leastFloor:
		return fmt.Errorf("%s levels need at least %d cells of floor, not %d: use a larger size or a lower difficulty",
			s.Difficulty, t.leastFloor, floor)
	}
	return nil
}

func needsTwoCrates(m motif.Motif) bool {
	return m != motif.PushAway && m != motif.Circling
}

// mostPositions counts the ways to place a player and the crates. A shortest solution repeats none.
func mostPositions(floor, crates int) int64 { return int64(floor) * layouts(floor-1, crates) }

// layouts counts the ways to put crates on so many cells, up to about a billion.
func layouts(cells, crates int) int64 {
	ways := int64(1)
	for placed := range int64(crates) {
		ways = min(ways*(int64(cells)-placed)/(placed+1), math.MaxInt32/2)
	}
	return ways
}
