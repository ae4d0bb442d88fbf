package solver_test

import (
	"math/bits"
	"slices"

	"cratemill/level"
	"cratemill/solver"
)

// The measures here follow their definitions one step of the player at a time, with no graph of pushes.

// moved returns the cell that a step empties and the cell that it fills.
func moved(before, after level.Position) (from, onto level.Cell) {
	return slices.DeleteFunc(before.Crates(), after.HasCrate)[0], slices.DeleteFunc(after.Crates(), before.HasCrate)[0]
}

// fewestRuns finds the fewest runs of pushes within one group of crates that win. Crates come in reading order, and
// each one's group is a byte of groups.
func fewestRuns(b *level.Board, rules level.Rules, groups string) int {
	type state struct {
		level.Position
		groups string
		active byte
	}
	seen := map[state]bool{}
	layer := []state{{b.Start(), groups, '-'}}
	for runs := 0; len(layer) > 0; runs++ {
		var next []state
		for i := 0; i < len(layer); i++ {
			s := layer[i]
			if b.Won(s.Position) {
				return runs
			}
			if seen[s] {
				continue
			}
			seen[s] = true
			for _, step := range rules.Steps(nil, b, s.Position) {
				after := state{step.To, s.groups, s.active}
				if step.Move.MovesCrate() {
					from, onto := moved(s.Position, step.To)
					was, is := slices.Index(s.Crates(), from), slices.Index(step.To.Crates(), onto)
					others := s.groups[:was] + s.groups[was+1:]
					after.groups, after.active = others[:is]+s.groups[was:was+1]+others[is:], s.groups[was]
				}
				if after.active == s.active {
					layer = append(layer, after)
				} else {
					next = append(next, after)
				}
			}
		}
		layer = next
	}
	return lost
}

func plainChanges(b *level.Board, rules level.Rules) int {
	return fewestRuns(b, rules, "abcdefgh"[:len(b.Start().Crates())])
}

func plainWeave(b *level.Board, rules level.Rules) int {
	weave, crates := lost, len(b.Start().Crates())
	for half := range uint(1) << crates {
		if bits.OnesCount(half) == crates/2 {
			groups := make([]byte, crates)
			for i := range groups {
				groups[i] = byte(half >> i & 1)
			}
			weave = min(weave, fewestRuns(b, rules, string(groups)))
		}
	}
	return weave
}

// plainTraps returns openings, losing_openings and dead_pct.
func plainTraps(b *level.Board, rules level.Rules) (openings, losing, deadPct int) {
	_, left := stepsLeft(b, rules)
	deadCells := solver.NewDeadlockCheck(b, rules).DeadCells()
	seen, regions, dead := map[level.Position]bool{}, 0, 0
	for queue := []level.Position{b.Start()}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		if regions++; left[queue[0]] == lost {
			dead++
		}
		seen[queue[0]] = true
		for region := []level.Position{queue[0]}; len(region) > 0; region = region[1:] {
			for _, step := range rules.Steps(nil, b, region[0]) {
				switch {
				case !step.Move.MovesCrate():
					if !seen[step.To] {
						seen[step.To], region = true, append(region, step.To)
					}
				case !b.Won(region[0]) && !slices.ContainsFunc(deadCells, step.To.HasCrate):
					if queue = append(queue, step.To); regions == 1 {
						openings, losing = openings+1, losing+left[step.To]/lost
					}
				}
			}
		}
	}
	return openings, losing, (100*dead + regions - 1) / regions
}
