package generator

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cratemill/generator/internal/room"
	"cratemill/solver"
)

const (
	largestSide = 64
	mostCrates  = 12
)

// checkFields refuses settings that are wrong whatever the defaults turn out to be.
func (s *Settings) checkFields() error {
	faults := []error{s.Rules.Check()}
	note := func(_ any, err error) { faults = append(faults, err) }
	note(room.ParseSymmetry(s.Symmetry))
	note(room.ParseKinds(s.Tiles))
	if s.Difficulty != "" {
		note(solver.ParseTier(string(s.Difficulty)))
	}
	for _, motif := range s.Motifs {
		note(solver.ParseMotif(string(motif)))
	}
	if s.Like != nil {
		note(nil, s.Like.check())
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	badSide := func(side int) bool { return side != 0 && (side < room.SmallestSide || side > largestSide) }
	switch {
	case badSide(s.Width) || badSide(s.Height):
		return fmt.Errorf("the size, walls included, is from %[1]dx%[1]d to %[2]dx%[2]d, not %dx%d", room.SmallestSide, largestSide, s.Width, s.Height)
	case s.Crates < 0 || s.Crates > mostCrates:
		return fmt.Errorf("the number of crates is from 1 to %d, not %d", mostCrates, s.Crates)
	case min(s.MinPar, s.MaxPar, s.Budget, s.GameBudget, s.Ramp) < 0:
		return errors.New("pars, budgets and the length of a ramp can't be negative")
	case s.MaxPar > 0 && s.MinPar > s.MaxPar:
		return fmt.Errorf("the least par, %d, is above the most, %d", s.MinPar, s.MaxPar)
	case !slices.Contains([]string{"", goalsMixed, goalsInFigure, goalsScattered}, s.Goals):
		return fmt.Errorf("the goals are figure, scattered or mixed, not %q", s.Goals)
	}
	return s.checkTogether()
}

// checkTogether refuses settings that contradict each other.
func (s *Settings) checkTogether() error {
	shapesRoom := s.Width != 0 || s.Height != 0 || s.Symmetry != "" && s.Symmetry != noSymmetry
	ways := 0
	for _, chosen := range [...]bool{s.Ramp > 0, s.LeadUp != nil, s.Vary != nil, s.Plain} {
		if chosen {
			ways++
		}
	}
	switch {
	case ways > 1:
		return errors.New("a run makes a ramp, lead-ups, siblings or plain levels, and only one of those")
	case s.Room != nil && shapesRoom:
		return errors.New("a room keeps its own walls, so it takes no size and no symmetry")
	case s.original() != nil && (shapesRoom || s.Room != nil || len(s.Tiles) > 0 || s.Goals != "" && s.Goals != goalsMixed):
		return errors.New("levels that are made from another take its room, so they take no size, symmetry, room, goals or tiles")
	case s.Plain && (s.Difficulty != "" || len(s.Motifs) > 0 || s.Like != nil || len(s.Tiles) > 0):
		return errors.New("plain levels are neither refined nor measured, so they take no difficulty, motif, taste or tiles")
	case len(s.Tiles) > 0 && (s.Rules.Chain > 1 || s.Rules.Pull || s.Rules.Slide):
		return fmt.Errorf("special tiles don't combine with chain, pull or slide, and the rules are: %v", s.Rules)
	}
	return nil
}

// checkFit refuses settings, with their defaults filled in, that no level on so much floor can meet.
func (g *Generator) checkFit(floor int) error {
	s, oneAtATime := &g.settings, g.settings.Rules.Chain <= 1
	goals := s.Crates - room.Spares(g.kinds)
	switch made := g.original == nil; {
	case made && s.Crates < room.FewestCrates(g.kinds):
		return fmt.Errorf("these tiles need at least %d crates, not %d", room.FewestCrates(g.kinds), s.Crates)
	case made && floor < room.TightestFloor(s.Crates)+room.SpecialCells(g.kinds):
		return fmt.Errorf("%d cells of floor leave no room to push %d crates: use fewer crates or a larger size", floor, s.Crates)
	case s.Goals == goalsScattered && goals < 3:
		return fmt.Errorf("fewer than 3 goals always make a figure, and these levels have %d: use more crates for scattered goals", goals)
	case s.Crates == 1 && slices.ContainsFunc(s.Motifs, needsTwoCrates):
		return fmt.Errorf("the motif %s needs at least 2 crates", s.Motifs[slices.IndexFunc(s.Motifs, needsTwoCrates)])
	case s.MaxPar > 0 && s.MaxPar < s.Crates && oneAtATime && s.Ramp == 0:
		return fmt.Errorf("each of %d crates has to move, so par can't be as low as %d", s.Crates, s.MaxPar)
	case int64(s.MinPar) >= mostPositions(floor, s.Crates):
		return fmt.Errorf("par can't be as high as %d on %d cells of floor: use a larger size or more crates", s.MinPar, floor)
	case s.Budget < s.Crates && oneAtATime:
		return fmt.Errorf("each of %d crates has to move, so a budget of %d can prove no level", s.Crates, s.Budget)
	case s.GameBudget > 0 && s.GameBudget <= max(s.MinPar, s.Crates):
		return fmt.Errorf("a game's budget of %d positions is too small for any such level", s.GameBudget)
	}
	return g.checkTier(floor)
}

// checkTier refuses settings that leave too little for the tier.
func (g *Generator) checkTier(floor int) error {
	s, t := &g.settings, tiers[g.settings.Difficulty]
	switch {
	case s.Difficulty == "" || g.original != nil:
	case s.Crates < t.fewestCrates:
		return fmt.Errorf("%s levels need at least %d crates: use more, or a lower difficulty", s.Difficulty, t.fewestCrates)
	case floor < t.leastFloor:
		return fmt.Errorf("%s levels need at least %d cells of floor, and there are %d: use a larger size or a lower difficulty",
			s.Difficulty, t.leastFloor, floor)
	}
	return nil
}

func needsTwoCrates(m solver.Motif) bool {
	return m != solver.PushAway && m != solver.Circling
}

// mostPositions counts the ways to place a player and the crates, up to about a billion. A shortest solution
// repeats none.
func mostPositions(floor, crates int) int64 {
	ways := int64(floor)
	for placed := range int64(crates) {
		ways = min(ways*(int64(floor)-1-placed)/(placed+1), math.MaxInt32/2)
	}
	return ways
}
