package generator

import (
	"errors"
	"fmt"
	"math"

	"cratemill/level"
	"cratemill/solver"
)

// Settings say what levels to make. Any field may be left zero. The JSON form omits the rules, which belong to the
// collection as a whole.
type Settings struct {
	Rules level.Rules `json:"-"`
	// Width and Height are the outer size, at most.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	Crates int `json:"crates,omitempty"`
	// Difficulty defaults to medium, or to easy where the size and crates can't reach medium.
	Difficulty solver.Tier `json:"difficulty,omitempty"`
	MinPar     int         `json:"minPar,omitempty"`
	MaxPar     int         `json:"maxPar,omitempty"`
	// Symmetry is that of the walls: "mirror" (left and right), "flip" (top and bottom), "rotate" (a half turn),
	// "both" (mirror and flip) or "none".
	Symmetry string `json:"symmetry,omitempty"`
	// Room is a designer's own walls, as XSB rows. They are kept as they are.
	Room []string `json:"room,omitempty"`
	// Budget is the verifier's, as in [solver.Options].
	Budget int `json:"budget,omitempty"`
	// GameBudget keeps only the levels that an unpruned search solves within this many positions.
	GameBudget int `json:"gameBudget,omitempty"`
}

const (
	smallestSide = 5
	largestSide  = 64
	mostCrates   = 12
)

func (s *Settings) options() solver.Options { return solver.Options{Rules: s.Rules, Budget: s.Budget} }

// parMiss returns how far a par lies outside the range asked for.
func (s *Settings) parMiss(par int) int {
	if s.MaxPar > 0 && par > s.MaxPar {
		return par - s.MaxPar
	}
	return max(s.MinPar-par, 0)
}

// checkFields refuses settings that are wrong whatever the defaults turn out to be.
func (s *Settings) checkFields() error {
	_, tierErr := solver.ParseTier(string(s.Difficulty))
	if err := errors.Join(s.Rules.Check(), tierErr, checkSymmetry(s.Symmetry)); err != nil {
		return err
	}
	badSide := func(side int) bool { return side != 0 && (side < smallestSide || side > largestSide) }
	switch {
	case s.Rules.Custom != nil:
		return errors.New("levels can't be generated under a custom rule, since it can't be searched backward")
	case badSide(s.Width) || badSide(s.Height):
		return fmt.Errorf("the size, walls included, is from %[1]dx%[1]d to %[2]dx%[2]d, not %dx%d", smallestSide, largestSide, s.Width, s.Height)
	case s.Crates < 0 || s.Crates > mostCrates:
		return fmt.Errorf("the number of crates is from 1 to %d, not %d", mostCrates, s.Crates)
	case min(s.MinPar, s.MaxPar, s.Budget, s.GameBudget) < 0:
		return errors.New("pars and budgets can't be negative")
	case s.MaxPar > 0 && s.MinPar > s.MaxPar:
		return fmt.Errorf("the least par, %d, is above the most, %d", s.MinPar, s.MaxPar)
	case s.Room != nil && (s.Width != 0 || s.Height != 0 || s.Symmetry != ""):
		return errors.New("a room keeps its own walls, so it takes no size and no symmetry")
	}
	return nil
}

// checkFit refuses settings that no level on so much floor can meet.
func (s *Settings) checkFit(floor int, plan tierPlan) error {
	switch {
	case floor < tightestFloor(s.Crates):
		return fmt.Errorf("%d cells of floor leave no room to push %d crates: use fewer crates or a larger size", floor, s.Crates)
	case s.Crates < plan.fewestCrates:
		return fmt.Errorf("%s levels need at least %d crates: use more, or a lower difficulty", s.Difficulty, plan.fewestCrates)
	case floor < plan.leastFloor:
		return fmt.Errorf("%s levels need at least %d cells of floor, and there are %d: use a larger size or a lower difficulty",
			s.Difficulty, plan.leastFloor, floor)
	case s.MaxPar > 0 && s.MaxPar < s.Crates && s.Rules.Chain <= 1:
		return fmt.Errorf("each of %d crates has to move, so par can't be as low as %d", s.Crates, s.MaxPar)
	case int64(s.MinPar) >= mostPositions(floor, s.Crates):
		return fmt.Errorf("par can't be as high as %d on %d cells of floor: use a larger size or more crates", s.MinPar, floor)
	case s.Budget < s.Crates && s.Rules.Chain <= 1:
		return fmt.Errorf("each of %d crates has to move, so a budget of %d can prove no level", s.Crates, s.Budget)
	case s.GameBudget > 0 && s.GameBudget <= max(s.MinPar, s.Crates):
		return fmt.Errorf("a game's budget of %d positions is too small for any such level", s.GameBudget)
	}
	return nil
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
