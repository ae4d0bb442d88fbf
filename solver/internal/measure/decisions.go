package measure

import (
	"fmt"
	"slices"

	"cratemill/solver/internal/measure/graph"
)

// Decision is what the player faces before one push of a solution.
type Decision uint8

const (
	// NoDecision means that no new push would lose the level: there is one way on, or every way is safe.
	NoDecision Decision = iota
	// RealDecision means that there is a new trap: a push that loses, though not by a dead cell.
	RealDecision
	// HardDecision means that a new trap gains at least as much ground as the right push does.
	HardDecision
)

// Decisions has one entry for each push of a solution.
type Decisions []Decision

// Decisions follows a solution through the graph. A trap that was there before the last push is not new, so that
// passing up one bad push all the way down a corridor is one decision.
func (s *Space) Decisions(path *Path) (Decisions, error) {
	decisions := make(Decisions, len(path.pushes))
	var node int32
	var earlier []graph.Push
	for i, made := range path.pushes {
		offered := s.all.From(node)
		for _, push := range offered {
			if known, ok := find(earlier, push); !s.loses(push) || ok && s.loses(known) {
				continue
			}
			decisions[i] = max(decisions[i], RealDecision)
			if s.floor.gain(push) >= s.floor.gain(made) {
				decisions[i] = HardDecision
			}
		}
		edge, ok := find(offered, made)
		if !ok {
			return nil, fmt.Errorf("internal error: push %d of the solution is not in the graph of pushes", i+1)
		}
		node, earlier = edge.To, offered
	}
	return decisions, nil
}

// find looks for the same move on the same cell.
func find(pushes []graph.Push, like graph.Push) (graph.Push, bool) {
	i := slices.IndexFunc(pushes, func(p graph.Push) bool { return p.From == like.From && p.Move == like.Move })
	if i < 0 {
		return graph.Push{}, false
	}
	return pushes[i], true
}

// ForcedRun returns the most pushes in a row that take no decision.
func (ds Decisions) ForcedRun() int {
	longest, run := 0, 0
	for _, d := range ds {
		run++
		if d != NoDecision {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// LatePct says how far the hard decisions are bunched in the last third of the pushes: from 0, if it holds no more
// than a third of them, to 100 if it holds them all.
func (ds Decisions) LatePct() int {
	hard, late := 0, 0
	for i, d := range ds {
		if d == HardDecision {
			hard++
			if 3*i >= 2*len(ds) {
				late++
			}
		}
	}
	if 3*late <= hard {
		return 0
	}
	return 100 * (3*late - hard) / (2 * hard)
}
