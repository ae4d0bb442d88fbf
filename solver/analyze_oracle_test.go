package solver_test

import (
	"math/bits"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver"
)

// The measures here follow their definitions one step of the player at a time, with no graph of pushes.

// shove is a step that moves a crate, as the plain searches see it.
type shove struct {
	from, onto       level.Cell
	fell             bool
	side             lurd.Direction // of the crate, on which the player stands
	uncovers, covers bool
	color            string
}

func shoveOf(b *level.Board, rules level.Rules, before level.Position, step level.Step) shove {
	s := shove{from: slices.DeleteFunc(before.Crates(), step.To.HasCrate)[0], side: step.Move.Direction().Opposite()}
	if step.Move.IsPull() {
		s.side = s.side.Opposite()
	}
	if arrived := slices.DeleteFunc(step.To.Crates(), before.HasCrate); len(arrived) > 0 {
		s.onto = arrived[0]
	} else {
		s.fell, s.onto = true, rules.Motion(b, before, step).Crates[0][1]
	}
	was := b.At(before).Square(s.from)
	s.uncovers, s.covers, s.color = was.Covered(), !s.fell && b.At(step.To).Square(s.onto).Covered(), was.Color
	return s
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
					moved := shoveOf(b, rules, s.Position, step)
					was := slices.Index(s.Crates(), moved.from)
					after.groups, after.active = s.groups[:was]+s.groups[was+1:], s.groups[was]
					if is := slices.Index(step.To.Crates(), moved.onto); !moved.fell {
						after.groups = after.groups[:is] + s.groups[was:was+1] + after.groups[is:]
					}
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
		regions++
		if left[queue[0]] == lost {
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
					queue = append(queue, step.To)
					if regions == 1 {
						openings, losing = openings+1, losing+left[step.To]/lost
					}
				}
			}
		}
	}
	return openings, losing, (100*dead + regions - 1) / regions
}
