package bestfirst

import (
	"cmp"
	"context"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
)

// Shorter looks for a solution in fewer moves than a known one, by another plan if need be. It is a beam search: of
// the positions that each number of pushes leads to, it goes on from those that promise the fewest moves in all.
// Going forward it tends to fill the goals in the wrong order, so most of the budget goes to a search backward.
func Shorter(ctx context.Context, b *level.Board, known string, positions int) (Outcome, error) {
	return run(ctx, b, positions, func(z *puzzle) (err error) {
		z.distances[backward], err = newDistances(z.position, backward, z.start)
		z.Solution = known
		if err == nil {
			err = z.sweep(backward, z.meter.Spent()+(positions-z.meter.Spent())*4/5)
		}
		if err == nil {
			err = z.sweep(forward, positions)
		}
		return err
	})
}

// sweep makes one beam search, which ends by the time that so much of the budget is spent.
func (z *puzzle) sweep(w way, until int) error {
	pushes := level.Pushes.Count(z.Solution)
	// A shorter solution takes fewer moves a push than the known one.
	s := beam{puzzle: z, way: w, weight: 8 * len(z.Solution) / pushes}
	s.steps, s.seen = make([]int, z.size()), map[string]int{}
	var layer []sprout
	for _, root := range z.findRoots(w) {
		layer = s.expand(root, 0, wall, layer)
	}
	for depth := 0; len(layer) > 0 && z.meter.Spent() < until; depth++ {
		// What is left of the budget is shared among the layers that the known solution has left.
		share := (until - z.meter.Spent()) / max(pushes-depth, pushes/8+2)
		layer = s.grow(layer, z.meter.Spent()+share)
		if err := z.charge(0); err != nil {
			return err
		}
	}
	return nil
}

// beam is one such search. Going backward, its pushes are pulls.
type beam struct {
	*puzzle
	way way
	// weight is the moves that a push is expected to take, in tenths.
	weight int
	// seen has the fewest moves to each position, with the player on the very cell.
	seen   map[string]int
	steps  []int
	crates []crateSide
}

// sprout is a push that hasn't been made yet, with the moves up to it and the total that it promises.
type sprout struct {
	candidate
	moves, promise int
}

// grow makes the best pushes of a layer, until so much of the budget is spent, and returns the next layer.
func (s *beam) grow(layer []sprout, until int) (next []sprout) {
	slices.SortStableFunc(layer, func(a, b sprout) int { return cmp.Compare(a.promise, b.promise) })
	for _, sp := range layer {
		if len(next) > 0 && s.meter.Spent()+s.work/cellsAPosition >= until {
			break
		}
		next = s.examine(sp, next)
	}
	return next
}

// examine makes a push, and appends those that may follow.
func (s *beam) examine(sp sprout, next []sprout) []sprout {
	s.crates = append(s.crates[:0], sp.parent.crates...)
	s.crates[sp.crate] = sp.to
	s.load(s.crates)
	key := s.keyAt(s.playerAt(sp.to))
	s.work += len(key)
	if moves, known := s.seen[string(key)]; known && moves <= sp.moves {
		return next
	}
	s.seen[string(key)] = sp.moves
	s.work += nodeWork + 2*len(s.crates)
	n := &node{parent: sp.parent, crates: slices.Clone(s.crates), player: s.playerAt(sp.to), moved: sp.crate}
	return s.expand(n, sp.moves, sp.to.cell(), next)
}

// expand appends the pushes from a node that so many moves lead to, or takes it as a solution.
func (s *beam) expand(n *node, moves int, moved cell, next []sprout) []sprout {
	d := s.distances[s.way]
	left, ok := d.match(n.crates)
	if !ok || moves+left >= len(s.Solution) {
		return next
	}
	s.load(n.crates)
	s.walk(n.player)
	if left == 0 && (s.way == forward || s.reaches(s.player)) {
		ends := [2]*node{{}, {}}
		ends[s.way] = n
		if solution := s.spell(ends); len(solution) < len(s.Solution) {
			s.Solved, s.Solution = true, solution
		}
		return next
	}
	if s.way == forward {
		if _, lost := s.pruner.judge(n.crates, moved, true); lost {
			return next
		}
		s.walk(n.player)
	}
	s.countSteps()
	for i, crate := range n.crates {
		for side := range lurd.Direction(4) {
			push := sideOf(crate.cell(), side)
			to, ok := s.canStep(s.way, d.live, push)
			if !ok {
				continue
			}
			after := moves + 1
			if s.way == forward || n.parent != nil { // a win may leave the player anywhere
				after += s.steps[s.playerAt(push)]
			}
			promise := 10*after + s.weight*(left+d.matching.Rise(i, d.from(to)))
			next = append(next, sprout{candidate{n, uint16(i), to}, after, promise})
			s.work += len(n.crates)
		}
	}
	return next
}

// countSteps finds how far the player must walk to each cell in reach. It needs walk.
func (s *beam) countSteps() {
	for i := range s.steps {
		s.steps[i] = len(s.steps)
	}
	s.steps[s.reach[0]] = 0
	for _, c := range s.reach[1:] {
		for _, beside := range &s.next[c] {
			s.steps[c] = min(s.steps[c], s.steps[beside]+1)
		}
	}
	s.work += len(s.reach)
}
