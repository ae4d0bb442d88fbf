package taste

import (
	"cratemill/generator/internal/look"
	"cratemill/level"
	"cratemill/solver"
)

// Sample is what is known of one level.
type Sample struct {
	look     look.Traits
	measures solver.Measures

	goalsJoined, playerOnGoal bool
	crates, cratesOnGoals     int
	// goalSpread is the width plus the height of the least rectangle that holds the goals.
	goalSpread int
	// deadEnds counts the cells with one way out, and openSquares the 2 by 2 squares of floor.
	deadEnds, openSquares int
	// goalsByWalls counts the goals with a wall on some side.
	goalsByWalls int
}

// NewSample looks a level over. It keeps no hold on the board.
func NewSample(b *level.Board, measures solver.Measures) *Sample {
	s := &Sample{look: look.Of(b), measures: measures}
	start := b.Start()
	var goals []level.Cell
	for _, c := range b.Find(func(t level.Tile) bool { return t != level.Wall }) {
		if !b.Inside(c) {
			continue
		}
		exits, goal := 0, b.Tile(c).HasGoal()
		for _, d := range level.Directions() {
			exits += count(b.Inside(c.Next(d)))
		}
		right := c.Next(level.Right)
		s.openSquares += count(b.Inside(right) && b.Inside(c.Next(level.Down)) && b.Inside(right.Next(level.Down)))
		s.deadEnds += count(exits == 1)
		s.crates += count(start.HasCrate(c))
		if goal {
			goals = append(goals, c)
			s.cratesOnGoals += count(start.HasCrate(c))
			s.goalsByWalls += count(exits < 4)
		}
	}
	s.goalsJoined, s.playerOnGoal, s.goalSpread = look.Joined(goals), b.Tile(start.Player).HasGoal(), spread(goals)
	return s
}

func spread(cells []level.Cell) int {
	across, down := 0, 0
	for _, a := range cells {
		for _, b := range cells {
			across, down = max(across, a.X-b.X+1), max(down, a.Y-b.Y+1)
		}
	}
	return across + down
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
