package sokoban

import (
	"cmp"
	"fmt"

	"cratemill/generator/internal/sokoban/room"
)

func (m *Maker) readRoom() (err error) {
	m.given, err = room.ReadRoom(m.settings.Room)
	if err != nil {
		return fmt.Errorf("the room: %w", err)
	}
	return nil
}

// readSketch takes the room from the sketch, and the number of crates too if the settings leave that open.
func (m *Maker) readSketch() (err error) {
	s := &m.settings
	m.given, err = room.ReadSketch(s.Sketch.Rows, s.Sketch.Legend)
	if err == nil && !s.Rules.Pull && !s.Rules.SpareCrates {
		err = m.given.CheckPushes()
	}
	if err != nil {
		return fmt.Errorf("the sketch: %w", err)
	}
	spares := m.given.Spares() + room.Spares(m.kinds)
	drawn := max(len(m.given.DrawnCrates), max(m.given.Goals(), 1)+spares)
	isWon := drawn == m.given.CratesOnGoals()
	if isWon {
		drawn++
	}
	switch {
	case isWon && s.Crates != 0 && s.Crates < drawn:
		return fmt.Errorf("the sketch's crates are all on goals, so it needs more than %d", drawn-1)
	case drawn > mostCrates:
		return fmt.Errorf("the sketch needs %d crates, and the most is %d", drawn, mostCrates)
	case s.Crates != 0 && s.Crates < drawn:
		return fmt.Errorf("the sketch needs at least %d crates, not %d", drawn, s.Crates)
	case drawn == 1+spares && len(m.given.DrawnCrates)*m.given.Goals() == 0:
		// Too little is drawn to tell, so a larger room gets more crates.
		const mostFloorPerCrate, most = 14, 8
		floor := m.given.Area() - m.given.Undecided()/2
		usual := min(max(recipes[m.tier()].usualCrates, floor/mostFloorPerCrate), floor/floorPerCrate, most)
		drawn = max(usual, drawn)
	}
	s.Crates = cmp.Or(s.Crates, drawn)
	return nil
}

// sketchBrief asks for a level that spreads over the sketch.
func (m *Maker) sketchBrief(b brief) brief {
	const mostFloorPerCrate = 12
	all, undecided := m.given.Area(), m.given.Undecided()
	most := max(min(all-undecided/5, mostFloorPerCrate*(m.crates+1)), all-undecided*2/3)
	b.floor = span{min(max(all-undecided/2, snugFloor(m.crates)), most-undecided/10), most}
	b.wish.spread = len(m.given.DrawnCrates) < m.crates
	b.large, b.budget, b.lean = true, largeBudget, 5*b.lean
	b.leastChanges, b.leastWeave, b.mostMoves = 0, min(b.leastWeave, inseparable), 0
	b.mostMovesPerChange = journeyPace
	return b
}
