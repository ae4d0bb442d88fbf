package taste

import (
	"slices"

	"cratemill/internal/look"
	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
)

// Sample is what is known of one level.
type Sample struct {
	look     look.Traits
	measures solver.Measures
	style    string
	// haul is in tenths.
	haul int

	// deadEnds counts the cells with one way out, narrow those with two at most, and openSquares the 2 by 2 squares.
	deadEnds, narrow, openSquares int
	// grounds counts the cells of each kind of floor.
	grounds [tile.GroundDoor + 1]int
	colors  int

	crates, cratesOnGoals, cratesByWalls int
	cratesTouch, cratesSymmetric         bool

	goalsJoined                  bool
	goalsByWalls, goalsInCorners int
	// goalsAcross and goalsDown are the size of the least rectangle that holds the goals.
	goalsAcross, goalsDown int

	playerOnGoal, playerByCrate bool
}

// NewSample looks a level over. It keeps no hold on the board.
func NewSample(e Example) *Sample {
	b := e.Board
	s := &Sample{look: look.Of(b), measures: e.Measures, style: e.Style, colors: len(b.Colors())}
	s.haul, s.cratesSymmetric = look.Haul(b), look.Symmetric(b.Start().Crates())
	for i := range b.Width() * b.Height() {
		if c := (level.Cell{X: i % b.Width(), Y: i / b.Width()}); b.Inside(c) {
			s.see(b, c)
		}
	}
	goals := slices.DeleteFunc(b.Goals(), func(c level.Cell) bool { return !b.Inside(c) })
	for _, one := range goals {
		for _, other := range goals {
			s.goalsAcross, s.goalsDown = max(s.goalsAcross, one.X-other.X+1), max(s.goalsDown, one.Y-other.Y+1)
		}
	}
	s.goalsJoined = look.Joined(goals)
	return s
}

// see takes in one cell of the player's area.
func (s *Sample) see(b *level.Board, c level.Cell) {
	var open [4]bool
	square, exits, byCrate := b.Square(c), 0, false
	for _, d := range lurd.Directions() {
		open[d] = b.Inside(c.Next(d))
		exits, byCrate = exits+count(open[d]), byCrate || b.Start().HasCrate(c.Next(d))
	}
	s.grounds[square.Ground]++
	s.deadEnds += count(exits == 1)
	s.narrow += count(exits <= 2)
	s.openSquares += count(open[lurd.Right] && open[lurd.Down] && b.Inside(c.Next(lurd.Right).Next(lurd.Down)))
	goal := square.Ground == tile.GroundGoal
	if goal {
		s.goalsByWalls += count(exits < 4)
		s.goalsInCorners += count((!open[lurd.Left] || !open[lurd.Right]) && (!open[lurd.Up] || !open[lurd.Down]))
	}
	if square.Crate {
		s.crates++
		s.cratesOnGoals += count(goal)
		s.cratesByWalls += count(exits < 4)
		s.cratesTouch = s.cratesTouch || byCrate
	}
	if square.Player {
		s.playerOnGoal, s.playerByCrate = goal, byCrate
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
