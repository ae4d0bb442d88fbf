package engine

import (
	"math"

	"cratemill/solver/internal/budget"
)

// solve finds a shortest way to win.
func (m *machine[W]) solve(meter *budget.Meter) (Proof, error) {
	r := &m.room
	proof, _, err := m.meet(meter, r.floor.minus(r.goals.or(r.barred)), math.MaxInt)
	return proof, err
}

func (m *machine[W]) solveTo(meter *budget.Meter, t Target) (Proof, error) {
	r := &m.room
	r.goals, r.uncoverable, r.traits.CratesNeeded = r.setOf(t.To.Crates()), false, true
	finishes := only[W](r.place(t.To.Player))
	if t.AnyPlayer {
		finishes = r.floor.minus(r.goals)
	}
	proof, last, err := m.meet(meter, finishes, t.Within)
	if proof.Solved && !t.AnyPlayer {
		proof.Solution = string(r.appendWalk([]byte(proof.Solution), r.goals, last, r.place(t.To.Player)))
	}
	return proof, err
}

// meet searches from both ends, a layer at a time. Before each layer the ends share no position, so par exceeds the
// sum of their depths. The first position that they share therefore lies on a shortest solution. Where a level can end
// in many layouts, only the forward end grows, until it has one of them.
//
// The player ends on one of the given cells, and no solution longer than within is looked for. It also returns the cell
// where the last shove leaves the player.
func (m *machine[W]) meet(meter *budget.Meter, finishes set[W], within int) (proof Proof, last cell, err error) {
	r, s := &m.room, &m.search
	if r.uncoverable || !m.pruner.reset(r) {
		return Proof{}, 0, nil
	}
	s.reset(r, r.rules.Metric, meter)
	s.pruner = &m.pruner
	end, unique := r.end()
	s.untilWon = !unique
	s.root(forward, r.crates, only[W](r.player))
	if unique {
		s.root(backward, end, finishes)
	}
	for atLeast := 1; !s.met; atLeast++ {
		way := forward
		if unique && len(s.ends[backward].waves) < len(s.ends[forward].waves) {
			way = backward
		}
		if len(s.ends[way].waves) == 0 || atLeast > within {
			return Proof{}, 0, nil
		}
		err = s.pruner.learn(meter)
		if err == nil {
			err = s.grow(way)
		}
		if err != nil {
			return Proof{AtLeast: atLeast}, 0, err
		}
	}
	moves, last := s.solution()
	return Proof{Solved: true, Solution: string(moves)}, last, nil
}
