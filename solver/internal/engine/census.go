package engine

import (
	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// census counts the positions of an unpruned forward search, layer by layer, until none is left, there are more than
// limit, or, if untilWon, a layer holds a win.
func (m *machine[W]) census(meter *budget.Meter, limit int, untilWon bool) (positions int, won bool, err error) {
	r, s := &m.room, &m.search
	// With no win to stop at, the depths don't matter, and whole regions are quicker to count than steps.
	metric := level.Pushes
	if untilWon || !r.fragile.empty() {
		metric = level.Moves
	}
	s.reset(r, metric, meter)
	s.root(forward, r.crates, only[W](r.player))
	for {
		waves := s.ends[forward].waves
		for _, w := range waves {
			positions += w.players.count()
			won = won || r.won(w.crates)
		}
		switch {
		case positions > limit:
			return positions, false, budget.ErrSpent
		case len(waves) == 0 || won && untilWon:
			return positions, won, nil
		}
		if err := s.grow(forward); err != nil {
			return positions, false, err
		}
	}
}
